#pragma once

#include "runtime/base/random.h"
#include "runtime/base/walk.h"

namespace playbench::sim {

/// A stream for each system, so that a change to one does not move the others' luck.
struct RandomStreams {
    RandomStream waves;
    RandomStream elites;
    RandomStream variation;
    RandomStream hazards;
    RandomStream weapons;
    RandomStream criticals;
    RandomStream drops;
    RandomStream offers;
    RandomStream scripts;
    RandomStream shop;
    PLAYBENCH_STATE(waves, elites, variation, hazards, weapons, criticals, drops, offers, scripts,
                    shop)
};

inline RandomStreams streamsFor(std::uint64_t seed) {
    const auto stream = [&](std::string_view name) { return RandomStream::derive(seed, name); };
    return {stream("waves"),   stream("elites"),    stream("variation"), stream("hazards"),
            stream("weapons"), stream("criticals"), stream("drops"),     stream("offers"),
            stream("scripts"), stream("shop")};
}

} // namespace playbench::sim
