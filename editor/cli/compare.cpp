#include "editor/balance/comparison.h"
#include "editor/balance/results_file.h"
#include "editor/cli/batch_options.h"
#include "editor/export/playable.h"
#include "editor/export/versions.h"
#include "runtime/base/wording.h"

namespace playbench::editor::cli {

namespace {

class Compare final : public Command {
public:
    std::string name() const override { return "compare"; }
    std::string help() const override {
        return "Play the same seeds on two versions, and say what differs beyond noise";
    }
    std::vector<Argument> arguments() override {
        return options_.after(
            {{"OLD", "A project, a bundle or git:REV", &older_, true},
             {"NEW", "The same", &newer_, true},
             {"--max-change",
              "Exit with 1 if an outcome moves by more, such as win_rate=0.05; may be repeated",
              &bounds_}});
    }

    int run(const Output& output) const override {
        std::vector<MetricValue> bounds;
        for (const std::string& text : bounds_) {
            const auto bound = readMetricValue(text);
            if (!bound) {
                return output.fail(bound.error());
            }
            bounds.push_back(*bound);
        }
        const auto versions = loadVersions(older_, newer_);
        if (!versions) {
            return output.fail(versions.error());
        }
        std::vector<content::ContentPtr> contents;
        for (const auto& [name, project] :
             {std::pair{older_, versions->first}, {newer_, versions->second}}) {
            const Analysis analysis(project);
            const auto all = playableContent(analysis);
            if (!all) {
                return output.fail({name + ": " + all.error().message}, analysis.diagnostics());
            }
            contents.push_back(*all);
        }
        const auto batch = options_.batchFor(*contents.back());
        const auto both = batch ? playBoth(contents, *batch) : batch.error();
        return both ? report(output, both->first, both->second, bounds) : output.fail(both.error());
    }

private:
    static Result<std::pair<Results, Results>>
    playBoth(const std::vector<content::ContentPtr>& contents, const Batch& batch) {
        RunCounter counter(2 * batch.seeds().size());
        auto older = playBatch(contents.front(), batch, counter.watch());
        auto newer = older ? playBatch(contents.back(), batch, counter.watch()) : older.error();
        if (!newer) {
            return newer.error();
        }
        return std::pair(std::move(*older), std::move(*newer));
    }

    /// Adds the outcome to the lists that it belongs in, and returns a line about it or nothing.
    static std::string judge(const Change& change, double bound, Json& json) {
        const Metric& metric = *change.metric;
        const Estimate& moved = change.difference;
        const double most = bound + 1e-12;
        const bool isExceeded = std::fabs(moved.value) > most;
        const bool isCertain = isExceeded ? change.verdict != Change::Verdict::Noise &&
                                                (moved.low > most || moved.high < -most)
                                          : moved.liesWithin(-most, most);
        if (isExceeded) {
            json["exceeded"].push_back(metric.name);
        }
        if (!isCertain) {
            json["undecided"].push_back(metric.name);
        }
        if (isCertain && !isExceeded) {
            return {};
        }
        return "\n" + std::string(metric.title) + " has moved by " +
               (isExceeded ? "more than " : "no more than ") + metric.text(bound) +
               (isCertain ? "." : " on these seeds, but it takes more runs to be sure of that.");
    }

    static int report(const Output& output, const Results& older, const Results& newer,
                      const std::vector<MetricValue>& bounds) {
        const Comparison comparison = compareRuns(older, newer);
        std::string text;
        for (const std::vector<std::string>& row : rowsOf(comparison)) {
            text += QString::asprintf("%-15s %8s %8s  %-30s %s\n", row[0].c_str(), row[1].c_str(),
                                      row[2].c_str(), row[3].c_str(), row[4].c_str())
                        .toStdString();
        }
        text += "The " + std::string(newer.batch.skill.name) + " bot. " + conclusionOf(comparison);
        Json json = {{"bot", newer.batch.skill.name},
                     {"runs", comparison.pairs},
                     {"old_content_hash", older.contentHash},
                     {"new_content_hash", newer.contentHash},
                     {"exceeded", Json::array()},
                     {"undecided", Json::array()}};
        for (const auto& [metric, before, after, difference, verdict, differing] :
             comparison.changes) {
            json["metrics"][std::string(metric->name)] = {{"old", before},
                                                          {"new", after},
                                                          {"difference", jsonOf(difference)},
                                                          {"verdict", nameOf(verdict)}};
        }
        for (const MetricValue& bound : bounds) {
            text += judge(*std::ranges::find(comparison.changes, bound.metric, &Change::metric),
                          bound.value, json);
        }
        return output.report({}, text, json, json["exceeded"].empty() ? 0 : 1);
    }

    std::string older_;
    std::string newer_;
    std::vector<std::string> bounds_;
    BatchOptions options_{100};
};

} // namespace

std::unique_ptr<Command> compareCommand() {
    return std::make_unique<Compare>();
}

} // namespace playbench::editor::cli
