#include "editor/checks/checks.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// By id, the position of each of a shop's tiers.
using TierPlaces = std::map<std::string, std::size_t>;

/// Adds the positions of the tiers that the bracket may roll.
void addRolledTiers(const Json& bracket, const TierPlaces& places, bool isThresholds,
                    std::set<std::size_t>& rolled) {
    std::map<std::size_t, const Json*, std::greater<>> bestFirst;
    for (const auto& entry : membersAt(&bracket, "/odds").items()) {
        if (const auto place = places.find(entry.key()); place != places.end()) {
            bestFirst[place->second] = &entry.value();
        }
    }
    // The least chance of a better tier or, with weights, the least weight of any.
    double taken = 0;
    for (const auto& [place, odds] : bestFirst) {
        const double fixed = numberAt(odds, "");
        const bool hasShare = taken < 1 && (odds->is_string() || fixed > taken);
        if (mayBePositive(odds, "") && (!isThresholds || hasShare)) {
            rolled.insert(place);
        }
        taken = std::max(taken, fixed);
    }
    const bool hasNoWeight = std::ranges::none_of(
        bestFirst, [](const auto& one) { return mayBePositive(one.second, ""); });
    if (isThresholds ? taken < 1 : hasNoWeight) {
        rolled.insert(0);
    }
}

void checkShelves(Inspection& record, const TierPlaces& places) {
    std::set<std::size_t> rolled;
    for (const Json& bracket : listAt(&record.value(), "/brackets")) {
        addRolledTiers(bracket, places, textOf(record.value(), "roll") == "thresholds", rolled);
    }
    const Json& items = listAt(&record.value(), "/items");
    std::set<std::string> stocked;
    for (const Json& item : items) {
        stocked.insert(textAt(record.valueOf({"items", textAt(&item, "")}), "/tier"));
    }
    for (const auto& [id, place] : places) {
        const RecordKey tier = {"tiers", id};
        if (rolled.contains(place) && record.exists(tier) &&
            !(items.empty() ? record.holds(about(Topic::HasItems, tier)) : stocked.contains(id))) {
            record.warning(
                "empty-tier", childPointer("/tiers", place),
                "The tier " + inQuotes(id) +
                    " can be rolled, but this shop has no item of it. Another tier stands in.");
        }
    }
}

void checkBracket(Inspection& record, std::size_t index, const TierPlaces& places,
                  std::set<double>& starts) {
    const std::string pointer = childPointer("/brackets", index);
    const double start = numberAt(&record.value(), pointer + "/from_wave", -1);
    if (start > 0 && !starts.insert(start).second) {
        record.warning("duplicate-bracket", pointer + "/from_wave",
                       "An earlier bracket also starts at wave " + formatNumber(start) +
                           ", so this one is never used.",
                       Fix{"Remove this bracket", Fix::Kind::Remove, record.key(), pointer});
    }
    const Json* odds = findValue(record.value(), pointer + "/odds");
    if (odds == nullptr || !odds->is_object()) {
        return;
    }
    const bool isThresholds = textOf(record.value(), "roll") == "thresholds";
    for (const auto& entry : odds->items()) {
        const std::string place = childPointer(pointer + "/odds", entry.key());
        if (record.hasErrorAt(place) || record.hasErrorWithin("/tiers")) {
            continue;
        }
        if (!places.contains(entry.key())) {
            record.warning("unlisted-tier", place,
                           inQuotes(entry.key()) + " has odds but is not among this shop's tiers.",
                           Fix{"Add it as the best tier", Fix::Kind::Append, record.key(), "/tiers",
                               Json(entry.key()).dump()});
        } else if (isThresholds && numberAt(&entry.value(), "") > 1) {
            record.warning("threshold-above-one", place,
                           "A threshold is a chance from 0 to 1, so " + entry.value().dump() +
                               " always hits.");
        }
    }
}

} // namespace

void checkShopTiers(Inspection& record) {
    if (record.key().type != "shops") {
        return;
    }
    TierPlaces places;
    std::size_t place = 0;
    for (const Json& tier : listAt(&record.value(), "/tiers")) {
        places.emplace(textAt(&tier, ""), place++);
    }
    checkShelves(record, places);
    std::set<double> starts;
    for (std::size_t index = 0; index < listAt(&record.value(), "/brackets").size(); ++index) {
        checkBracket(record, index, places, starts);
    }
}

} // namespace playbench::editor
