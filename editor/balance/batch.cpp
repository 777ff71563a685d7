#include "editor/balance/batch.h"

#include "runtime/save/recording_file.h"

#include <QThread>
#include <QThreadPool>
#include <QtConcurrentMap>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace playbench::editor {

namespace {

Result<bots::RunResult> playOne(const content::ContentPtr& content, const sim::RunSetup& setup,
                                const Batch& batch) {
    replay::Recording recording;
    auto result = bots::playRun(content, setup, batch.skill, batch.maxTicks,
                                batch.recordings.empty() ? nullptr : &recording);
    const std::string name =
        "seed_" + std::to_string(setup.seed) + std::string(save::recordingExtension);
    const Status written =
        result && !batch.recordings.empty()
            ? save::writeRecording(batch.recordings / name, recording, batch.assets)
            : Done{};
    return written ? result : written.error();
}

} // namespace

Result<std::vector<bots::RunResult>> playBatch(const content::ContentPtr& content,
                                               const Batch& batch,
                                               const std::function<void(int)>& onProgress) {
    if (const auto trial = sim::Simulation::start(content, batch.setup); !trial) {
        return trial.error();
    }
    std::vector<bots::RunResult> runs(batch.runs);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        runs[index].seed = batch.setup.seed + index;
    }
    QThreadPool pool;
    pool.setMaxThreadCount(batch.jobs > 0 ? batch.jobs : QThread::idealThreadCount());
    std::mutex mutex;
    std::optional<Error> failure;
    int finished = 0;
    // blockingMap would work on this thread too, which is one job more than was asked for.
    QtConcurrent::map(&pool, runs, [&](bots::RunResult& run) {
        sim::RunSetup setup = batch.setup;
        setup.seed = run.seed;
        const auto result = playOne(content, setup, batch);
        const std::scoped_lock lock(mutex);
        if (result) {
            run = *result;
        } else {
            failure = result.error();
        }
        if (onProgress) {
            onProgress(++finished);
        }
    }).waitForFinished();
    if (failure) {
        return *failure;
    }
    return runs;
}

Rate rateOf(std::size_t hits, std::size_t trials) {
    if (trials == 0) {
        return {};
    }
    constexpr double z = 1.959963984540054;
    const auto count = static_cast<double>(trials);
    const double share = static_cast<double>(hits) / count;
    const double pull = z * z / count;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = z * std::sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull);
    return {share, hits == 0 ? 0 : centre - reach, hits == trials ? 1 : centre + reach};
}

} // namespace playbench::editor
