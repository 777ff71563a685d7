#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

void checkShelf(Inspection& record, std::size_t index) {
    const std::string pointer = childPointer("/tiers", index);
    const RecordKey tier = {"tiers", textAt(&record.value(), pointer)};
    const auto isSold = [&](const RecordKey& user) {
        return user.type == "items" && sells(record, record.key(), user);
    };
    if (record.exists(tier) && canRoll(&record.value(), tier.id) &&
        std::ranges::none_of(record.usersOf(tier), isSold)) {
        record.warning(
            "empty-tier", pointer,
            "The tier " + inQuotes(tier.id) +
                " can be rolled, but this shop has no item of it. Another tier stands in.");
    }
}

void checkBracket(Inspection& record, std::size_t index, std::set<double>& starts) {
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
        const Json& tiers = listAt(&record.value(), "/tiers");
        if (record.hasErrorAt(place) || record.hasErrorWithin("/tiers")) {
            continue;
        }
        if (std::ranges::none_of(tiers, [&](const Json& tier) { return tier == entry.key(); })) {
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
    for (std::size_t index = 0; index < listAt(&record.value(), "/tiers").size(); ++index) {
        checkShelf(record, index);
    }
    std::set<double> starts;
    for (std::size_t index = 0; index < listAt(&record.value(), "/brackets").size(); ++index) {
        checkBracket(record, index, starts);
    }
}

} // namespace playbench::editor
