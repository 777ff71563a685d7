#include "editor/export/export.h"

#include "editor/cli/command.h"
#include "editor/project/store/change_poll.h"
#include "editor/story/story_check.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <csignal>
#include <iostream>
#include <thread>

namespace playbench::editor::cli {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

class Export final : public Command {
public:
    std::string name() const override { return "export"; }
    std::string help() const override { return "Validate a project, then write its bundle"; }

    std::vector<Argument> arguments() override {
        return {
            {"PROJECT", "The project's folder", &project_, true},
            {"-o,--output", "The bundle to write; on failure it stays as it is", &file_, true},
            {"--watch", "Export again after each change to the project, until Ctrl+C", &watches_}};
    }

    int run(const Output& output) const override {
        if (watches_) {
            return watch(output);
        }
        auto analysis = analyse(project_);
        return analysis ? exportOnce(output, *analysis) : output.fail(analysis.error());
    }

private:
    int exportOnce(const Output& output, Analysis& analysis) const {
        story::addStoryCheck(analysis);
        const auto summary = exportBundle(analysis, file_);
        if (!summary) {
            return output.fail(
                {summary.error().message + " Nothing was exported.", summary.error().fault},
                analysis.diagnostics());
        }
        return output.report(analysis.diagnostics(),
                             "Exported " + countOf(summary->records, "record") + " to " + file_ +
                                 ".",
                             {{"bundle", file_},
                              {"content_hash", summary->contentHash},
                              {"records", summary->records},
                              {"bytes", summary->bytes}},
                             0);
    }

    int watch(const Output& output) const {
        if (output.format() != "text") {
            return output.fail(
                {"--watch reports again and again, so it cannot print one JSON value.",
                 Fault::Usage});
        }
        ChangePoll poll(project_, file_);
        auto project = *poll.next();
        if (!project) {
            return output.fail(project.error());
        }
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int /*signal*/) { isInterrupted = 1; });
        }
        for (std::optional change = std::move(project); isInterrupted == 0; change = poll.next()) {
            if (change && *change) {
                Analysis analysis(std::move(**change));
                exportOnce(output, analysis);
            } else if (change) {
                output.fail(change->error());
            }
            std::cout.flush();
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
        }
        return 0;
    }

    std::string project_;
    std::string file_;
    bool watches_ = false;
};

} // namespace

std::unique_ptr<Command> exportCommand() {
    return std::make_unique<Export>();
}

} // namespace playbench::editor::cli
