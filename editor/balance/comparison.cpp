#include "editor/balance/comparison.h"

#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

Change
changeOf(const Metric& metric,
         const std::vector<std::pair<const bots::RunResult*, const bots::RunResult*>>& pairs) {
    std::vector<double> before;
    std::vector<double> after;
    std::vector<double> differences;
    for (const auto& [older, newer] : pairs) {
        before.push_back(metric.of(*older));
        after.push_back(metric.of(*newer));
        differences.push_back(after.back() - before.back());
    }
    Change change{&metric, meanOf(before).value, meanOf(after).value,
                  metric.isRate ? changeOfRate(std::ranges::count(differences, 1.0),
                                               std::ranges::count(differences, -1.0), pairs.size())
                                : meanOf(differences)};
    change.differing = differences.size() - std::ranges::count(differences, 0.0);
    if (change.differing > 0) {
        using enum Change::Verdict;
        const bool couldBeLuck = change.differing < fewestToTell || change.difference.covers(0);
        change.verdict = couldBeLuck ? Noise : (change.difference.value > 0 ? Higher : Lower);
    }
    return change;
}

} // namespace

Comparison compareRuns(const Results& older, const Results& newer) {
    std::map<std::uint64_t, const bots::RunResult*> bySeed;
    for (const bots::RunResult& run : older.runs) {
        bySeed[run.seed] = &run;
    }
    std::vector<std::pair<const bots::RunResult*, const bots::RunResult*>> pairs;
    for (const bots::RunResult& run : newer.runs) {
        if (const auto partner = bySeed.find(run.seed); partner != bySeed.end()) {
            pairs.emplace_back(partner->second, &run);
        }
    }
    Comparison comparison{pairs.size(), {}};
    for (const Metric& metric : metrics()) {
        comparison.changes.push_back(changeOf(metric, pairs));
    }
    return comparison;
}

const char* nameOf(Change::Verdict verdict) {
    return std::array{"same", "noise", "higher", "lower"}.at(static_cast<std::size_t>(verdict));
}

std::string conclusionOf(const Comparison& comparison) {
    std::vector<std::string> moved;
    bool isSame = true;
    for (const Change& change : comparison.changes) {
        isSame = isSame && change.verdict == Change::Verdict::Same;
        if (change.verdict == Change::Verdict::Higher || change.verdict == Change::Verdict::Lower) {
            moved.push_back(lowerCase(change.metric->title) + " " + nameOf(change.verdict));
        }
    }
    const std::string seeds = " on " + countOf(comparison.pairs, "seed");
    if (moved.empty()) {
        return isSame ? "No difference" + seeds + "."
                      : "Every difference" + seeds + " could be noise." +
                            (comparison.pairs < fewestToTell ? " So few cannot tell." : "");
    }
    return "Beyond noise" + seeds + ": " + listOf(moved, "and") + ".";
}

std::vector<std::vector<std::string>> rowsOf(const Comparison& comparison) {
    std::vector<std::vector<std::string>> rows = {
        {"Outcome", "Old", "New", "Change (95% interval)", "Verdict"}};
    for (const auto& [metric, before, after, difference, verdict, differing] : comparison.changes) {
        if (metric->isRate || before != 0 || after != 0) {
            rows.push_back({std::string(metric->title), metric->text(before), metric->text(after),
                            (difference.value > 0 ? "+" : "") + metric->text(difference),
                            nameOf(verdict)});
        }
    }
    return rows;
}

} // namespace playbench::editor
