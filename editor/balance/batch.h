#pragma once

#include "runtime/bots/bot_run.h"
#include "runtime/content/assets.h"

#include <filesystem>
#include <functional>

namespace playbench::editor {

struct Batch {
    /// Its seed is the first run's; each further run adds one.
    sim::RunSetup setup;
    bots::Skill skill = bots::skills().front();
    int runs = 1;
    /// An hour of play.
    int maxTicks = 216'000;
    /// 0 uses every core. The results do not depend on it.
    int jobs = 0;
    /// Unless it is empty, each run is written there as seed_N.pbrec, with these assets.
    std::filesystem::path recordings = {};
    content::AssetReader assets = content::noAssets();
};

/// In the order of the seeds. `onProgress` gets the number of finished runs, on any thread but
/// never on two at once.
Result<std::vector<bots::RunResult>> playBatch(const content::ContentPtr& content,
                                               const Batch& batch,
                                               const std::function<void(int)>& onProgress = {});

/// A share, with its 95% Wilson interval.
struct Rate {
    double value = 0;
    double low = 0;
    double high = 1;
};

Rate rateOf(std::size_t hits, std::size_t trials);

} // namespace playbench::editor
