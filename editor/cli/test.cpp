#include "editor/cli/command.h"
#include "editor/project/parallel.h"
#include "editor/testing/scenario.h"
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
            return output.fail(suite.error(),
                               analysis ? analysis->diagnostics() : std::vector<Diagnostic>());
        }
        std::vector<ScenarioResult> results(suite->scenarios.size());
        forEachIndexInParallel(
            results.size(),
            [&](std::size_t index) {
                results[index] = runScenario(suite->content, suite->scenarios[index]);
            },
            1);
        const Error none{"The project has no scenarios, so nothing was tested."};
        if (const Status written = write(
                analysis->project(),
                results.empty()
                    ? std::vector{ScenarioResult{"none", "The project has scenarios", none.message}}
                    : results);
            !written) {
            return output.fail(written.error());
        }
        return results.empty() ? output.fail(none) : report(output, results);
    }

private:
    Status write(const Project& project, const std::vector<ScenarioResult>& results) const {
        for (const ScenarioResult& result : results) {
            if (result.recording && !folder_.empty()) {
                if (Status written = save::writeRecording(
                        std::filesystem::path(folder_) /
                            (result.id + std::string(save::recordingExtension)),
                        *result.recording, project.assets());
                    !written) {
                    return written;
                }
            }
        }
        return junit_.empty() ? Done{}
                              : writeFileAtomically(junit_, junitOf(project.name(), results));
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
