#include "editor/balance/batch.h"

#include "runtime/base/hash.h"
#include "runtime/base/wording.h"
#include "runtime/save/recording_file.h"

#include <QThreadPool>

#include <mutex>

namespace playbench::editor {

namespace {

Result<bots::RunResult> playOne(const content::ContentPtr& content, std::uint64_t seed,
                                const Batch& batch, const Watch& watch) {
    sim::RunSetup setup = batch.setup;
    setup.seed = seed;
    replay::Recording recording;
    auto result = bots::playRun(content, setup, batch.skill, batch.maxTicks,
                                batch.recordings.empty() ? nullptr : &recording, watch.isCancelled);
    if (watch.isCancelled != nullptr && *watch.isCancelled) {
        return Error{"It was cancelled."};
    }
    const std::string name = "seed_" + std::to_string(seed) + std::string(save::recordingExtension);
    const Status written =
        recording.content.empty()
            ? Done{}
            : save::writeRecording(batch.recordings / name, recording, batch.assets);
    return written ? result : written.error();
}

/// Follows the finished runs in the order of their seeds, so that the number of jobs plays no part.
class WaveMeter {
public:
    explicit WaveMeter(const Batch& batch)
        : runs_(batch.runs), sample_(std::min<std::size_t>(16, batch.seeds().size())) {}

    Status check(const std::vector<bots::RunResult>& runs) {
        while (counted_ < runs.size() && runs[counted_].wave > 0) {
            waves_ += std::ssize(runs[counted_++].goldByWave);
            const double each = static_cast<double>(waves_) / static_cast<double>(counted_);
            if (counted_ >= sample_ && each * runs_ > mostWavesInABatch) {
                return Error{countOf(runs_, "run") + " of about " + formatNumber(std::round(each)) +
                                 " waves each would pass the limit of 50 million waves in a batch. "
                                 "Play at most about " +
                                 formatNumber(std::floor(mostWavesInABatch / each)) + " runs.",
                             Fault::Usage};
            }
        }
        return Done{};
    }

private:
    int runs_;
    std::size_t sample_;
    std::size_t counted_ = 0;
    std::int64_t waves_ = 0;
};

} // namespace

std::vector<std::uint64_t> Batch::seeds() const {
    std::vector<std::uint64_t> own;
    for (int run = shard.index - 1; run < runs; run += shard.count) {
        own.push_back(setup.seed + run);
    }
    return own;
}

Results resultsFor(const content::Content& all, const Batch& batch) {
    return {.project = all.project().name,
            .contentHash = hashText(content::hashOf(all.records())),
            .batch = batch};
}

Result<Results> playBatch(const content::ContentPtr& content, const Batch& batch,
                          const Watch& watch) {
    if (const auto trial = sim::Simulation::start(content, batch.setup); !trial) {
        return trial.error();
    }
    const std::vector<std::uint64_t> seeds = batch.seeds();
    Results results = resultsFor(*content, batch);
    WaveMeter meter(batch);
    std::mutex mutex;
    std::map<std::size_t, Error> failures;
    std::atomic_size_t next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < seeds.size(); index = next++) {
            auto result = playOne(content, seeds[index], batch, watch);
            const std::scoped_lock lock(mutex);
            if (result) {
                results.runs.resize(std::max(results.runs.size(), index + 1));
                results.runs[index] = std::move(*result);
            }
            if (const Status kept = result ? meter.check(results.runs) : result.error(); !kept) {
                failures.emplace(index, kept.error());
                next = seeds.size();
                return;
            }
            if (watch.onRun) {
                watch.onRun(results.runs[index]);
            }
        }
    };
    QThreadPool pool;
    pool.setMaxThreadCount(batch.jobs > 0 ? batch.jobs : QThread::idealThreadCount());
    for (int job = 0; job < pool.maxThreadCount(); ++job) {
        pool.start(work);
    }
    pool.waitForDone();
    if (!failures.empty()) {
        return failures.begin()->second;
    }
    return results;
}

} // namespace playbench::editor
