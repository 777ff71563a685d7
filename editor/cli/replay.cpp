#include "editor/cli/command.h"
#include "editor/export/playable.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"
#include "runtime/save/recording_file.h"
#include "runtime/sim/api/snapshot.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {

namespace {

using replay::Playthrough;

Result<Playthrough> played(replay::Recording recording) {
    return Playthrough::open(std::move(recording), Playthrough::Memory::RecordingOnly);
}

class Replay final : public Command {
public:
    std::string name() const override { return "replay"; }
    std::string help() const override {
        return "Play a recording again, and check that it goes the same way";
    }

    std::vector<Argument> arguments() override {
        return {{"FILE", "A recording", &file_, true},
                {"--content", "Start from this project's content, and not from the recording's",
                 &project_}};
    }

    int run(const Output& output) const override {
        const auto file = save::readRecording(file_);
        const auto own = file ? played(file->recording) : file.error();
        if (!own) {
            const Error& error = own.error();
            const std::string message =
                file ? file_ + " is damaged: " + error.message : error.message;
            return error.fault == Fault::Io
                       ? output.fail(error)
                       : output.report({}, message,
                                       {{"result", save::isOfAnotherFormat(file_) ? "other_version"
                                                                                  : "damaged"},
                                        {"error", message}},
                                       1);
        }
        if (own->divergence() || project_.empty()) {
            return report(output, *own, {});
        }
        const auto analysis = analyse(project_);
        const auto records = analysis ? playableRecords(*analysis) : analysis.error();
        if (!records) {
            return output.fail(records.error(),
                               analysis ? analysis->diagnostics() : std::vector<Diagnostic>());
        }
        std::vector<std::string> changed;
        for (const content::ResolvedRecord& record :
             (*content::Content::load(file->recording.content))->changesTo(*records)) {
            changed.push_back(record.type + "/" + record.id);
        }
        replay::Recording recording = file->recording;
        recording.content = *records;
        const auto other = played(std::move(recording));
        if (!other) {
            return output.report(
                {}, "The changed content cannot start this run. " + other.error().message,
                {{"result", "changed_content"},
                 {"changed", changed},
                 {"error", other.error().message}},
                1);
        }
        return report(output, *other, changed);
    }

private:
    static int report(const Output& output, const Playthrough& run,
                      const std::vector<std::string>& changed) {
        constexpr std::size_t mostNamed = 8;
        const replay::Recording& recording = run.recording();
        const std::string hash = hashText(sim::stateHash(run.simulation()));
        Json json = {{"result", "same"},
                     {"ticks", run.simulation().tick()},
                     {"state_hash", hash},
                     {"changed", changed},
                     {"engine_version", recording.engineVersion},
                     {"simulation_version", recording.simulationVersion}};
        std::vector<std::string> named(
            changed.begin(),
            changed.begin() + static_cast<std::ptrdiff_t>(std::min(changed.size(), mostNamed)));
        if (changed.size() > mostNamed) {
            named.push_back(std::to_string(changed.size() - mostNamed) + " more");
        }
        const std::string changes =
            changed.empty() ? "" : " The content has changed in " + listOf(named, "and") + ".";
        const auto& divergence = run.divergence();
        if (!divergence) {
            return output.report({},
                                 "The replay matches: " + countOf(run.simulation().tick(), "tick") +
                                     ", state hash " + hash + "." + changes,
                                 json, 0);
        }
        const bool isTampered = std::ranges::count(divergence->parts, "commands") != 0;
        const bool isOfAnotherVersion = recording.simulationVersion != sim::version ||
                                        recording.engineVersion != PLAYBENCH_VERSION;
        json["result"] =
            isTampered ? "damaged"
                       : (!changed.empty() ? "changed_content"
                                           : (isOfAnotherVersion ? "other_version" : "diverged"));
        json["divergence"] = {{"tick", divergence->tick}, {"parts", divergence->parts}};
        return output.report(
            {},
            save::describeDivergence(recording, *divergence) +
                (isTampered ? " The file is damaged: its commands are not those that were played."
                            : changes),
            json, 1);
    }

    std::string file_;
    std::string project_;
};

} // namespace

std::unique_ptr<Command> replayCommand() {
    return std::make_unique<Replay>();
}

} // namespace playbench::editor::cli
