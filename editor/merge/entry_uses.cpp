#include "editor/merge/entry_uses.h"

#include "editor/merge/entry_follower.h"
#include "editor/project/compare/alignment.h"
#include "editor/project/conflict_notes.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

std::string pointerOfSteps(const Steps& steps) {
    std::string pointer;
    for (const std::string& step : steps) {
        pointer = childPointer(pointer, step);
    }
    return pointer;
}

class UseMender {
public:
    UseMender(const MergedProjects& sides, const Project& merged, const Chooser& choose)
        : sides_(sides), merged_(merged), choose_(choose), ours_(sides.base, sides.ours, merged),
          theirs_(sides.base, sides.theirs, merged) {}

    /// The record with its uses mended; the same one if there was nothing to do.
    RecordPtr mend(const RecordPtr& record) {
        std::vector<EntryUse> uses = entryUsesIn(merged_, record.get());
        if (uses.empty()) {
            return record;
        }
        const Counts counts = countsIn(record->key);
        value_ = *record->value;
        factors_ = Json::object();
        lost_.clear();
        rekeyed_.clear();
        // From the end of each script, so that the offsets before stay right.
        std::ranges::stable_sort(uses, std::greater(), &EntryUse::offset);
        for (const EntryUse& use : uses) {
            if (const auto count = counts.find(use.identity); count != counts.end()) {
                mendUse(use, count->second);
            }
        }
        if (!factors_.empty()) {
            value_["multiply"].update(factors_);
        }
        settleLost(record->key);
        settleRepeatedKeys(record->key);
        if (value_.contains("strings") && value_["strings"].is_array()) {
            std::erase_if(value_["strings"].get_ref<Json::array_t&>(),
                          [](const Json& entry) { return entry.is_null(); });
        }
        return value_ == *record->value
                   ? record
                   : makeRecord(record->key, merged_.schemaOf(record->key.type), std::move(value_));
    }

private:
    struct Count {
        int base = 0;
        int ours = 0;
        int theirs = 0;
    };
    using Counts = std::map<std::string, Count>;

    /// A use, and the side that wrote it.
    struct Written {
        std::string pointer;
        bool isOurs = false;
    };

    Counts countsIn(const RecordKey& key) const {
        Counts counts;
        for (const auto& [project, count] : {std::pair{&sides_.base, &Count::base},
                                             {&sides_.ours, &Count::ours},
                                             {&sides_.theirs, &Count::theirs}}) {
            for (const EntryUse& use : entryUsesIn(*project, project->find(key).get())) {
                ++(counts[use.identity].*count);
            }
        }
        return counts;
    }

    void mendUse(const EntryUse& use, const Count& count) {
        if (count.ours == count.base && count.theirs == count.base) {
            // Whoever moved the entry has had the chance to mend it.
            return;
        }
        const auto steps = (count.ours > 0 ? ours_ : theirs_).follow(use);
        if (!steps || (count.ours > 0 && count.theirs > 0 && steps != theirs_.follow(use))) {
            lost_.push_back({use.pointer, count.ours > count.theirs});
        } else if (*steps != use.steps) {
            rewrite(use, *steps);
            if (use.kind == EntryUse::Kind::Translation) {
                rekeyed_.push_back({use.pointer, count.ours > count.theirs});
            }
        }
    }

    void rewrite(const EntryUse& use, const Steps& steps) {
        Json& place = value_[Json::json_pointer(use.pointer)];
        switch (use.kind) {
        case EntryUse::Kind::Script:
            place.get_ref<std::string&>().replace(use.offset, use.steps[1].size(), steps[1]);
            break;
        case EntryUse::Kind::Translation:
            place["key"] = use.target.type + "/" + use.target.id + pointerOfSteps(steps);
            break;
        case EntryUse::Kind::Factor:
            factors_[pathOfPointer(pointerOfSteps(steps))] = place;
            value_["multiply"].erase(lastStep(use.pointer));
            break;
        }
    }

    /// One side has the use, and the other side's choice is to do without it.
    void settleLost(const RecordKey& key) {
        const auto order = [](const Written& lost) {
            return std::pair(lost.pointer.size(), lost.pointer);
        };
        std::ranges::sort(lost_, {}, order);
        lost_.erase(std::ranges::unique(lost_, {}, order).begin(), lost_.end());
        for (const auto& [pointer, isOurs] : lost_) {
            const JsonPtr use = sharedCopyOf(findValue(value_, pointer));
            Conflict conflict = {{key, pointer},
                                 nullptr,
                                 isOurs ? use : nullptr,
                                 isOurs ? nullptr : use,
                                 "This names an entry of a list that the other side removed, or "
                                 "changed so that it is not certain which one is meant."};
            const Side side = choose_(conflict);
            if (side == Side::Undecided) {
                note(std::move(conflict));
            } else if ((side == Side::Ours) != isOurs) {
                drop(pointer);
            }
        }
    }

    /// A translation that has followed its text may meet the other side's for that text.
    void settleRepeatedKeys(const RecordKey& key) {
        std::multimap<std::string, std::string> pointers;
        for (std::size_t index = 0; !rekeyed_.empty() && index < value_["strings"].size();
             ++index) {
            pointers.emplace(textOf(value_["strings"][index], "key"),
                             childPointer("/strings", index));
        }
        for (const auto& [pointer, isOurs] : rekeyed_) {
            const JsonPtr moved = sharedCopyOf(findValue(value_, pointer));
            for (auto [same, end] = pointers.equal_range(textOf(*moved, "key")); same != end;
                 ++same) {
                Json& other = value_[Json::json_pointer(same->second)];
                if (same->second == pointer || other.is_null()) {
                    continue;
                }
                drop(pointer);
                const JsonPtr met = sharedCopyOf(&other);
                Conflict conflict = {
                    {key, same->second}, nullptr, isOurs ? moved : met, isOurs ? met : moved};
                const Side side = *moved == *met ? Side::Ours : choose_(conflict);
                other = side == Side::Theirs ? *conflict.theirs : *conflict.ours;
                if (side == Side::Undecided) {
                    note(std::move(conflict));
                }
                break;
            }
        }
    }

    /// A translation becomes null for now, so that the pointers of the others hold.
    void drop(const std::string& pointer) {
        Json& parent = value_[Json::json_pointer(parentPointer(pointer))];
        if (parent.is_object()) {
            parent.erase(lastStep(pointer));
        } else {
            parent[*stepIndex(lastStep(pointer))] =
                pointer.starts_with("/strings/") ? Json() : Json("");
        }
    }

    void note(Conflict conflict) {
        std::string holder = conflict.place.pointer;
        while (!holder.empty() && !(findValue(value_, holder)->is_object() &&
                                    findValue(value_, parentPointer(holder))->is_array())) {
            holder = parentPointer(holder);
        }
        conflict.place.pointer.erase(0, holder.size());
        noteConflict(value_[Json::json_pointer(holder)], conflict);
    }

    const MergedProjects& sides_;
    const Project& merged_;
    const Chooser& choose_;
    EntryFollower ours_;
    EntryFollower theirs_;
    /// Of the record that is being mended.
    Json value_;
    Json factors_;
    std::vector<Written> lost_;
    std::vector<Written> rekeyed_;
};

} // namespace

std::vector<Patch> followEntries(const MergedProjects& sides, const Project& merged,
                                 const Chooser& choose) {
    ChangeSet changed = {"", patchesBetween(sides.base, sides.ours)};
    const std::vector<Patch> theirs = patchesBetween(sides.base, sides.theirs);
    if (changed.patches.empty() || theirs.empty()) {
        return {};
    }
    changed.append(theirs);
    UseMender mender(sides, merged, choose);
    std::vector<Patch> patches;
    for (const RecordKey& key : changed.keys()) {
        const RecordPtr record = merged.find(key);
        if (const RecordPtr mended = mender.mend(record); mended != record) {
            patches.push_back({key, record, mended});
        }
    }
    return patches;
}

std::vector<RecordKey> recordsWithNamedEntries(const Project& project, const Record& record) {
    std::vector<RecordKey> keys;
    for (const EntryUse& use : entryUsesIn(project, &record)) {
        if (use.target != record.key && (keys.empty() || keys.back() != use.target)) {
            keys.push_back(use.target);
        }
    }
    return keys;
}

std::string followPointer(const Json& before, const Json& after, const std::string& pointer) {
    const Json* old = &before;
    const Json* present = &after;
    std::string followed;
    for (const std::string& step : pointerSteps(pointer)) {
        std::string next = step;
        if (old != nullptr && present != nullptr && old->is_array() && present->is_array()) {
            const Origins origins = alignEntries(*old, *present);
            const auto place = std::ranges::find(origins, stepIndex(step));
            if (place == origins.end()) {
                break;
            }
            next = std::to_string(place - origins.begin());
        }
        old = old != nullptr ? findChild(*old, step) : nullptr;
        present = present != nullptr ? findChild(*present, next) : nullptr;
        followed = childPointer(followed, next);
    }
    return followed;
}

} // namespace playbench::editor
