#include "editor/checks/checks.h"
#include "editor/project/field_values.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"
#include "runtime/forecast/spawn_counts.h"
#include "runtime/sim/api/wave_table.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// What makes a wave hard for a player who keeps up, leaving bosses and elite modifiers aside.
struct Pressure {
    double spawns = 0;
    double seconds = 1;
    double meanHealth = 0;
    double eliteChance = 0;
    double hazards = 0;
    /// A boss, or an enemy that no earlier wave had.
    bool hasNovelty = false;
    /// Whether it lasts until its total is dead, however long that takes.
    bool goesByTotal = false;

    double spawnsPerSecond() const { return spawns / seconds; }
    double health() const { return spawns * meanHealth; }
    double healthPerSecond() const { return health() / seconds; }
};

/// What of a mode bears on the pressure of its waves.
struct WaveRules {
    bool endsWhenCleared = false;
    Json enemyHealth = 1;

    bool operator==(const WaveRules& other) const {
        return endsWhenCleared == other.endsWhenCleared && enemyHealth == other.enemyHealth;
    }
};

/// Of each mode that plays the table, or else the defaults.
std::vector<WaveRules> waveRulesFor(Inspection& table) {
    std::vector<WaveRules> found;
    for (const RecordKey& key : table.usersOf(table.key())) {
        const Json* mode = key.type == "modes" ? table.valueOf(key) : nullptr;
        if (textAt(mode, "/wave_table") != table.key().id) {
            continue;
        }
        const Json* health = findValue(*mode, "/combat/enemy_health");
        const WaveRules rules = {textAt(mode, "/waves/ends") == "when_cleared",
                                 health != nullptr ? *health : Json(1)};
        if (std::ranges::find(found, rules) == found.end()) {
            found.push_back(rules);
        }
    }
    return found.empty() ? std::vector<WaveRules>(1) : found;
}

script::Expression formulaOfWave(const Json* value) {
    const auto formula = script::parseFormula(textAt(value, ""), {{"wave"}});
    return formula ? *formula : script::Expression::constant(numberAt(value, ""));
}

class Surveyor {
public:
    Surveyor(Inspection& record, const WaveRules& rules)
        : record_(record), healthFactor_(formulaOfWave(&rules.enemyHealth)) {
        mode_.waves.ends =
            rules.endsWhenCleared ? content::Ends::WhenCleared : content::Ends::OnTimer;
    }

    Pressure measure(const Json& row, int number) {
        const auto count = [&](const char* field) { return row.at(field).get<int>(); };
        content::WaveDef wave = {.spawnInterval = row.at("spawn_interval").get<double>(),
                                 .groupSize = count("group_size"),
                                 .maxAlive = count("max_alive"),
                                 .minAlive = count("min_alive"),
                                 .total = count("total"),
                                 .duration = row.at("duration").get<double>()};
        Pressure pressure{.eliteChance = row.at("elite_chance").get<double>(),
                          .hazards = row.at("hazards").get<double>(),
                          .hasNovelty = !row.at("bosses").empty(),
                          .goesByTotal = sim::goesByTotal(mode_, wave)};
        double weights = 0;
        for (const auto& entry : row.at("enemy_weights").items()) {
            if (const auto weight = entry.value().get<double>(); weight > 0) {
                pressure.hasNovelty = !healths_.contains(entry.key()) || pressure.hasNovelty;
                pressure.meanHealth += weight * healthOf(entry.key(), number);
                weights += weight;
            }
        }
        if (weights > 0) {
            wave.enemyWeights = {{{}, weights}};
            const forecast::MostSpawns most = forecast::mostSpawns(mode_, wave);
            pressure.meanHealth /= weights;
            pressure.spawns = most.spawns;
            pressure.seconds = most.seconds;
        }
        return pressure;
    }

private:
    /// An enemy's own formula and modifiers.
    struct Health {
        script::Expression base;
        double flat = 0;
        double percent = 0;
        double factor = 1;
    };

    Health readHealth(const std::string& enemy) {
        const Json* value = record_.valueOf({"enemies", enemy});
        Health health{formulaOfWave(value != nullptr ? findChild(*value, "max_health") : nullptr)};
        for (const Json& modifier : listAt(value, "/modifiers")) {
            const std::string operation =
                textAt(&modifier, "/stat") == "max_health" ? textAt(&modifier, "/operation") : "";
            const double amount = numberAt(&modifier, "/value");
            health.flat += operation == "flat" ? amount : 0;
            health.percent += operation == "percent" ? amount : 0;
            health.factor *= operation == "multiply" ? amount : 1;
        }
        return health;
    }

    double healthOf(const std::string& enemy, int wave) {
        auto known = healths_.find(enemy);
        known = known != healths_.end() ? known : healths_.emplace(enemy, readHealth(enemy)).first;
        const auto& [base, flat, percent, factor] = known->second;
        const script::Bindings at = script::Bindings().set(script::Variable::Wave, wave);
        return (base.evaluate(at) * healthFactor_.evaluate(at) + flat) * (1 + percent) * factor;
    }

    Inspection& record_;
    content::ModeDef mode_;
    script::Expression healthFactor_;
    std::map<std::string, Health> healths_;
};

/// Messages by the wave's position. Of several modes, the first to have one for a wave is heard.
using WaveAdvice = std::map<std::size_t, std::string>;

void advise(Inspection& record, const char* code, const WaveAdvice& advice) {
    for (const auto& [index, message] : advice) {
        record.report({.code = code,
                       .severity = Severity::Advice,
                       .message = message,
                       .pointer = childPointer("/waves", index)});
    }
}

void findSpikes(WaveAdvice& advice, const std::vector<Pressure>& waves) {
    double hardest = 0;
    double largest = 0;
    for (std::size_t index = 0; index < waves.size(); ++index) {
        // The first waves are so small that doubling is no shock.
        const double bearable = index < 3 ? 3 : 2;
        const Pressure& wave = waves[index];
        const double pressure = wave.healthPerSecond();
        // Without a timer, the same enemies coming sooner ask no more of the player.
        const bool asksMore = !wave.goesByTotal || wave.health() > bearable * largest;
        if (hardest > 0 && std::isfinite(pressure) && pressure > bearable * hardest && asksMore) {
            advice.emplace(index, "Wave " + std::to_string(index + 1) + " is a spike: it brings " +
                                      brief(pressure / hardest) +
                                      " times the health a second of any wave before it, for a "
                                      "player who keeps up.");
        }
        hardest = std::max(hardest, pressure);
        largest = std::max(largest, wave.health());
    }
}

void findHealthRamps(WaveAdvice& advice, const std::vector<Pressure>& waves) {
    constexpr std::size_t fewestWaves = 5;
    const auto addsMore = [](const Pressure& from, const Pressure& to) {
        return to.hasNovelty || to.spawnsPerSecond() > from.spawnsPerSecond() * 1.05 ||
               (to.goesByTotal && to.spawns > from.spawns * 1.05) ||
               to.eliteChance > from.eliteChance || to.hazards > from.hazards;
    };
    for (std::size_t first = 0, end = 1; first < waves.size(); first = end++) {
        while (end < waves.size() && !addsMore(waves[first], waves[end])) {
            ++end;
        }
        const double growth = waves[end - 1].meanHealth / waves[first].meanHealth;
        if (end - first >= fewestWaves && std::isfinite(growth) && growth >= 1.2) {
            advice.emplace(first, "From wave " + std::to_string(first + 1) + " to " +
                                      std::to_string(end) + " only health grows, by " +
                                      percent(growth - 1) +
                                      ". Add rate, numbers, new enemies, elites or hazards.");
        }
    }
}

} // namespace

void checkDifficulty(Inspection& record) {
    if (record.key().type != "wave_tables" || record.hasErrorWithin("")) {
        return;
    }
    WaveAdvice spikes;
    WaveAdvice ramps;
    for (const WaveRules& rules : waveRulesFor(record)) {
        Surveyor surveyor(record, rules);
        std::vector<Pressure> waves;
        for (const Json& wave : listAt(&record.value(), "/waves")) {
            waves.push_back(surveyor.measure(wave, static_cast<int>(waves.size()) + 1));
        }
        findSpikes(spikes, waves);
        findHealthRamps(ramps, waves);
    }
    advise(record, "difficulty-spike", spikes);
    advise(record, "health-only-ramp", ramps);
}

} // namespace playbench::editor
