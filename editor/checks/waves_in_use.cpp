#include "editor/checks/waves_in_use.h"

#include "editor/checks/pools.h"
#include "runtime/base/limits.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// Types that come into play only where something names them. The others may at any wave.
bool isBroughtIn(const std::string& type) {
    return type == "enemies" || type == "weapons" || type == "hazards" || type == "elites" ||
           type == "status_effects";
}

/// The field of a wave that lets any record of the type appear.
std::string_view rolledBy(const std::string& type) {
    if (type == "hazards") {
        return "hazards";
    }
    return type == "elites" ? "elite_chance" : "";
}

/// Adds the waves that the table's rules make, from `first` to its last.
void addRuledWaves(const Json* table, double first, std::set<int>& waves) {
    constexpr double mostWaves = limits::waves;
    const auto rows = static_cast<double>(listAt(table, "/waves").size());
    const auto last =
        static_cast<int>(std::clamp(numberAt(table, "/rules/last_wave"), 0.0, mostWaves));
    for (auto wave = static_cast<int>(std::clamp(first, rows + 1, rows + mostWaves)); wave <= last;
         ++wave) {
        waves.insert(wave);
    }
}

/// Adds the table's waves in which `field` is positive, or all of them if it is empty.
void addWavesOf(Inspection& record, const RecordKey& table, std::string_view field,
                std::set<int>& waves) {
    const Json* value = record.valueOf(table);
    if (const std::string rule = childPointer("/rules", field);
        field.empty() || numberAt(value, rule) > 0 || !textAt(value, rule).empty()) {
        addRuledWaves(value, 1, waves);
    }
    const Json* list = value != nullptr ? findChild(*value, "waves") : nullptr;
    for (int index = 0; list != nullptr && list->is_array() && index < std::ssize(*list); ++index) {
        if (field.empty() || numberAt(&(*list)[index], childPointer("", field)) > 0) {
            waves.insert(index + 1);
        }
    }
}

void addWavesOfAllTables(Inspection& record, std::string_view field, std::set<int>& waves) {
    for (const RecordKey& table : record.keysOf("wave_tables")) {
        addWavesOf(record, table, field, waves);
    }
}

void addWaveOfReference(const Json& table, const Reference& reference, std::set<int>& waves) {
    if (reference.pointer.starts_with("/rules/")) {
        return addRuledWaves(
            &table, numberAt(&table, parentPointer(reference.pointer) + "/from_wave"), waves);
    }
    const std::vector<std::string> steps = pointerSteps(reference.pointer);
    const auto index = steps.size() > 1 ? stepIndex(steps[1]) : std::nullopt;
    if (index &&
        (reference.place != Reference::Place::Key || numberAt(&table, reference.pointer) > 0)) {
        waves.insert(static_cast<int>(*index) + 1);
    }
}

/// Adds the waves that name `key`, and returns the other records that bring it into play.
std::vector<RecordKey> followUsers(Inspection& record, const RecordKey& key, std::set<int>& waves) {
    std::vector<RecordKey> bringers;
    for (const RecordKey& user : record.usersOf(key)) {
        for (const Reference& reference : record.referencesBetween(user, key)) {
            const bool onlyNames =
                reference.pointer == "/extends" || user.type == "scenarios" ||
                (user.type == "evolutions" && reference.pointer != "/result") ||
                reference.pointer.ends_with("condition") ||
                (user.type == "modes" && reference.pointer.starts_with("/waves"));
            if (user.type == "wave_tables") {
                addWaveOfReference(*record.valueOf(user), reference, waves);
            } else if (!onlyNames) {
                bringers.push_back(user);
            }
        }
    }
    return bringers;
}

} // namespace

std::set<int> wavesInUse(Inspection& record) {
    std::set<int> waves;
    std::set<RecordKey> seen;
    std::vector<RecordKey> pending = {record.key()};
    while (!pending.empty()) {
        const RecordKey key = pending.back();
        pending.pop_back();
        if (!seen.insert(key).second) {
            continue;
        }
        if (key.type == "wave_tables") {
            addRuledWaves(record.valueOf(key), 1, waves);
        } else if (key.type == "modes") {
            addWavesOf(record, {"wave_tables", textOf(*record.valueOf(key), "wave_table")}, "",
                       waves);
        } else if (!isBroughtIn(key.type)) {
            addWavesOfAllTables(record, "", waves);
            break;
        } else {
            if (!rolledBy(key.type).empty()) {
                addWavesOfAllTables(record, rolledBy(key.type), waves);
            }
            std::ranges::move(followUsers(record, key, waves), std::back_inserter(pending));
        }
    }
    return waves;
}

std::set<int> withinBracket(const Inspection& record, const std::string& pointer,
                            std::set<int> waves) {
    if (!pointer.starts_with("/brackets/")) {
        return waves;
    }
    const std::string bracket = childPointer("/brackets", pointerSteps(pointer)[1]);
    const double start = numberAt(&record.value(), bracket + "/from_wave");
    for (const Json& other : listAt(&record.value(), "/brackets")) {
        const double next = numberAt(&other, "/from_wave");
        std::erase_if(waves, [&](int wave) {
            return next > start ? wave >= next : next < start && wave < start;
        });
    }
    return waves;
}

} // namespace playbench::editor
