#include "editor/balance/statistics.h"

#include "editor/project/cells/number_text.h"
#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/script/vocabulary.h"

#include <numeric>

namespace playbench::editor {

namespace {

constexpr double normal975 = 1.959963984540054;

/// Student's 97.5% quantile: from a table, and beyond it by Fisher's expansion, within 0.001.
double student975(std::size_t freedom) {
    constexpr std::array table = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306,
                                  2.262,  2.228, 2.201, 2.179, 2.160, 2.145, 2.131};
    const double inverse = 1 / static_cast<double>(freedom);
    return freedom <= table.size() ? table.at(freedom - 1)
                                   : normal975 + inverse * (2.3723 + inverse * 2.8225);
}

template <auto Field>
double fieldOfRun(const bots::RunResult& run) {
    return static_cast<double>(run.*Field);
}

} // namespace

Estimate rateOf(std::size_t hits, std::size_t trials) {
    if (trials == 0) {
        return {};
    }
    const auto count = static_cast<double>(trials);
    const double share = static_cast<double>(hits) / count;
    const double pull = normal975 * normal975 / count;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach =
        normal975 * std::sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull);
    return {share, hits == 0 ? 0 : centre - reach, hits == trials ? 1 : centre + reach};
}

Estimate meanOf(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / std::max(1.0, count);
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const bool areAllAlike =
        std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
    const double reach =
        areAllAlike && values.size() < fewestToTell
            ? std::numeric_limits<double>::infinity()
            : student975(values.size() - 1) * std::sqrt(squares / (count - 1) / count);
    return {mean, mean - reach, mean + reach};
}

Estimate changeOfRate(std::size_t gains, std::size_t losses, std::size_t pairs) {
    const double net = static_cast<double>(gains) - static_cast<double>(losses);
    const double count = static_cast<double>(pairs) + 2;
    const double reach =
        normal975 * std::sqrt(static_cast<double>(gains + losses) + 1 - net * net / count) / count;
    const double change = net / std::max(1.0, static_cast<double>(pairs));
    return {change, std::clamp(net / count - reach, -1.0, change),
            std::clamp(net / count + reach, change, 1.0)};
}

Estimate Metric::over(std::span<const bots::RunResult> runs) const {
    std::vector<double> values(runs.size());
    std::ranges::transform(runs, values.begin(), of);
    return isRate ? rateOf(std::ranges::count(values, 1.0), values.size()) : meanOf(values);
}

std::string Metric::text(double value) const {
    if (!std::isfinite(value)) {
        return "?";
    }
    return isRate ? formatNumber(std::round(value * 1000) / 10 + 0.0) + "%" : brief(value);
}

std::string Metric::text(const Estimate& estimate) const {
    return text(estimate.value) + " (" + text(estimate.low) + " to " + text(estimate.high) + ")";
}

const std::vector<Metric>& metrics() {
    using bots::RunResult;
    static const std::vector<Metric> list = {
        {"win_rate", "Win rate",
         [](const RunResult& run) { return run.outcome == sim::Outcome::Victory ? 1.0 : 0.0; },
         true},
        {"wave", "Wave reached", fieldOfRun<&RunResult::wave>},
        {"floor", "Floor reached", fieldOfRun<&RunResult::floor>},
        {"seconds", "Seconds", [](const RunResult& run) { return secondsFor(run.ticks); }},
        {"level", "Level", fieldOfRun<&RunResult::level>},
        {"kills", "Kills", fieldOfRun<&RunResult::kills>},
        {"gold", "Gold earned", fieldOfRun<&RunResult::gold>},
        {"damage_taken", "Damage taken", fieldOfRun<&RunResult::damageTaken>},
        {"skipped_spawns", "Skipped spawns", fieldOfRun<&RunResult::skippedSpawns>}};
    return list;
}

Result<MetricValue> readMetricValue(const std::string& text) {
    const std::string name = text.substr(0, text.find('='));
    const int index = script::findDeclaration(metrics(), name);
    if (index < 0) {
        return Error{"There is no outcome " + inQuotes(name) + ". Use " +
                         listOf(script::namesOf(metrics())) + ".",
                     Fault::Usage};
    }
    const Metric& metric = metrics()[index];
    const auto value =
        readNumber(text.substr(std::min(text.size(), name.size() + 1)), NumberStyle::Either).value;
    if (!value || *value < 0 || (metric.isRate ? *value > 1 : text.ends_with('%'))) {
        return Error{inQuotes(text) + " needs " +
                         (metric.isRate ? "a rate from 0 to 1, such as 0.4 or 40%."
                                        : "a number from 0 up, such as " + name + "=12."),
                     Fault::Usage};
    }
    return MetricValue{&metric, *value};
}

} // namespace playbench::editor
