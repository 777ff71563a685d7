#include "editor/cli/command.h"
#include "editor/cli/sarif.h"
#include "editor/project/store/storage.h"
#include "editor/story/story_check.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace playbench::editor::cli {
namespace {

class Validate final : public Command {
public:
    std::string name() const override { return "validate"; }
    std::string help() const override { return "Run every check on a project"; }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"--strict", "Fail on warnings too", &strict_}};
    }

    std::vector<std::string> formats() const override { return {"text", "json", "sarif"}; }

    int run(const Output& output) const override {
        // Never freed, because that would add a fifth to the time for a large project.
        static Result<Analysis>& analysis = *new Result<Analysis>(analyse(project_));
        if (!analysis) {
            return output.fail(analysis.error());
        }
        story::addStoryCheck(*analysis);
        const std::size_t unproven =
            std::ranges::count(analysis->diagnostics(), story::notProvenCode, &Diagnostic::code);
        const std::size_t records = analysis->project().recordCount();
        const std::size_t errors = analysis->count(Severity::Error);
        const std::size_t warnings = analysis->count(Severity::Warning);
        const int status = errors != 0 || (strict_ && warnings != 0) ? 1 : 0;
        if (output.format() == "sarif") {
            const Sarif sarif = sarifOf(analysis->diagnostics(), projectFolder(project_));
            output.succeed({}, sarif.log);
            if (!sarif.omission.empty()) {
                std::cerr << "playbench: " << sarif.omission << '\n';
            }
            return status;
        }
        const Json summary = {{"records", records},
                              {"errors", errors},
                              {"warnings", warnings},
                              {"not_proven", unproven},
                              {"advice", analysis->count(Severity::Advice)}};
        return output.report(
            analysis->diagnostics(),
            "Checked " + countOf(records, "record") + ": " + countOf(errors, "error") + ", " +
                countOf(warnings, "warning") +
                (unproven == 0 ? "." : ", " + std::to_string(unproven) + " not proven."),
            {{"summary", summary}}, status);
    }

private:
    std::string project_;
    bool strict_ = false;
};

} // namespace

std::unique_ptr<Command> validateCommand() {
    return std::make_unique<Validate>();
}

} // namespace playbench::editor::cli
