#pragma once

#include "runtime/forecast/bounty.h"
#include "runtime/forecast/waves.h"

namespace playbench::forecast {

/// Fills in the figures for a wave in which nothing dies. `summoners` is the sum of its bounties,
/// and the wave must have been substituted in the rehearsal.
void forecastCrowding(Rehearsal& rehearsal, const content::WaveDef& wave, int number,
                      const Bounty& summoners, WaveForecast& result);

} // namespace playbench::forecast
