#include "runtime/sim/api/director.h"

#include "runtime/base/ticks.h"

#include <algorithm>

namespace playbench::sim {

void DirectorState::advance(const content::DirectorDef& def) {
    const DirectorPhase former = phase;
    ++elapsed;
    if (phase == DirectorPhase::Rest) {
        phase = elapsed >= ticksFor(def.restTime) && stress < def.stressLimit / 2
                    ? DirectorPhase::BuildUp
                    : phase;
    } else if (stress >= def.stressLimit ||
               (phase == DirectorPhase::Peak && elapsed >= ticksFor(def.peakTime))) {
        phase = DirectorPhase::Rest;
    } else if (phase == DirectorPhase::BuildUp && elapsed >= ticksFor(def.buildUpTime)) {
        phase = DirectorPhase::Peak;
    }
    elapsed = phase == former ? elapsed : 0;
    stress = std::max(0.0, stress - def.stressDecay / ticksPerSecond);
}

double DirectorState::rate(const content::DirectorDef& def, double healthShare) const {
    double height = phase == DirectorPhase::Peak ? 1 : 0;
    if (phase == DirectorPhase::BuildUp) {
        height = std::min(1.0, static_cast<double>(elapsed) / ticksFor(def.buildUpTime));
    }
    return (def.restRate + (def.peakRate - def.restRate) * height) *
           (def.lowHealthRate + (1 - def.lowHealthRate) * healthShare);
}

} // namespace playbench::sim
