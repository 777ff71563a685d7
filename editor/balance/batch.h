#pragma once

#include "runtime/bots/bot_run.h"
#include "runtime/content/assets.h"

#include <filesystem>
#include <functional>

namespace playbench::editor {

constexpr int mostRuns = 1'000'000;
/// The waves of all runs together, over all shards. Each has figures of its own in the results.
constexpr std::int64_t mostWavesInABatch = 50'000'000;

/// One of the parts into which a batch's seeds are dealt, in turn.
struct Shard {
    /// From 1.
    int index = 1;
    int count = 1;
};

struct Batch {
    /// Its seed is the first run's; each further run adds one.
    sim::RunSetup setup;
    bots::Skill skill = bots::skills().front();
    int runs = 1;
    /// An hour of play.
    int maxTicks = 216'000;
    /// 0 uses every core. The results do not depend on it.
    int jobs = 0;
    Shard shard = {};
    /// Unless it is empty, each run is written there as seed_N.pbrec, with these assets.
    std::filesystem::path recordings = {};
    content::AssetReader assets = content::noAssets();

    /// Those of its shard.
    std::vector<std::uint64_t> seeds() const;
};

/// A batch and what came of it.
struct Results {
    std::string project;
    std::string contentHash;
    int simulationVersion = sim::version;
    Batch batch;
    /// In the order of the seeds.
    std::vector<bots::RunResult> runs = {};
};

/// With no runs yet.
Results resultsFor(const content::Content& all, const Batch& batch);

/// Whoever follows long work from another thread.
struct Watch {
    /// On any thread, but never on two at once, and in no set order.
    std::function<void(const bots::RunResult&)> onRun = {};
    /// Once this is set, the work soon fails.
    const std::atomic_bool* isCancelled = nullptr;
};

/// Of several runs that fail, it names the one with the first seed. A batch is refused as soon
/// as its first runs show that it would pass `mostWavesInABatch`.
Result<Results> playBatch(const content::ContentPtr& content, const Batch& batch,
                          const Watch& watch = {});

} // namespace playbench::editor
