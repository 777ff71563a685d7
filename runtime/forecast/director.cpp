#include "runtime/forecast/director.h"

#include "runtime/base/ticks.h"
#include "runtime/sim/api/director.h"

namespace playbench::forecast {

std::vector<double> directorRates(const content::DirectorDef& def, const ExamplePlayer& player,
                                  int ticks) {
    sim::DirectorState director;
    double health = player.health;
    std::vector<double> rates(ticks);
    for (int tick = 0; tick < ticks; ++tick) {
        rates[tick] = director.rate(def, health);
        if (tick == player.hitTick) {
            director.stress += player.hit;
            health -= player.hit;
        }
        director.advance(def);
    }
    return rates;
}

double mostProgress(const content::DirectorDef& def, double ticks) {
    const auto rateAt = [&](sim::DirectorPhase phase, double elapsed = 0) {
        return sim::DirectorState{phase, static_cast<int>(elapsed)}.rate(def, 1);
    };
    using enum sim::DirectorPhase;
    if (rateAt(Rest) >= rateAt(Peak)) {
        // Stress can keep a rest going.
        return ticks * rateAt(Rest);
    }
    // Stress only cuts the fastest part out of a cycle, so an unhurt player gets the most.
    const double buildUp = ticksFor(def.buildUpTime);
    const double peak = ticksFor(def.peakTime);
    const double cycle = buildUp + peak + ticksFor(def.restTime);
    const auto fastest = [&](double count) {
        const double atPeak = std::min(count, peak);
        const double rising = std::min(count - atPeak, buildUp);
        return atPeak * rateAt(Peak) +
               rising * (rateAt(BuildUp, buildUp - 1) + rateAt(BuildUp, buildUp - rising)) / 2 +
               (count - atPeak - rising) * rateAt(Rest);
    };
    const double cycles = std::floor(ticks / cycle);
    return cycles * fastest(cycle) + fastest(ticks - cycles * cycle);
}

} // namespace playbench::forecast
