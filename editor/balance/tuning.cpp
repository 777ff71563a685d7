#include "editor/balance/tuning.h"

#include "editor/checks/analysis.h"
#include "editor/export/playable.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

std::string settingsText(const std::vector<Knob>& knobs, const std::vector<double>& settings) {
    std::vector<std::string> parts(knobs.size());
    std::ranges::transform(knobs, settings, parts.begin(), [](const Knob& knob, double setting) {
        return knob.path + " at " + knob.text(setting);
    });
    return listOf(parts, "and");
}

Result<content::ContentPtr> contentWith(const Experiment& experiment,
                                        const std::vector<double>& settings) {
    const Edit edit = turnKnobs(experiment.project, experiment.knobs, settings);
    if (!edit) {
        return edit.error();
    }
    const Analysis analysis(experiment.project.with(edit->patches));
    for (const Diagnostic& diagnostic : analysis.diagnostics()) {
        if (diagnostic.severity == Severity::Error) {
            return Error{"With " + settingsText(experiment.knobs, settings) + ": " +
                         describe(diagnostic)};
        }
    }
    return playableContent(analysis);
}

Sounding announce(const Experiment& experiment, Sounding sounding) {
    if (experiment.onSounding) {
        experiment.onSounding(sounding);
    }
    return sounding;
}

Result<Sounding> takeSounding(const Experiment& experiment, const Batch& batch,
                              const std::vector<double>& settings) {
    const auto all = contentWith(experiment, settings);
    auto results = all ? playBatch(*all, batch, experiment.watch) : all.error();
    if (!results) {
        return results.error();
    }
    return announce(experiment, {settings, std::move(results->runs)});
}

/// An outcome that hardly varies has so narrow an interval that no setting hits the target exactly.
bool agreesWith(const Estimate& estimate, MetricValue target) {
    return estimate.covers(target.value) ||
           std::fabs(estimate.value - target.value) <= toleranceOf(target) / 10;
}

bool isWithinTolerance(const Estimate& estimate, MetricValue target) {
    const double tolerance = toleranceOf(target);
    return estimate.liesWithin(target.value - tolerance, target.value + tolerance);
}

/// Plays the batch's seeds and then the ones after them, doubling the runs until they decide.
Status confirm(const Experiment& experiment, Batch batch, MetricValue target, Tuning& tuning) {
    constexpr int enoughRuns = 3200;
    const auto all = contentWith(experiment, tuning.settings);
    Sounding fresh{tuning.settings, {}, true};
    do {
        auto results = all ? playBatch(*all, batch, experiment.watch) : all.error();
        if (!results) {
            return results.error();
        }
        std::ranges::move(results->runs, std::back_inserter(fresh.runs));
        tuning.confirmed = target.metric->over(fresh.runs);
        tuning.confirmingRuns = static_cast<int>(fresh.runs.size());
        batch.setup.seed += batch.runs;
        batch.runs = std::min(tuning.confirmingRuns, enoughRuns - tuning.confirmingRuns);
    } while (batch.runs > 0 && agreesWith(*tuning.confirmed, target) &&
             !isWithinTolerance(*tuning.confirmed, target));
    if (agreesWith(*tuning.confirmed, target) && isWithinTolerance(*tuning.confirmed, target)) {
        tuning.verdict = Tuning::Verdict::Confirmed;
    }
    announce(experiment, std::move(fresh));
    return Done{};
}

/// One search, on one set of seeds. After a failure it plays nothing more.
class TargetSearch {
public:
    TargetSearch(const Experiment& experiment, Batch batch, MetricValue target)
        : experiment_(experiment), batch_(std::move(batch)), target_(target) {
        for (const Knob& knob : experiment.knobs) {
            start_.push_back(std::clamp(knob.present, knob.low, knob.high));
        }
    }

    Result<Tuning> run() {
        const double first = missAt(start_);
        const std::vector<double> end = first == 0 ? start_ : endAgainst(first);
        const auto hasCrossed = [&](double share) {
            return missAt(between(end, share)) * first <= 0;
        };
        // An outcome need not move one way only, so the middle counts too.
        double near = 0;
        double far = hasCrossed(0.5) ? 0.5 : 1;
        const bool isInReach = hasCrossed(far);
        for (int step = 0; isInReach && step < halvings && !isCloseEnough(); ++step) {
            const double middle = (near + far) / 2;
            (hasCrossed(middle) ? far : near) = middle;
        }
        if (failure_) {
            return *failure_;
        }
        const auto& [settings, estimate] = best();
        return Tuning{isInReach || agreesWith(estimate, target_) ? Tuning::Verdict::NotConfirmed
                                                                 : Tuning::Verdict::OutOfReach,
                      settings, estimate};
    }

private:
    static constexpr int halvings = 8;

    /// How far above the target the outcome is.
    double missAt(const std::vector<double>& settings) {
        if (!failure_ && !tried_.contains(settings)) {
            if (const auto sounding = takeSounding(experiment_, batch_, settings)) {
                tried_[settings] = target_.metric->over(sounding->runs);
            } else {
                failure_ = sounding.error();
            }
        }
        return failure_ ? 0 : tried_[settings].value - target_.value;
    }

    /// For each knob, the bound that does more to undo the miss; one that does nothing stays.
    std::vector<double> endAgainst(double miss) {
        std::vector<double> end = start_;
        for (std::size_t index = 0; index < end.size(); ++index) {
            const auto missWith = [&](double setting) {
                std::vector<double> settings = start_;
                settings[index] = setting;
                return missAt(settings);
            };
            const Knob& knob = experiment_.knobs[index];
            const double atLow = missWith(knob.low);
            const double pull = (missWith(knob.high) - atLow) * miss;
            end[index] = pull == 0 ? start_[index] : (pull < 0 ? knob.high : knob.low);
        }
        return end;
    }

    std::vector<double> between(std::vector<double> end, double share) const {
        for (std::size_t index = 0; index < end.size(); ++index) {
            end[index] =
                end[index] == start_[index]
                    ? end[index]
                    : experiment_.knobs[index].rounded(std::lerp(start_[index], end[index], share));
        }
        return end;
    }

    /// Of settings that do equally well, the nearest to the present ones.
    const std::pair<const std::vector<double>, Estimate>& best() const {
        return *std::ranges::min_element(tried_, {}, [&](const auto& one) {
            return std::pair(std::fabs(one.second.value - target_.value),
                             std::fabs(one.first.front() - start_.front()));
        });
    }

    /// Any closer, and it would be fitting the seeds' luck.
    bool isCloseEnough() const {
        return failure_ || std::fabs(best().second.value - target_.value) <=
                               (best().second.high - best().second.low) / 8;
    }

    const Experiment& experiment_;
    Batch batch_;
    MetricValue target_;
    std::vector<double> start_;
    std::map<std::vector<double>, Estimate> tried_;
    std::optional<Error> failure_;
};

} // namespace

Result<std::vector<Sounding>> sweep(const Experiment& experiment, int steps) {
    const Knob& knob = experiment.knobs.front();
    std::vector<Sounding> soundings;
    for (int step = 0; step < steps; ++step) {
        const std::vector settings = {
            knob.rounded(std::lerp(knob.low, knob.high, step / (steps - 1.0)))};
        if (!soundings.empty() && soundings.back().settings == settings) {
            continue;
        }
        auto sounding = takeSounding(experiment, experiment.batch, settings);
        if (!sounding) {
            return sounding.error();
        }
        soundings.push_back(std::move(*sounding));
    }
    return soundings;
}

double toleranceOf(MetricValue target) {
    return target.metric->isRate ? 0.1 : target.value / 10;
}

Result<Tuning> tune(const Experiment& experiment, MetricValue target) {
    // Fewer would steer the search by luck, and can agree with each other by chance.
    constexpr int fewestRuns = 30;
    constexpr int mostSearches = 3;
    Batch batch = experiment.batch;
    batch.runs = std::max(batch.runs, fewestRuns);
    for (int searches = 1;; ++searches) {
        auto tuning = TargetSearch(experiment, batch, target).run();
        if (!tuning || tuning->verdict == Tuning::Verdict::OutOfReach) {
            return tuning;
        }
        batch.setup.seed += batch.runs;
        if (const Status played = confirm(experiment, batch, target, *tuning); !played) {
            return played.error();
        }
        // Another search does not help an outcome that varies too much to be pinned down.
        if (searches == mostSearches || agreesWith(*tuning->confirmed, target)) {
            return tuning;
        }
        batch.setup.seed += tuning->confirmingRuns;
        batch.runs = std::min(2 * batch.runs, mostRuns);
    }
}

std::string conclusionOf(const Tuning& tuning, const Experiment& experiment, MetricValue target) {
    const Metric& metric = *target.metric;
    const std::string aim =
        "the " + std::string(experiment.batch.skill.name) + " bot's " + lowerCase(metric.title);
    const std::string settings = settingsText(experiment.knobs, tuning.settings);
    if (!tuning.confirmed) {
        return metric.text(target.value) + " for " + aim +
               " is out of reach within these bounds. The nearest is " +
               metric.text(tuning.searched) + ", with " + settings + ".";
    }
    const std::string found = "With " + settings + ", " + aim + " is " +
                              metric.text(*tuning.confirmed) + " on " +
                              countOf(tuning.confirmingRuns, "fresh seed") + ". That ";
    if (tuning.verdict == Tuning::Verdict::Confirmed) {
        return found + "confirms " + metric.text(target.value) + ".";
    }
    return found + "does not confirm " + metric.text(target.value) +
           (agreesWith(*tuning.confirmed, target)
                ? ": the interval must lie within " + metric.text(toleranceOf(target)) + " of it."
                : ".");
}

} // namespace playbench::editor
