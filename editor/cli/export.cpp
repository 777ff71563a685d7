#include "editor/export/export.h"

#include "editor/cli/command.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Export final : public Command {
public:
    std::string name() const override { return "export"; }
    std::string help() const override { return "Validate a project, then write its bundle"; }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"-o,--output", "The bundle to write; on failure it stays as it is", &file_, true}};
    }

    int run(const Output& output) const override {
        const auto analysis = analyse(project_);
        if (!analysis) {
            return output.fail(analysis.error());
        }
        const auto summary = exportBundle(*analysis, file_);
        if (!summary) {
            return output.fail(
                {summary.error().message + " Nothing was exported.", summary.error().fault},
                analysis->diagnostics());
        }
        return output.report(analysis->diagnostics(),
                             "Exported " + countOf(summary->records, "record") + " to " + file_ +
                                 ".",
                             {{"bundle", file_},
                              {"content_hash", summary->contentHash},
                              {"records", summary->records},
                              {"bytes", summary->bytes}},
                             0);
    }

private:
    std::string project_;
    std::string file_;
};

} // namespace

std::unique_ptr<Command> exportCommand() {
    return std::make_unique<Export>();
}

} // namespace playbench::editor::cli
