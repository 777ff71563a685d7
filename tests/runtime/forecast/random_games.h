#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/api/questions/sandbox.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/run.h"

namespace playbench::tests {

/// Seeded choices for making up content.
class ContentDice {
public:
    explicit ContentDice(int seed) : random_(RandomStream::derive(seed, "content")) {}

    int from(int least, int most) { return least + random_.below(most - least + 1); }
    bool chance(double share) { return random_.chance(share); }
    Json oneOf(const std::vector<Json>& choices) {
        return choices[random_.below(static_cast<int>(choices.size()))];
    }

private:
    RandomStream random_;
};

/// A hero with no weapon in the middle of an empty field, with `records` merged in by "TYPE/ID".
/// The mode is "main", and no wave is announced.
Project smallGame(const Json& records);

/// An enemy that stands still, does no harm and gives nothing.
Json strawEnemy(const Json& changes = Json::object());

sim::Sandbox sandboxOf(const content::ContentPtr& all);

/// A real run of the hero, who cannot be hurt.
sim::Simulation heroRun(const content::ContentPtr& all, int seed = 1, int wave = 1);

/// Wounds and then kills every enemy, and whatever comes of that, between two ticks.
void slayEverything(sim::World& world);

/// The mean of some plays, to compare a forecast with.
class PlayedMean {
public:
    void add(double value) { values_.push_back(value); }
    /// Empty if the forecast is within four standard errors and `slack` as a share.
    std::string disagreementWith(double forecast, double slack = 0) const;

private:
    std::vector<double> values_;
};

} // namespace playbench::tests
