#include "editor/cli/command.h"
#include "editor/project/parallel.h"
#include "editor/testing/junit.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"
#include "runtime/save/recording_file.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {

namespace {

class Test final : public Command {
public:
    std::string name() const override { return "test"; }
    std::string help() const override { return "Run the project's scenarios"; }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"--junit", "Also write the results to this JUnit XML file", &junit_},
                {"--record", "Write a recording of each failure into this folder", &folder_}};
    }

    int run(const Output& output) const override {
        const auto analysis = analyse(project_);
        const auto suite = analysis ? suiteOf(*analysis) : analysis.error();
        if (!suite) {
            const auto diagnostics = analysis ? analysis->diagnostics() : std::vector<Diagnostic>();
            return failUntested(output, analysis ? analysis->project().name() : project_,
                                {"project", "The project can be played", suite.error().message},
                                suite.error().fault, diagnostics);
        }
        if (suite->scenarios.empty()) {
            return failUntested(output, analysis->project().name(),
                                {"none", "The project has scenarios",
                                 "The project has no scenarios, so nothing was tested."},
                                Fault::Content, {});
        }
        std::vector<ScenarioResult> results(suite->scenarios.size());
        forEachIndexInParallel(
            results.size(),
            [&](std::size_t index) {
                results[index] = runScenario(suite->content, suite->scenarios[index]);
            },
            1);
        const Status written = write(analysis->project(), results);
        return written ? report(output, results) : output.fail(written.error());
    }

private:
    /// Without a file of results, a pipeline would show none, or those of an earlier run.
    int failUntested(const Output& output, const std::string& name, const ScenarioResult& reason,
                     Fault fault, const std::vector<Diagnostic>& diagnostics) const {
        constexpr std::size_t mostBytes = 20'000;
        std::string errors;
        for (const Diagnostic& one : diagnostics) {
            if (one.severity == Severity::Error && errors.size() < mostBytes) {
                errors.append(editor::describe(one)).append("\n");
                errors += errors.size() < mostBytes ? "" : "'playbench validate' lists them all.";
            }
        }
        const Status written = writeJunit(name, {{reason, errors}});
        return output.fail(written ? Error{reason.failure, fault} : written.error(), diagnostics);
    }

    Status write(const Project& project, const std::vector<ScenarioResult>& results) const {
        std::vector<JunitCase> cases;
        cases.reserve(results.size());
        for (const ScenarioResult& result : results) {
            std::string details = "Scenario: " + RecordKey{"scenarios", result.id}.file();
            if (result.recording && !folder_.empty()) {
                const std::filesystem::path file =
                    std::filesystem::path(folder_) /
                    (result.id + std::string(save::recordingExtension));
                if (Status written =
                        save::writeRecording(file, *result.recording, project.assets());
                    !written) {
                    return written;
                }
                details += "\nRecording: " + file.string();
            }
            cases.push_back({result, details});
        }
        return writeJunit(project.name(), cases);
    }

    Status writeJunit(const std::string& name, const std::vector<JunitCase>& cases) const {
        return junit_.empty() ? Done{} : writeFileAtomically(junit_, junitOf(name, cases));
    }

    static int report(const Output& output, const std::vector<ScenarioResult>& results) {
        std::string text;
        Json list = Json::array();
        std::size_t failed = 0;
        for (const ScenarioResult& result : results) {
            const bool passed = result.failure.empty();
            failed += passed ? 0 : 1;
            text += (passed ? "pass  " : "FAIL  ") + result.id +
                    (passed ? "" : ": " + result.failure) + "\n";
            list.push_back({{"id", result.id},
                            {"name", result.name},
                            {"passed", passed},
                            {"tick", result.tick},
                            {"failure", passed ? Json() : Json(result.failure)}});
        }
        return output.report(
            {},
            text + std::to_string(results.size() - failed) + " of " +
                countOf(results.size(), "scenario") + " passed.",
            {{"scenarios", list},
             {"summary", {{"passed", results.size() - failed}, {"failed", failed}}}},
            failed == 0 ? 0 : 1);
    }

    std::string project_;
    std::string junit_;
    std::string folder_;
};

} // namespace

std::unique_ptr<Command> testCommand() {
    return std::make_unique<Test>();
}

} // namespace playbench::editor::cli
