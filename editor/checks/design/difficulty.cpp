#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "editor/schema/scripts.h"
#include "runtime/forecast/derived.h"
#include "runtime/sim/waves/schedule.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// What makes a wave hard, leaving bosses and elite modifiers aside.
struct Pressure {
    double spawnsPerSecond = 0;
    double meanHealth = 0;
    double eliteChance = 0;
    double hazards = 0;
    /// A boss, or an enemy that no earlier wave had.
    bool hasNovelty = false;

    double healthPerSecond() const { return spawnsPerSecond * meanHealth; }
};

class Surveyor {
public:
    explicit Surveyor(Inspection& record) : record_(record) {}

    Pressure measure(const Json& wave, int number) {
        Pressure pressure{.eliteChance = numberAt(&wave, "/elite_chance"),
                          .hazards = numberAt(&wave, "/hazards"),
                          .hasNovelty = !listAt(&wave, "/bosses").empty()};
        double weights = 0;
        for (const auto& entry : wave.at("enemy_weights").items()) {
            if (const auto weight = entry.value().get<double>(); weight > 0) {
                pressure.hasNovelty = !healths_.contains(entry.key()) || pressure.hasNovelty;
                pressure.meanHealth += weight * healthOf(entry.key(), number);
                weights += weight;
            }
        }
        if (weights > 0) {
            const double duration = numberAt(&wave, "/duration");
            const int groups = sim::groupCount(duration, numberAt(&wave, "/spawn_interval"));
            pressure.meanHealth /= weights;
            pressure.spawnsPerSecond =
                (groups * numberAt(&wave, "/group_size") + numberAt(&wave, "/min_alive")) /
                duration;
        }
        return pressure;
    }

private:
    double healthOf(const std::string& enemy, int wave) {
        const Json* value = record_.valueOf({"enemies", enemy});
        const auto [health, isNew] =
            healths_.emplace(enemy, script::Expression::constant(numberAt(value, "/max_health")));
        if (isNew) {
            if (const auto formula =
                    script::parseFormula(textAt(value, "/max_health"), {{"wave"}})) {
                health->second = *formula;
            }
        }
        return health->second.evaluate(script::Bindings().set(script::Variable::Wave, wave));
    }

    Inspection& record_;
    std::map<std::string, script::Expression> healths_;
};

void advise(Inspection& record, const char* code, std::size_t index, const std::string& message) {
    record.report({.code = code,
                   .severity = Severity::Advice,
                   .message = message,
                   .pointer = childPointer("/waves", index)});
}

void findSpikes(Inspection& record, const std::vector<Pressure>& waves) {
    double hardest = 0;
    for (std::size_t index = 0; index < waves.size(); ++index) {
        // The first waves are so small that doubling is no shock.
        const double bearable = index < 3 ? 3 : 2;
        const double pressure = waves[index].healthPerSecond();
        if (hardest > 0 && std::isfinite(pressure) && pressure > bearable * hardest) {
            advise(record, "difficulty-spike", index,
                   "Wave " + std::to_string(index + 1) + " is a spike: it brings " +
                       forecast::brief(pressure / hardest) +
                       " times the health a second of any wave before it.");
        }
        hardest = std::max(hardest, pressure);
    }
}

void findHealthRamps(Inspection& record, const std::vector<Pressure>& waves) {
    constexpr std::size_t fewestWaves = 5;
    const auto addsMore = [](const Pressure& from, const Pressure& to) {
        return to.hasNovelty || to.spawnsPerSecond > from.spawnsPerSecond * 1.05 ||
               to.eliteChance > from.eliteChance || to.hazards > from.hazards;
    };
    for (std::size_t first = 0, end = 1; first < waves.size(); first = end++) {
        while (end < waves.size() && !addsMore(waves[first], waves[end])) {
            ++end;
        }
        const double growth = waves[end - 1].meanHealth / waves[first].meanHealth;
        if (end - first >= fewestWaves && std::isfinite(growth) && growth >= 1.2) {
            advise(record, "health-only-ramp", first,
                   "From wave " + std::to_string(first + 1) + " to " + std::to_string(end) +
                       " only health grows, by " + forecast::percent(growth - 1) +
                       ". Add rate, numbers, new enemies, elites or hazards.");
        }
    }
}

} // namespace

void checkDifficulty(Inspection& record) {
    if (record.key().type != "wave_tables" || record.hasErrorWithin("")) {
        return;
    }
    Surveyor surveyor(record);
    std::vector<Pressure> waves;
    for (const Json& wave : listAt(&record.value(), "/waves")) {
        waves.push_back(surveyor.measure(wave, static_cast<int>(waves.size()) + 1));
    }
    findSpikes(record, waves);
    findHealthRamps(record, waves);
}

} // namespace playbench::editor
