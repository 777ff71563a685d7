#include "editor/story/story_check.h"

#include "editor/export/playable.h"
#include "editor/story/building/world.h"
#include "editor/story/mode_check.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::story {

namespace {

/// The work that a mode may take grows with its size, and no faster.
std::int64_t budgetFor(const Model& model) {
    constexpr std::int64_t least = 40'000'000;
    constexpr std::int64_t forEachStep = 3000;
    return least + forEachStep * std::ssize(model.steps);
}

/// Of what the modes say about one place, the highest counts.
int precedenceOf(Outlook::Kind kind) {
    switch (kind) {
    case Outlook::Kind::Unplayed:
        return 0;
    case Outlook::Kind::Never:
        return 1;
    case Outlook::Kind::FallsShort:
        return 2;
    case Outlook::Kind::Open:
        return 3;
    case Outlook::Kind::Unproven:
        return 4;
    case Outlook::Kind::Possible:
        break;
    }
    return 5;
}

/// What the modes have found so far.
class Tally {
public:
    void add(ModeCheck check) {
        std::ranges::move(check.faults, std::back_inserter(findings_));
        std::ranges::move(check.hopelessQuests, std::back_inserter(hopelessQuests_));
        for (auto& [place, outlook] : check.outlooks) {
            const auto [known, isNew] = outlooks_.try_emplace(place, outlook);
            if (!isNew && precedenceOf(outlook.kind) > precedenceOf(known->second.kind)) {
                known->second = std::move(outlook);
            }
        }
    }

    /// Nothing can be called impossible then, as it may happen in this mode.
    void skip(const RecordKey& mode, const std::string& reason) {
        hasSkipped_ = true;
        findings_.push_back({notProvenCode,
                             Severity::Advice,
                             {mode},
                             "Not proven: that this mode's story is sound. " + reason});
    }

    std::vector<Finding> findings() && {
        std::set<RecordKey> explained;
        for (auto& [place, outlook] : outlooks_) {
            if (!outlook.finding.code.empty() && !hasSkipped_) {
                explained.insert(outlook.kind != Outlook::Kind::Unproven ? place.key : RecordKey());
                findings_.push_back(std::move(outlook.finding));
            }
        }
        std::ranges::copy_if(
            hopelessQuests_, std::back_inserter(findings_),
            [&](const Finding& one) { return !explained.contains(one.place.key); });
        const auto identity = [](const Finding& one) { return std::tie(one.place, one.code); };
        std::ranges::stable_sort(findings_, {}, identity);
        findings_.erase(std::ranges::unique(findings_, {}, identity).begin(), findings_.end());
        return std::move(findings_);
    }

private:
    std::vector<Finding> findings_;
    std::vector<Finding> hopelessQuests_;
    std::map<Location, Outlook> outlooks_;
    bool hasSkipped_ = false;
};

bool hasText(const Json& value, const char* key) {
    return !textOf(value, key).empty();
}

bool hasEntries(const Json* list) {
    return list != nullptr && list->is_array() && !list->empty();
}

/// Whether more than waves that just run out stands between the player and victory.
bool hasGoal(const Json& mode) {
    const Json* waves = findChild(mode, "waves");
    return hasText(mode, "win_condition") || hasText(mode, "lose_condition") ||
           hasEntries(findChild(mode, "floors")) ||
           (waves != nullptr && hasEntries(findChild(*waves, "levels")));
}

/// Whether a level has an exit, or an area that gives something.
bool mayRewardWalking(const Json& level) {
    const auto isOne = [](const Json& entity) {
        const Json* role = findChild(entity, "role");
        return role != nullptr && (textOf(*role, "kind") == "exit" ||
                                   textOf(*role, "action").find("give_") != std::string::npos);
    };
    const Json* layers = findChild(level, "layers");
    return hasEntries(layers) && std::ranges::any_of(*layers, [&](const Json& layer) {
               const Json* entities = findChild(layer, "entities");
               return hasEntries(entities) && std::ranges::any_of(*entities, isOne);
           });
}

} // namespace

std::vector<Finding> checkStory(const content::Content& all, const std::atomic_bool* isCancelled,
                                std::int64_t budget) {
    const Survey survey(all);
    const std::vector<QuestLinks> links = linksOfQuests(all);
    const auto& modes = all.all<content::ModeDef>();
    Tally tally;
    // Each mode gets an equal part of what is left, so that a hard one cannot starve the others.
    Budget total = {2 * budget, isCancelled};
    for (const auto& mode : modes) {
        if (total.isSpent()) {
            tally.skip(keyOf(all, mode), "The search ran out of its budget.");
            continue;
        }
        const std::int64_t part = total.left / (modes.data() + modes.size() - &mode);
        std::int64_t work = 0;
        const Model model = World(survey, mode, {}).build(work);
        total.left -= work;
        if (!model.isWhole) {
            tally.skip(keyOf(all, mode), "It is too large to be searched.");
            continue;
        }
        const std::int64_t granted = std::min({budget, budgetFor(model), part});
        Budget own = {granted, isCancelled};
        tally.add(ModeCheck(all, mode, model, links, own));
        total.left -= granted - own.left;
    }
    return std::move(tally).findings();
}

bool hasStory(const ResolvedProject& project) {
    const auto any = [&](const char* type, auto test) {
        return std::ranges::any_of(project.project().records(type), [&](const RecordPtr& record) {
            const Json* value = project.valueOf(record->key);
            return value != nullptr && test(*value);
        });
    };
    const auto exists = [](const Json& /*record*/) { return true; };
    const auto isOfUse = [](const Json& item) {
        return textOf(item, "item_type") == "key_item" ||
               textOf(item, "action").find("give_item") != std::string::npos;
    };
    return any("quests", exists) || any("dialogues", exists) || any("npcs", exists) ||
           any("modes", hasGoal) || any("items", isOfUse) || any("levels", mayRewardWalking);
}

std::vector<Diagnostic> diagnosticsOf(const ResolvedProject& project,
                                      const std::vector<Finding>& findings) {
    // A cause in one mode may be no fault, because it can happen in another.
    const bool hasCause = std::ranges::any_of(findings, [](const Finding& one) {
        return !one.isConsequence && one.severity != Severity::Advice;
    });
    std::vector<Diagnostic> diagnostics;
    for (const Finding& finding : findings) {
        if (const Resolved* record = project.find(finding.place.key);
            record != nullptr && record->value && !(finding.isConsequence && hasCause)) {
            const Origin origin = originOf(*record, finding.place.pointer);
            diagnostics.push_back({finding.code, finding.severity, finding.message,
                                   origin.record->key, origin.record->key.file(), origin.pointer});
        }
    }
    locate(project.project(), diagnostics);
    return diagnostics;
}

void addStoryCheck(Analysis& analysis) {
    if (!hasStory(analysis.resolved())) {
        analysis.setStory({});
    } else if (const auto all = playableContent(analysis)) {
        analysis.setStory(diagnosticsOf(analysis.resolved(), checkStory(**all)));
    }
}

} // namespace playbench::editor::story
