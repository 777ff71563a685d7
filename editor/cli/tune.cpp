#include "editor/balance/results_file.h"
#include "editor/balance/tuning.h"
#include "editor/cli/batch_options.h"
#include "editor/export/playable.h"
#include "editor/project/store/storage.h"

namespace playbench::editor::cli {

namespace {

class Tune final : public Command {
public:
    std::string name() const override { return "tune"; }
    std::string help() const override {
        return "Search fields for the values at which a bot meets a target";
    }
    std::vector<Argument> arguments() override {
        return options_.after(
            {{"PROJECT", "The project's folder", &project_, true},
             {"--field",
              "A field and its bounds, such as enemies/walker/contact_damage=5..20 or, as factors, "
              "enemies/*/max_health=0.5..3x; may be repeated",
              &fields_, true},
             {"--target", "Such as win_rate=0.4 or wave=12", &target_, true},
             {"--apply", "Write the values into the project, if fresh seeds confirm them",
              &applies_},
             {"--dry-run", "Write nothing, even with --apply", &dryRun_}});
    }

    int run(const Output& output) const override {
        const auto target = readMetricValue(target_);
        const auto analysis = target ? analyse(project_) : target.error();
        const auto all = analysis ? playableContent(*analysis) : analysis.error();
        const auto batch = all ? options_.batchFor(**all) : all.error();
        if (!batch) {
            return output.fail(batch.error(), analysis && !all ? analysis->diagnostics()
                                                               : std::vector<Diagnostic>());
        }
        Experiment experiment{analysis->project(), {}, *batch};
        for (const std::string& field : fields_) {
            const auto knob = readKnob(experiment.project, field);
            if (!knob) {
                return output.fail(knob.error());
            }
            experiment.knobs.push_back(*knob);
        }
        const auto tuning = [&] {
            RunCounter counter(0);
            experiment.watch = counter.watch();
            return tune(experiment, *target);
        }();
        return tuning ? report(output, experiment, *target, *tuning) : output.fail(tuning.error());
    }

private:
    int report(const Output& output, const Experiment& experiment, MetricValue target,
               const Tuning& tuning) const {
        const bool isConfirmed = tuning.verdict == Tuning::Verdict::Confirmed;
        const bool writes = isConfirmed && applies_ && !dryRun_;
        const Edit edit = turnKnobs(experiment.project, experiment.knobs, tuning.settings);
        if (const Status stored =
                writes ? storePatches(projectFolder(project_), experiment.project, edit->patches)
                       : Done{};
            !stored) {
            return output.fail(stored.error());
        }
        const auto differences =
            differencesIn(tuning.confirmed ? edit->patches : std::vector<Patch>());
        Json json = {{"result", std::array{"confirmed", "not_confirmed", "out_of_reach"}.at(
                                    static_cast<std::size_t>(tuning.verdict))},
                     {"bot", experiment.batch.skill.name},
                     {"metric", target.metric->name},
                     {"target", target.value},
                     {"searched", jsonOf(tuning.searched)},
                     {"confirmed", tuning.confirmed ? jsonOf(*tuning.confirmed) : Json()},
                     {"confirming_runs", tuning.confirmingRuns},
                     {"tolerance", toleranceOf(target)},
                     {"changes", jsonOf(differences)},
                     {"applied", writes},
                     {"dry_run", dryRun_}};
        for (std::size_t index = 0; index < experiment.knobs.size(); ++index) {
            json["settings"][experiment.knobs[index].path] = tuning.settings[index];
        }
        const char* advice = writes ? " The project has been changed."
                                    : (isConfirmed && !applies_ ? " Add --apply to write it." : "");
        return output.report(
            {}, describe(differences) + conclusionOf(tuning, experiment, target) + advice, json,
            isConfirmed ? 0 : 1);
    }

    std::string project_;
    std::vector<std::string> fields_;
    std::string target_;
    bool applies_ = false;
    bool dryRun_ = false;
    BatchOptions options_{100};
};

} // namespace

std::unique_ptr<Command> tuneCommand() {
    return std::make_unique<Tune>();
}

} // namespace playbench::editor::cli
