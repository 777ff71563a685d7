#include "editor/balance/report/run_charts.h"

#include "editor/balance/results_file.h"
#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

using bots::RunResult;
using Runs = std::vector<RunResult>;

/// The runs of one batch that are shown.
struct RunGroup {
    std::string label;
    Runs runs;
};

Estimate exactly(double value) {
    return {value, value, value};
}

std::string shareText(std::size_t part, std::size_t whole) {
    return whole == 0 ? "–"
                      : formatNumber(std::round(100.0 * static_cast<double>(part) /
                                                static_cast<double>(whole))) +
                            "%";
}

Chart winChart(const std::vector<RunGroup>& groups, double width) {
    std::vector<Bar> bars;
    const auto add = [&](const std::string& label, std::size_t wins, std::size_t runs) {
        bars.push_back({label, rateOf(wins, runs), metrics().front().text(rateOf(wins, runs))});
    };
    for (const auto& [label, runs] : groups) {
        std::map<std::string, std::pair<std::size_t, std::size_t>> byCharacter;
        for (const RunResult& run : runs) {
            byCharacter[run.character].first += run.outcome == sim::Outcome::Victory ? 1 : 0;
            ++byCharacter[run.character].second;
        }
        add(label + ", " + countOf(runs.size(), "run"),
            std::ranges::count(runs, sim::Outcome::Victory, &RunResult::outcome), runs.size());
        for (const auto& [character, counts] : byCharacter) {
            if (byCharacter.size() > 1) {
                add("· " + character, counts.first, counts.second);
            }
        }
    }
    return barChart("Win rate by bot, with its 95% interval", bars, width);
}

/// `valuesOf` gives a group's value for each wave or floor from the first; NaN for none.
template <class Values>
Chart curveChart(Plot plot, const std::vector<RunGroup>& groups, double width, Values valuesOf) {
    for (const auto& [label, runs] : groups) {
        Series series{label, hueOfSeries(plot.series.size())};
        double stage = 0;
        for (const double value : valuesOf(runs)) {
            if (++stage; !std::isnan(value)) {
                series.points.push_back({stage, exactly(value),
                                         label + ", " + lowerCase(plot.across) + " " +
                                             formatNumber(stage) + ": " +
                                             (plot.isRate ? percent(value) : brief(value))});
            }
        }
        plot.series.push_back(std::move(series));
    }
    return plotChart(plot, width);
}

void addSurvival(std::vector<Chart>& charts, const std::vector<RunGroup>& groups, double width) {
    charts.push_back(curveChart({"Survival by wave", "Wave", {}, true}, groups, width,
                                [](const Runs& runs) { return survivalOf(runs); }));
    if (std::ranges::any_of(groups, [](const RunGroup& group) {
            return metrics()[2].over(group.runs).value > 0;
        })) {
        charts.push_back(
            curveChart({"Survival by floor", "Floor", {}, true}, groups, width,
                       [](const Runs& runs) { return survivalOf(runs, &RunResult::floor); }));
    }
}

Chart meanCurveChart(const std::string& title, std::vector<double> RunResult::* curve,
                     const std::vector<RunGroup>& groups, double width) {
    return curveChart({title, "Wave"}, groups, width, [&](const Runs& runs) {
        std::vector<double> sums;
        std::vector<double> counts;
        for (const RunResult& run : runs) {
            sums.resize(std::max(sums.size(), run.levelByWave.size()));
            counts.resize(sums.size());
            for (std::size_t wave = 0; wave < run.levelByWave.size(); ++wave) {
                sums[wave] += (run.*curve)[wave];
                counts[wave] += run.levelByWave[wave] > 0 ? 1 : 0;
            }
        }
        std::ranges::transform(sums, counts, sums.begin(), std::divides());
        return sums;
    });
}

Chart shareChart(const std::string& title, const std::map<std::string, double>& amounts,
                 double width) {
    constexpr std::size_t mostBars = 12;
    std::vector<std::pair<std::string, double>> sorted(amounts.begin(), amounts.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& one) { return one.second; });
    double total = 0;
    for (const auto& [name, amount] : sorted) {
        total += amount;
    }
    for (; sorted.size() > mostBars; sorted.pop_back()) {
        sorted[mostBars - 1] = {"All others", sorted[mostBars - 1].second + sorted.back().second};
    }
    std::vector<Bar> bars;
    for (const auto& [name, amount] : sorted) {
        if (amount > 0) {
            bars.push_back({name, exactly(amount / total), metrics().front().text(amount / total)});
        }
    }
    return barChart(title, bars, width);
}

/// Whether a value lies more than one and a half quartile ranges outside the quartiles.
auto outlierTest(const Runs& runs, int RunResult::* figure) {
    std::vector<double> values(runs.size());
    std::ranges::transform(runs, values.begin(), figure);
    std::ranges::sort(values);
    const double low = values.empty() ? 0 : values[values.size() / 4];
    const double high = values.empty() ? 0 : values[values.size() * 3 / 4];
    return [=](const RunResult& run) {
        return high > low && std::fabs(run.*figure - (low + high) / 2) > 2 * (high - low);
    };
}

Chart scatterChart(const RunGroup& group, int batch, double width) {
    constexpr std::size_t mostDots = 2000;
    Plot plot{"Kills in each run, outliers ringed: " + group.label,
              "Seconds",
              {{"timeout", Hue::Muted}, {"victory", Hue::Good}, {"defeat", Hue::Bad}},
              false,
              false};
    const auto isOddInLength = outlierTest(group.runs, &RunResult::ticks);
    const auto isOddInKills = outlierTest(group.runs, &RunResult::kills);
    std::size_t dots = 0;
    for (const RunResult& run : group.runs) {
        const bool isOutlier = isOddInLength(run) || isOddInKills(run);
        if (++dots <= mostDots || isOutlier) {
            plot.series[static_cast<std::size_t>(run.outcome)].points.push_back(
                {secondsFor(run.ticks), exactly(run.kills),
                 "Seed " + std::to_string(run.seed) + ", " + run.character + ": " +
                     nameOf(run.outcome) + " in wave " + std::to_string(run.wave) +
                     (run.killer.empty() ? "" : ", by " + run.killer),
                 RunKey{batch, run.seed}, isOutlier});
        }
    }
    std::erase_if(plot.series, [](const Series& series) { return series.points.empty(); });
    return plotChart(plot, width);
}

void addBreakdown(std::vector<Chart>& charts, const RunGroup& group, double width) {
    std::map<std::string, double> deaths;
    std::map<std::string, double> damage;
    for (const RunResult& run : group.runs) {
        deaths[run.killer.empty() ? "The mode's lose condition" : run.killer] +=
            run.outcome == sim::Outcome::Defeat ? 1 : 0;
        for (const auto& [name, amount] : run.damage) {
            damage[name] += amount;
        }
    }
    charts.push_back(shareChart("Causes of death: " + group.label, deaths, width));
    charts.push_back(shareChart("Damage by weapon or other source: " + group.label, damage, width));
}

Chart pickChart(const RunGroup& group, double width) {
    std::vector<std::vector<std::string>> rows = {
        {"Share of runs", "Offered", "then picked", "then won"}};
    for (const auto& [record, offered, picked, won] : pickRatesOf(group.runs)) {
        rows.push_back({record, shareText(offered, group.runs.size()), shareText(picked, offered),
                        shareText(won, picked)});
    }
    return tableChart("Upgrades and items: " + group.label, rows, width);
}

} // namespace

std::string labelOf(const Batch& batch) {
    const std::vector<std::string>& characters = batch.setup.characters;
    std::string label(batch.skill.name);
    label += characters.size() > 1 ? " ×" + std::to_string(characters.size()) : "";
    label += characters.empty() || characters.front().empty() ? "" : " as " + characters.front();
    label += batch.setup.mode.empty() ? "" : " in " + batch.setup.mode;
    for (const auto& [name, factor] : batch.skill.preferences) {
        label += " " + name + "=" + formatNumber(factor);
    }
    return label;
}

std::vector<double> survivalOf(const Runs& runs, int RunResult::* stage) {
    std::vector<double> shares(runs.empty() ? 0
                                            : (*std::ranges::max_element(runs, {}, stage)).*stage);
    for (const RunResult& run : runs) {
        if (run.outcome == sim::Outcome::Defeat && !shares.empty()) {
            ++shares[std::max(1, run.*stage) - 1];
        }
    }
    auto left = static_cast<double>(runs.size());
    for (double& share : shares) {
        left -= share;
        share = left / static_cast<double>(runs.size());
    }
    return shares;
}

std::vector<PickRates> pickRatesOf(const Runs& runs) {
    std::map<std::string, PickRates> byRecord;
    for (const RunResult& run : runs) {
        for (const auto& [record, times] : run.offered) {
            PickRates& rates = byRecord.try_emplace(record, PickRates{record}).first->second;
            ++rates.offered;
            rates.picked += run.picked.count(record);
            rates.won += run.outcome == sim::Outcome::Victory ? run.picked.count(record) : 0;
        }
    }
    std::vector<PickRates> list(byRecord.size());
    std::ranges::transform(byRecord, list.begin(), [](const auto& entry) { return entry.second; });
    return list;
}

std::vector<Chart> chartsOf(const std::vector<Results>& all, const std::string& character,
                            double width) {
    std::vector<RunGroup> groups;
    for (const Results& results : all) {
        const bool isNamed =
            character.empty() || std::ranges::count(results.batch.setup.characters, character) != 0;
        RunGroup& group = groups.emplace_back(
            RunGroup{labelOf(results.batch) + (isNamed ? "" : " as " + character), {}});
        std::ranges::copy_if(
            results.runs, std::back_inserter(group.runs),
            [&](const RunResult& run) { return character.empty() || run.character == character; });
    }
    std::vector<Chart> charts = {winChart(groups, width)};
    addSurvival(charts, groups, width);
    for (int batch = 0; batch < std::ssize(groups); ++batch) {
        if (!groups[batch].runs.empty()) {
            charts.push_back(scatterChart(groups[batch], batch, width));
            addBreakdown(charts, groups[batch], width);
        }
    }
    charts.push_back(meanCurveChart("Gold earned by the end of each wave", &RunResult::goldByWave,
                                    groups, width));
    charts.push_back(
        meanCurveChart("Level at the end of each wave", &RunResult::levelByWave, groups, width));
    charts.push_back(
        meanCurveChart("Spawns skipped in each wave", &RunResult::skippedByWave, groups, width));
    for (const RunGroup& group : groups) {
        if (!group.runs.empty()) {
            charts.push_back(pickChart(group, width));
        }
    }
    return charts;
}

std::vector<Chart> chartsOf(const Results& older, const Results& newer, double width) {
    const std::string label = labelOf(newer.batch);
    const std::vector<RunGroup> groups = {{label + ", old", older.runs},
                                          {label + ", new", newer.runs}};
    std::vector<Chart> charts = {
        tableChart("Paired differences: " + label, rowsOf(compareRuns(older, newer)), width)};
    addSurvival(charts, groups, width);
    for (const RunGroup& group : groups) {
        addBreakdown(charts, group, width);
    }
    return charts;
}

std::vector<Chart> chartsOf(const std::vector<Knob>& knobs, const Batch& batch,
                            const std::vector<Sounding>& soundings, const Metric& metric,
                            std::optional<double> target, double width) {
    std::vector<Chart> charts;
    for (std::size_t index = 0; index < knobs.size(); ++index) {
        const Knob& knob = knobs[index];
        Plot plot{std::string(metric.title) + ", with its 95% interval",
                  knob.path + (knob.isFactor ? " ×" : ""),
                  {{labelOf(batch)}},
                  metric.isRate,
                  !target};
        if (target) {
            plot.series.push_back({"on fresh seeds", Hue::Good});
            plot.series.push_back({"target",
                                   hueOfSeries(1),
                                   {{knob.low, exactly(*target)}, {knob.high, exactly(*target)}},
                                   true});
        }
        for (const auto& [settings, runs, confirms] : soundings) {
            const Estimate estimate = metric.over(runs);
            plot.series[confirms ? 1 : 0].points.push_back(
                {settings[index], estimate,
                 knob.text(settings[index]) + ": " + metric.text(estimate)});
        }
        charts.push_back(plotChart(plot, width));
    }
    return charts;
}

} // namespace playbench::editor
