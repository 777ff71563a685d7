#include "editor/merge/record/list_checks.h"

#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace playbench::editor {
namespace {

/// Fails if more entries would share a value of the field than do on either side.
Status checkUnique(const Versions& lists, const Pairing& pairing, std::string_view field) {
    std::map<std::string, std::array<int, 3>> counts;
    constexpr std::size_t inMerged = inBase;
    for (const std::size_t index : pairing.order) {
        const PairedEntry& entry = pairing.entries[index];
        std::array<std::string, 3> keys;
        std::ranges::transform(entry.valuesIn(lists).all(), keys.begin(), [&](const Json* value) {
            return value != nullptr ? entryKey(*value, field) : "";
        });
        for (const std::size_t side : bothSides) {
            ++counts[keys[side]][side];
        }
        const bool takesTheirs =
            !entry.at[inOurs] || (entry.at[inTheirs] && keys[inOurs] == keys[inBase]);
        counts[keys[takesTheirs ? inTheirs : inOurs]][inMerged] += entry.isRemoved(lists) ? 0 : 1;
    }
    for (const auto& [key, count] : counts) {
        if (!key.empty() && count[inMerged] > std::max(count[inOurs], count[inTheirs])) {
            return Error{"Each side has another entry whose " + std::string(field) + " is " +
                         inQuotes(key) + "."};
        }
    }
    return Done{};
}

/// A shape that was flipped, turned or scaled has no place for the other side's point.
Status checkOutline(const Versions& lists, const Pairing& pairing) {
    for (const std::size_t side : bothSides) {
        const auto moved = std::ranges::count_if(pairing.entries, [&](const PairedEntry& point) {
            const auto values = point.valuesIn(lists).all();
            return point.at[inBase] && !areEqual(values[inBase], values[side]);
        });
        if (moved > 1 && 2 * moved >= std::ssize(*lists.base)) {
            return Error{"One side changed most of this shape, and the other changed it too."};
        }
    }
    return Done{};
}

} // namespace

bool areLists(const Versions& value) {
    return std::ranges::all_of(value.all(),
                               [](const Json* one) { return one != nullptr && one->is_array(); });
}

Status checkPairing(const Versions& lists, const Pairing& pairing, const ListRules& rules) {
    if (rules.order == ListRules::Order::Whole) {
        return Error{"These entries only make sense together."};
    }
    for (const std::string_view field : {rules.keyField, rules.uniqueField}) {
        if (Status unique = field.empty() ? Done{} : checkUnique(lists, pairing, field); !unique) {
            return unique;
        }
    }
    return rules.order == ListRules::Order::Outline ? checkOutline(lists, pairing) : Done{};
}

void keepSorted(Json& merged, const Versions& lists, std::string_view field) {
    const auto hasNumbers = [&](const Json* list) {
        return std::ranges::all_of(*list, [&](const Json& entry) {
            const Json* number = findChild(entry, field);
            return number == nullptr || number->is_number();
        });
    };
    if (field.empty() || !hasNumbers(lists.ours) || !hasNumbers(lists.theirs)) {
        return;
    }
    for (const double direction : {1.0, -1.0}) {
        const auto rank = [&](const Json& entry) { return direction * entry.value(field, 0.0); };
        if (std::max(lists.ours->size(), lists.theirs->size()) > 1 &&
            std::ranges::is_sorted(*lists.ours, {}, rank) &&
            std::ranges::is_sorted(*lists.theirs, {}, rank)) {
            std::ranges::stable_sort(merged.get_ref<Json::array_t&>(), {}, rank);
            return;
        }
    }
}

Json withoutRepeats(const Json& list) {
    std::set<Json> seen;
    Json kept = Json::array();
    for (const Json& entry : list) {
        if (seen.insert(entry).second) {
            kept.push_back(entry);
        }
    }
    return kept;
}

} // namespace playbench::editor
