#include "editor/checks/modes/tag_supply.h"

#include "editor/checks/checks.h"
#include "editor/checks/survey/name_index.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

namespace {

/// The bits of the modes with synergies or, if there is none, of all.
std::vector<int> synergyModes(Inspection& record) {
    const Modes modes = record.modesWhere(about(Topic::Synergies));
    return bitsOf(modes != 0 ? modes : projectModes);
}

int tagCountIn(Inspection& record, const std::string& tag, int mode) {
    return static_cast<int>(record.totalIn(about(Topic::TagCount, tag), mode));
}

} // namespace

std::map<std::string, TagSupply> tagSupplies(Inspection& record) {
    std::map<std::string, TagSupply> supplies;
    const std::vector<int> modes = synergyModes(record);
    for (const std::string& tag : record.namesIn(about(Topic::Tags)).all()) {
        TagSupply supply;
        for (const std::string& name : record.namesIn(about(Topic::Carriers, tag)).all()) {
            const RecordKey key = RecordKey::parse(name);
            if (record.holds(worksFor(key, *record.valueOf(key), Holder::Player))) {
                supply.carriers.push_back(key);
            }
        }
        for (const int mode : modes) {
            supply.most = std::max(supply.most, tagCountIn(record, tag, mode));
        }
        if (!supply.carriers.empty()) {
            supplies.emplace(tag, std::move(supply));
        }
    }
    return supplies;
}

void checkSynergy(Inspection& record) {
    if (record.key().type != "synergies" || record.hasErrorWithin("")) {
        return;
    }
    const Json& needs = listAt(&record.value(), "/needs");
    if (needs.empty()) {
        return record.warning("synergy-unreachable", "/needs",
                              "This synergy needs no tag, so it never holds.");
    }
    const auto isShort = [&](const Json& need, int mode) {
        return tagCountIn(record, textAt(&need, "/tag"), mode) < numberAt(&need, "/count");
    };
    // All needs must be met in one mode, so the one that comes nearest is described.
    const int best = std::ranges::min(synergyModes(record), {}, [&](int mode) {
        double missing = 0;
        for (const Json& need : needs) {
            missing += std::max(0.0, numberAt(&need, "/count") -
                                         tagCountIn(record, textAt(&need, "/tag"), mode));
        }
        return missing;
    });
    for (std::size_t index = 0; index < needs.size(); ++index) {
        if (!isShort(needs[index], best)) {
            continue;
        }
        const std::string tag = textAt(&needs[index], "/tag");
        const int most = tagCountIn(record, tag, best);
        const NameIndex& tags = record.namesIn(about(Topic::Tags));
        record.warning("synergy-unreachable", childPointer("/needs", index),
                       "This synergy needs " + formatNumber(numberAt(&needs[index], "/count")) +
                           " with the tag " + inQuotes(tag) + ", and a player can get " +
                           (most == 0 ? "none." : "only " + std::to_string(most) + ".") +
                           (tags.contains(tag) ? "" : didYouMean(tag, tags.near(tag))));
    }
}

} // namespace playbench::editor
