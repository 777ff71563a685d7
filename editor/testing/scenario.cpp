#include "editor/testing/scenario.h"

#include "editor/balance/batch.h"
#include "editor/balance/statistics.h"
#include "editor/export/playable.h"
#include "editor/testing/scenario_setup.h"
#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/bots/bot.h"
#include "runtime/replay/playthrough.h"
#include "runtime/save/command_text.h"
#include "runtime/sim/api/questions/run.h"

#include <QElapsedTimer>

namespace playbench::editor {

namespace {

using content::At;

/// " It has gold 64 and wave 3."
std::string valuesRead(const script::Expression& expression, const script::Context& context) {
    std::vector<std::string> values;
    for (const script::Instruction& step : expression.code) {
        std::string text;
        if (step.operation == script::Operation::Variable) {
            text = std::string(script::variables().at(step.word).name) + " is " +
                   brief(context.variable(static_cast<script::Variable>(step.word), step.subject));
        } else if (step.operation == script::Operation::Stat) {
            text = expression.mentions[step.operand].id + " is " +
                   brief(context.stat(expression.mentions[step.operand], step.subject));
        }
        if (!text.empty() && std::ranges::count(values, text) == 0) {
            values.push_back(text);
        }
    }
    return values.empty() ? "" : ": " + listOf(values, "and");
}

class Trial {
public:
    Trial(replay::Playthrough run, const content::ScenarioDef& def, const Json& texts,
          const bots::Skill& skill, std::vector<replay::Entry> input)
        : run_(std::move(run)), def_(def), texts_(texts), input_(std::move(input)),
          isSettled_(def.expectations.size()) {
        for (int player = 0; player < simulation().playerCount(); ++player) {
            bots_.emplace_back(skill, player, simulation().frame().seed);
        }
    }

    void play(ScenarioResult& result, const std::atomic_bool* isCancelled) {
        observe();
        bool isOver = false;
        while (!isOver && result.failure.empty()) {
            sendCommands();
            isOver = simulation().outcome() != sim::Outcome::Playing ||
                     simulation().tick() >= ticksFor(def_.seconds) ||
                     (isCancelled != nullptr && *isCancelled);
            result.failure = judge(isOver);
            isOver = isOver || std::ranges::count(isSettled_, false) == 0;
            if (!isOver && result.failure.empty()) {
                run_.step();
                observe();
            }
        }
        result.tick = simulation().tick();
        result.coverage = std::move(coverage_);
        if (!result.failure.empty()) {
            run_.addNote(result.failure, {});
            run_.seal();
            result.recording = std::make_shared<const replay::Recording>(run_.recording());
        }
    }

private:
    const sim::Simulation& simulation() const { return run_.simulation(); }

    void observe() { coverage_.observe(simulation(), events_.read(simulation())); }

    /// Recorded input may no longer fit the content, and is then passed over.
    void send(const replay::Action& action) {
        if (run_.apply(action)) {
            observe();
        }
    }

    void sendCommands() {
        for (; next_ < input_.size() && input_[next_].tick <= simulation().tick(); ++next_) {
            send(input_[next_].action);
        }
        if (!hasActed_ && simulation().frame().hasBegun) {
            hasActed_ = true;
            if (!def_.action.empty()) {
                send(sim::Cheat{sim::Cheat::Kind::Act, textOf(texts_, "action")});
            }
        }
        for (int player = 0; player < std::ssize(bots_); ++player) {
            if (const auto action = input_.empty() || simulation().offerOf(player) != nullptr
                                        ? bots_[player].decide(simulation())
                                        : std::nullopt) {
                send(*action);
            }
        }
    }

    /// The first failure at this moment, if there is one.
    std::string judge(bool isOver) {
        const sim::RunContext context(simulation(), {simulation().frame().players.front().body});
        for (std::size_t index = 0; (hasActed_ || isOver) && index < def_.expectations.size();
             ++index) {
            const content::ExpectationDef& expected = def_.expectations[index];
            const bool applies =
                !isSettled_[index] && (expected.at == At::End ? isOver : expected.when(context));
            const bool isMissed =
                isOver && !applies && !isSettled_[index] && expected.at == At::First;
            if (isMissed || (applies && !expected.that(context))) {
                return failureOf(index, isMissed, context);
            }
            isSettled_[index] = isSettled_[index] || (applies && expected.at == At::First);
        }
        return {};
    }

    std::string failureOf(std::size_t index, bool isMissed, const script::Context& context) const {
        const content::ExpectationDef& expected = def_.expectations[index];
        const Json& own = texts_.at("expectations").at(index);
        const std::string what = expected.description.empty()
                                     ? "Expectation " + std::to_string(index + 1)
                                     : expected.description;
        return what + " fails at " + brief(secondsFor(simulation().tick())) + " s. " +
               (isMissed ? "The run ended before '" + textOf(own, "when") + "' held"
                         : "'" + textOf(own, "that") + "' does not hold") +
               valuesRead((isMissed ? expected.when : expected.that).expression, context) + ".";
    }

    replay::Playthrough run_;
    const content::ScenarioDef& def_;
    const Json& texts_;
    std::vector<replay::Entry> input_;
    std::size_t next_ = 0;
    std::vector<bots::Bot> bots_;
    std::vector<bool> isSettled_;
    bool hasActed_ = false;
    sim::EventReader events_;
    replay::Coverage coverage_;
};

Result<bots::Skill> skillOf(const Json& scenario) {
    auto skill = bots::findSkill(textOf(scenario, "bot"));
    for (const auto& [type, factors] : scenario.at("prefers").items()) {
        for (const auto& [id, factor] : factors.items()) {
            if (skill) {
                skill->preferences[RecordKey{type, id}.name()] = factor.get<double>();
            }
        }
    }
    return skill;
}

Status checkTargets(const content::ContentPtr& all, const Batch& batch, const Json& targets,
                    const std::atomic_bool* isCancelled) {
    const auto results = playBatch(all, batch, {.isCancelled = isCancelled});
    if (!results) {
        return results.error();
    }
    for (const Json& target : targets) {
        const Metric& metric =
            metrics().at(script::findDeclaration(metrics(), textOf(target, "metric")));
        const Estimate found = metric.over(results->runs);
        const double bound = std::max(std::min(found.value, target.value("most", found.value)),
                                      target.value("least", -1e300));
        if (bound != found.value) {
            return Error{"Over " + countOf(results->runs.size(), "run") + ", the " +
                         std::string(batch.skill.name) + " bot's " + lowerCase(metric.title) +
                         " is " + metric.text(found) + ", and should be at " +
                         (bound > found.value ? "least " : "most ") + metric.text(bound) + "."};
        }
    }
    return Done{};
}

Status playScenario(const content::ContentPtr& all, const content::ResolvedRecord& scenario,
                    ScenarioResult& result, const std::atomic_bool* isCancelled) {
    // Adding a record moves no slot, so what it names holds in the content without it.
    const auto bound = all->edited({&scenario, 1});
    if (!bound) {
        return bound.error();
    }
    const content::ScenarioDef& def = (**bound)[(*bound)->find<content::ScenarioDef>(scenario.id)];
    if (def.expectations.empty() && def.targets.empty()) {
        return Error{"It expects nothing."};
    }
    if (!def.targets.empty() && (!def.input.empty() || !def.action.empty())) {
        return Error{"Balance targets are measured on plain bot runs, so it cannot have input or "
                     "an action."};
    }
    std::vector<replay::Entry> input;
    for (const std::string& line : def.input) {
        auto entry = save::entryOf(line);
        if (!entry) {
            return entry.error();
        }
        input.push_back(std::move(*entry));
    }
    const auto skill = skillOf(*scenario.value);
    const auto setup = skill ? setupOf(**bound, def) : skill.error();
    auto run =
        setup ? replay::Playthrough::start(all, *setup, replay::Playthrough::Memory::RecordingOnly)
              : setup.error();
    if (!run) {
        return run.error();
    }
    Trial(std::move(*run), def, *scenario.value, *skill, std::move(input))
        .play(result, isCancelled);
    return def.targets.empty() || !result.failure.empty()
               ? Done{}
               : checkTargets(all, {*setup, *skill, def.runs, ticksFor(def.seconds)},
                              scenario.value->at("targets"), isCancelled);
}

} // namespace

Result<ScenarioSuite> suiteOf(const Analysis& analysis) {
    const auto all = playableContent(analysis);
    if (!all) {
        return all.error();
    }
    ScenarioSuite suite{*all, {}};
    for (const RecordPtr& record : analysis.project().records("scenarios")) {
        suite.scenarios.push_back(playableRecord(analysis.resolved(), record->key));
    }
    return suite;
}

ScenarioResult runScenario(const content::ContentPtr& all, const content::ResolvedRecord& scenario,
                           const std::atomic_bool* isCancelled) {
    QElapsedTimer timer;
    timer.start();
    ScenarioResult result{scenario.id, textOf(*scenario.value, "name")};
    if (const Status played = playScenario(all, scenario, result, isCancelled); !played) {
        result.failure = played.error().message;
    }
    result.seconds = static_cast<double>(timer.elapsed()) / 1000;
    return result;
}

} // namespace playbench::editor
