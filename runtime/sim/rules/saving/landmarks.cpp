#include "runtime/sim/rules/saving/landmarks.h"

#include "runtime/base/hash.h"
#include "runtime/sim/core/holdings.h"

#include <algorithm>
#include <tuple>

namespace playbench::sim {
namespace {

using Landmark = SavedGame::Landmark;

std::vector<Landmark> landmarksIn(const content::Content& all) {
    std::vector<Landmark> landmarks;
    for (const auto level : all.all<content::LevelDef>()) {
        const std::size_t first = landmarks.size();
        forEachEntity(all[level], all.idOf(level), [&](const auto& entity, const auto& name) {
            landmarks.push_back({name, entity.id.has_value(), static_cast<int>(entity.role.index()),
                                 Area::of(entity).corner});
        });
        for (Landmark& landmark : std::span(landmarks).subspan(first)) {
            landmark.entitiesInLevel = static_cast<int>(landmarks.size() - first);
        }
    }
    return landmarks;
}

/// The entities of the present content, by what they can be recognised by.
class LandmarkIndex {
public:
    explicit LandmarkIndex(const content::Content& all) : present_(landmarksIn(all)) {
        for (const Landmark& one : present_) {
            levels_.insert(levelOf(one));
            byName_[one.entity] = &one;
            byLooks_.emplace(looksOf(one, levelOf(one)), &one);
            byLooks_.emplace(looksOf(one, ""), &one);
            if (one.hasId) {
                byId_.emplace(std::pair(levelOf(one), idOf(one)), &one);
            }
        }
    }

    /// What the entity is called now; empty if it has gone. None is given out twice.
    std::string take(const Landmark& saved) {
        const Landmark* found = find(saved);
        return found != nullptr && taken_.insert(found).second ? found->entity : "";
    }

private:
    using Looks = std::tuple<std::string, int, float, float>;

    static std::string levelOf(const Landmark& one) {
        return one.entity.substr(0, one.entity.find('/'));
    }
    static std::string idOf(const Landmark& one) {
        return one.entity.substr(one.entity.rfind('/') + 1);
    }
    static Looks looksOf(const Landmark& one, std::string level) {
        return {std::move(level), one.role, one.position.x, one.position.y};
    }

    const Landmark* find(const Landmark& saved) const {
        const auto named = byName_.find(saved.entity);
        const Landmark* same = named != byName_.end() ? named->second : nullptr;
        if (same != nullptr && (saved.hasId || looksOf(*same, "") == looksOf(saved, ""))) {
            return same;
        }
        const std::string level = levelOf(saved);
        if (const std::pair id(level, idOf(saved)); saved.hasId && byId_.count(id) == 1) {
            return byId_.find(id)->second;
        }
        // A level that has gone may only have been renamed.
        const bool isRenamed = !levels_.contains(level);
        for (auto [alike, end] = byLooks_.equal_range(looksOf(saved, isRenamed ? "" : level));
             alike != end; ++alike) {
            const Landmark& one = *alike->second;
            const bool fits = isRenamed ? one.entity.ends_with(saved.entity.substr(level.size())) &&
                                              one.entitiesInLevel == saved.entitiesInLevel
                                        : !saved.hasId;
            if (fits && !taken_.contains(&one)) {
                return &one;
            }
        }
        // It has been moved, if nothing came or went that could have shifted it in its list.
        return same != nullptr && same->role == saved.role &&
                       same->entitiesInLevel == saved.entitiesInLevel
                   ? same
                   : nullptr;
    }

    std::vector<Landmark> present_;
    std::set<std::string> levels_;
    std::map<std::string, const Landmark*> byName_;
    std::multimap<Looks, const Landmark*> byLooks_;
    std::multimap<std::pair<std::string, std::string>, const Landmark*> byId_;
    std::set<const Landmark*> taken_;
};

} // namespace

std::vector<Landmark> landmarksOf(const World& world) {
    std::set<std::uint64_t> keys(world.level.spent.begin(), world.level.spent.end());
    for (const Identity& identity : world.actors.identity) {
        keys.insert(identity.placedBy);
    }
    // A visit is an entity's key plus a player's number.
    for (const std::uint64_t visit : world.level.visits) {
        for (std::uint64_t player = 0; player < world.players.size(); ++player) {
            keys.insert(visit - player);
        }
    }
    std::vector<Landmark> landmarks = landmarksIn(*world.content);
    std::erase_if(landmarks,
                  [&](const Landmark& one) { return !keys.contains(hashBytes(one.entity)); });
    return landmarks;
}

std::set<std::string> recognisedIn(const content::Content& all,
                                   const std::vector<Landmark>& landmarks) {
    LandmarkIndex index(all);
    std::set<std::string> names;
    for (const Landmark& landmark : landmarks) {
        if (!index.take(landmark).empty()) {
            names.insert(landmark.entity);
        }
    }
    return names;
}

void followLandmarks(const content::Content& all, const std::vector<Landmark>& landmarks,
                     State& state) {
    LandmarkIndex index(all);
    std::map<std::uint64_t, std::uint64_t> newKeys;
    for (const Landmark& landmark : landmarks) {
        const std::string name = index.take(landmark);
        // Without an id, its old name may mean another entity by now.
        const std::string gone = landmark.hasId ? landmark.entity : landmark.entity + "/gone";
        for (std::uint64_t player = 0; player < state.players.size(); ++player) {
            newKeys[hashBytes(landmark.entity) + player] =
                hashBytes(name.empty() ? gone : name) + player;
        }
    }
    const auto follow = [&](std::uint64_t& key) {
        const auto found = newKeys.find(key);
        key = found != newKeys.end() ? found->second : key;
    };
    for (std::vector<std::uint64_t>* keys : {&state.level.spent, &state.level.visits}) {
        std::ranges::for_each(*keys, follow);
        std::ranges::sort(*keys);
    }
    std::ranges::for_each(state.actors.identity, follow, &Identity::placedBy);
}

} // namespace playbench::sim
