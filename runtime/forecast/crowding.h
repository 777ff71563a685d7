#pragma once

#include "runtime/forecast/waves.h"

namespace playbench::forecast {

/// Fills in the figures for a wave in which nothing dies. `totals` is for all of its enemies
/// and triggers, and tells whether minions come.
void forecastCrowding(sim::Sandbox& sandbox, const content::WaveDef& wave, int number,
                      const sim::KillTotals& totals, WaveForecast& result);

} // namespace playbench::forecast
