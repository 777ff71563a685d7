#include "editor/balance/report/report.h"

#include "editor/balance/report/run_charts.h"
#include "editor/balance/results_file.h"
#include "editor/cli/command.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace playbench::editor::cli {

namespace {

class Report final : public Command {
public:
    std::string name() const override { return "report"; }
    std::string help() const override {
        return "Join results of 'simulate --format json' into a page or a sheet";
    }
    std::vector<Argument> arguments() override {
        return {{"FILE", "Results, or all shards of them", &files_, true},
                {"-o,--output", "The report to write: .html, .csv or .json", &report_}};
    }

    int run(const Output& output) const override {
        const auto all = readResults(files_);
        if (const Status written =
                !all ? all.error() : (report_.empty() ? Done{} : writeReport(report_, *all));
            !written) {
            return output.fail(written.error());
        }
        if (output.format() == "json") {
            writeResults(std::cout, *all);
            return 0;
        }
        std::string text;
        for (const Results& results : *all) {
            const Metric& wins = metrics().front();
            text += labelOf(results.batch) + ": won " + wins.text(wins.over(results.runs)) +
                    " of " + countOf(results.runs.size(), "run") + ".\n";
        }
        return output.succeed(text + (report_.empty()
                                          ? "Add -o report.html or -o runs.csv for all figures."
                                          : "Wrote " + report_ + "."),
                              {});
    }

private:
    std::vector<std::string> files_;
    std::string report_;
};

} // namespace

std::unique_ptr<Command> reportCommand() {
    return std::make_unique<Report>();
}

} // namespace playbench::editor::cli
