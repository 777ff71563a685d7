#include "editor/checks/survey/facts.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"
#include "runtime/base/limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// Types that come into play only where something names them. The others may at any wave.
bool isBroughtIn(const std::string& type) {
    return type == "enemies" || type == "weapons" || type == "hazards" || type == "elites" ||
           type == "status_effects";
}

void includeWaves(QBitArray& waves, double first, double last) {
    const auto from = static_cast<qsizetype>(std::clamp<double>(first, 1, limits::waves + 1));
    const auto to = static_cast<qsizetype>(std::clamp<double>(last, 0, limits::waves));
    if (from <= to) {
        waves.resize(std::max(waves.size(), to + 1));
        waves.fill(true, from, to + 1);
    }
}

/// The sets of waves that a table adds to.
class TableWaves {
public:
    explicit TableWaves(const Surveyed& table) : table_(table) {
        double number = 0;
        for (const Json& row : listAt(&table.value, "/waves")) {
            addRow(row, ++number);
        }
        if (const Json* rules = findChild(table.value, "rules")) {
            addRules(*rules, number + 1, numberAt(rules, "/last_wave"));
        }
    }

    void addTo(Facts& facts) const {
        for (const auto& [atom, waves] : sets_) {
            facts.flows.push_back({.to = atom, .waves = waves});
        }
    }

private:
    void addEnemy(const std::string& id, double first, double last) {
        includeWaves(sets_[about(Topic::WavesInUse, "enemies", id)], first, last);
    }

    void addRolls(const Json& wave, double first, double last) {
        includeWaves(sets_[about(Topic::TableWaves, table_.key)], first, last);
        for (const auto& [type, field] :
             {std::pair{"hazards", "/hazards"}, std::pair{"elites", "/elite_chance"}}) {
            if (mayBePositive(&wave, field)) {
                includeWaves(sets_[about(Topic::RolledAt, type)], first, last);
            }
        }
    }

    void addRow(const Json& row, double number) {
        addRolls(row, number, number);
        for (const auto& weight : membersAt(&row, "/enemy_weights").items()) {
            if (mayBePositive(&weight.value(), "")) {
                addEnemy(weight.key(), number, number);
            }
        }
        for (const Json& boss : listAt(&row, "/bosses")) {
            addEnemy(textAt(&boss, ""), number, number);
        }
    }

    void addRules(const Json& rules, double first, double last) {
        addRolls(rules, first, last);
        includeWaves(sets_[about(Topic::WavesInUse, table_.key)], first, last);
        for (const Json& member : listAt(&rules, "/members")) {
            addEnemy(textOf(member, "enemy"), std::max(first, numberAt(&member, "/from_wave")),
                     last);
        }
        for (const Json& boss : listAt(&rules, "/boss_rules")) {
            const double from = numberAt(&boss, "/from_wave");
            addEnemy(textOf(boss, "enemy"), std::max(first, from),
                     numberAt(&boss, "/every") > 0 ? last : std::min(from, last));
        }
    }

    const Surveyed& table_;
    std::map<Atom, QBitArray> sets_;
};

bool onlyNames(const RecordKey& user, const Reference& reference) {
    return reference.pointer == "/extends" || user.type == "scenarios" ||
           (user.type == "evolutions" && reference.pointer != "/result") ||
           reference.pointer.ends_with("condition") ||
           (user.type == "modes" && reference.pointer.starts_with("/waves"));
}

/// Without a table, a run stays in wave 1.
void addModeWaves(const Surveyed& mode) {
    const RecordKey table = mode.named("wave_tables", "/wave_table");
    WaveFlow own = {wavesInUse(mode.key), about(Topic::TableWaves, table)};
    includeWaves(own.waves, 1, 1);
    mode.facts.flows.push_back(own);
    mode.facts.flows.push_back({about(Topic::AnyWave), own.to});
}

} // namespace

Atom wavesInUse(const RecordKey& key) {
    return isBroughtIn(key.type) || key.type == "modes" || key.type == "wave_tables"
               ? about(Topic::WavesInUse, key)
               : about(Topic::AnyWave);
}

void addWaveFacts(const Surveyed& record) {
    const RecordKey& key = record.key;
    Facts& facts = record.facts;
    if (key.type == "wave_tables") {
        return TableWaves(record).addTo(facts);
    }
    if (key.type == "modes") {
        addModeWaves(record);
    } else if (key.type == "hazards" || key.type == "elites") {
        facts.flows.push_back({wavesInUse(key), about(Topic::RolledAt, key.type)});
    }
    for (const Reference& reference : record.references) {
        if (isBroughtIn(reference.target.type) && !onlyNames(key, reference)) {
            facts.flows.push_back({wavesInUse(reference.target), wavesInUse(key)});
        }
    }
}

} // namespace playbench::editor
