#include "editor/balance/comparison.h"
#include "editor/balance/report/run_charts.h"
#include "editor/balance/tuning.h"
#include "editor/project/store/samples.h"
#include "runtime/base/random.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <numeric>

namespace playbench::tests {

namespace {

namespace {

using editor::Change;
using editor::Estimate;

editor::Results playedBy(const std::string& bot, const Project& project, int runs,
                         int maxTicks = 216'000) {
    return must(editor::playBatch(
        contentOf(project),
        {.setup = {}, .skill = must(bots::findSkill(bot)), .runs = runs, .maxTicks = maxTicks}));
}

/// Of 4,000 trials, the share whose interval holds the truth.
double coverageOf(double truth, const std::function<Estimate(RandomStream&)>& trial) {
    RandomStream random = RandomStream::derive(9, "coverage");
    double covered = 0;
    for (int count = 0; count < 4000; ++count) {
        covered += trial(random).covers(truth) ? 1 : 0;
    }
    return covered / 4000;
}

/// An idle player lasts the longer the more health they have, and such runs are quick.
editor::Experiment idleExperiment(const std::vector<std::string>& fields) {
    editor::Experiment experiment{survivors(),
                                  {},
                                  {.setup = {.characters = {"sentinel"}},
                                   .skill = must(bots::findSkill("idle")),
                                   .runs = 24}};
    for (const std::string& field : fields) {
        experiment.knobs.push_back(must(editor::readKnob(survivors(), field)));
    }
    return experiment;
}

/// Runs that are won after a second, unless one roll of a trigger deals 150 damage before that.
editor::Experiment gambleExperiment(const std::string& field, int runs) {
    Project project = with(survivors(), "modes/main/win_condition", "\"time >= 1\"");
    project = with(project, "modes/main/triggers",
                   R"([{"on": "interval", "every": 0.1, "chance": 0.1, "condition": "time < 0.15",
                        "action": "self.damage:150"}])");
    return {project,
            {must(editor::readKnob(project, field))},
            {.setup = {.characters = {"sentinel"}},
             .skill = must(bots::findSkill("idle")),
             .runs = runs}};
}

} // namespace

class LabTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theIntervalsCoverAKnownTruth95TimesIn100() {
        for (const double rate : {0.1, 0.4, 0.7}) {
            PLAYBENCH_NEAR(coverageOf(rate,
                                      [&](RandomStream& random) {
                                          std::size_t hits = 0;
                                          for (int run = 0; run < 120; ++run) {
                                              hits += random.chance(rate) ? 1 : 0;
                                          }
                                          return editor::rateOf(hits, 120);
                                      }),
                           0.95, 0.02);
        }
        PLAYBENCH_NEAR(coverageOf(0.2 - 0.1,
                                  [](RandomStream& random) {
                                      std::array<std::size_t, 3> counts{};
                                      for (int pair = 0; pair < 100; ++pair) {
                                          ++counts.at(random.weighted(std::array{0.2, 0.1, 0.7},
                                                                      std::identity()));
                                      }
                                      return editor::changeOfRate(counts[0], counts[1], 100);
                                  }),
                       0.95, 0.02);
        for (const int count : {8, 40}) {
            PLAYBENCH_NEAR(coverageOf(5,
                                      [&](RandomStream& random) {
                                          std::vector<double> values(count);
                                          std::ranges::generate(
                                              values, [&] { return random.between(0, 10); });
                                          return editor::meanOf(values);
                                      }),
                           0.95, 0.02);
        }
    }

    void contentIsTheSameAsItselfAndTripledHealthIsClearlyHarder() {
        const editor::Results usual = playedBy("average", survivors(), 30);
        const editor::Comparison same = compareRuns(usual, playedBy("average", survivors(), 30));
        QVERIFY(std::ranges::all_of(same.changes, [](const Change& change) {
            return change.verdict == Change::Verdict::Same && change.difference.value == 0;
        }));
        QCOMPARE(conclusionOf(same), "No difference on 30 seeds.");
        const Project tough =
            after(survivors(),
                  editor::turnKnobs(
                      survivors(),
                      {must(editor::readKnob(survivors(), "enemies/*/max_health=1..3x"))}, {3}));
        const editor::Comparison harder = compareRuns(usual, playedBy("average", tough, 30));
        QCOMPARE(harder.changes.at(0).verdict, Change::Verdict::Lower);
        QCOMPARE(harder.changes.at(1).verdict, Change::Verdict::Lower);
    }

    void aDifferenceWithinItsIntervalIsCalledNoise() {
        editor::Results older;
        for (std::uint64_t seed = 0; seed < 50; ++seed) {
            older.runs.emplace_back().seed = seed;
        }
        editor::Results newer = older;
        newer.runs[0].outcome = newer.runs[1].outcome = older.runs[2].outcome =
            sim::Outcome::Victory;
        QCOMPARE(compareRuns(older, newer).changes.at(0).difference.value, 0.02);
        QCOMPARE(conclusionOf(compareRuns(older, newer)),
                 "Every difference on 50 seeds could be noise.");
    }

    void inSurvivorsSkillTellsAndIdleNeverWins() {
        const auto winsOf = [](const char* bot) {
            return editor::metrics().front().over(playedBy(bot, survivors(), 60).runs).value;
        };
        const double average = winsOf("average");
        QVERIFY(winsOf("expert") > average);
        QVERIFY(winsOf("novice") < average);
        QCOMPARE(winsOf("idle"), 0.0);
    }

    void theRandomBotFindsNoFaultInAnySample() {
        for (const editor::Sample& one : editor::listSamples()) {
            const editor::Results results = playedBy("random", sample(one.id), 30);
            QCOMPARE(
                std::ranges::count(results.runs, sim::Outcome::Playing, &bots::RunResult::outcome),
                0);
        }
    }

    void aRunsFiguresAddUp() {
        const editor::Results results = playedBy("novice", survivors(), 12);
        for (const bots::RunResult& run : results.runs) {
            QCOMPARE(run.killer.empty(), run.outcome != sim::Outcome::Defeat);
            QCOMPARE(run.goldByWave.back(), run.gold);
            // Each wave that was outlived pays 5 + 2w.
            QVERIFY(run.gold >= (run.wave - 1) * (5 + run.wave));
            QCOMPARE(std::accumulate(run.skippedByWave.begin(), run.skippedByWave.end(), 0.0),
                     static_cast<double>(run.skippedSpawns));
            const auto upgradesIn = [](const std::map<std::string, int>& counts) {
                return std::accumulate(
                    counts.begin(), counts.end(), 0, [](int sum, const auto& one) {
                        return sum + (one.first.starts_with("upgrades/") ? one.second : 0);
                    });
            };
            QVERIFY(run.level > 20 || upgradesIn(run.offered) == 3 * upgradesIn(run.picked));
            QVERIFY(run.level > 20 || std::abs(upgradesIn(run.picked) - (run.level - 1)) <= 1);
        }
        QCOMPARE(editor::survivalOf(results.runs).back(),
                 editor::metrics().front().over(results.runs).value);
    }

    void preferencesSteerTheBuild() {
        const auto picksWith = [](const std::string& preference) {
            editor::Batch batch{.setup = {}, .runs = 20, .maxTicks = 5000};
            batch.skill.preferences =
                must(bots::readPreferences(*contentOf(survivors()), {preference}));
            const auto rates =
                editor::pickRatesOf(must(editor::playBatch(contentOf(survivors()), batch)).runs);
            return *std::ranges::find(rates, "upgrades/haste", &editor::PickRates::record);
        };
        QCOMPARE(picksWith("upgrades/haste=0").picked, 0U);
        const editor::PickRates keen = picksWith("upgrades/haste=1000");
        QVERIFY(keen.offered > 0 && keen.picked == keen.offered);
        PLAYBENCH_CONTAINS(
            failureOf(bots::readPreferences(*contentOf(survivors()), {"upgrades/hast=2"})),
            "'upgrades/hast' names no");
    }

    void theAverageBotPicksTowardsItsEvolution() {
        const auto catalystsOf = [](const char* bot) {
            const editor::Batch batch{.setup = {.characters = {"sentinel"}, .isInvulnerable = true},
                                      .skill = must(bots::findSkill(bot)),
                                      .runs = 40,
                                      .maxTicks = 8000};
            std::size_t count = 0;
            for (const bots::RunResult& run :
                 must(editor::playBatch(contentOf(survivors()), batch)).runs) {
                count += run.picked.count("upgrades/multi_shot");
            }
            return count;
        };
        QVERIFY(catalystsOf("average") > catalystsOf("novice"));
    }

    void aSweepFollowsTheField() {
        const auto soundings = must(sweep(idleExperiment({"stats/max_health/base=10..400"}), 4));
        QCOMPARE(soundings.at(1).settings, std::vector{140.0});
        QVERIFY(std::ranges::is_sorted(soundings, {}, [](const editor::Sounding& one) {
            return editor::metrics()[3].over(one.runs).value;
        }));
        PLAYBENCH_CONTAINS(failureOf(sweep(idleExperiment({"enemies/walker/gold_chance=0..2"}), 2)),
                           "With enemies/walker/gold_chance at 2: enemies/walker.json");
    }

    void tuningConfirmsOnFreshSeedsOrSaysThatTheTargetIsOutOfReach() {
        editor::Experiment experiment =
            idleExperiment({"stats/max_health/base=10..400", "enemies/*/contact_damage=0.5..4x"});
        std::vector<editor::Sounding> soundings;
        experiment.onSounding = [&](const editor::Sounding& one) { soundings.push_back(one); };
        const editor::Tuning found =
            must(tune(experiment, must(editor::readMetricValue("seconds=80"))));
        QCOMPARE(found.verdict, editor::Tuning::Verdict::Confirmed);
        QVERIFY(found.settings.at(0) < 100 && found.settings.at(1) > 1);
        QVERIFY(soundings.back().runs.front().seed > soundings.front().runs.back().seed);
        QCOMPARE(must(tune(experiment, must(editor::readMetricValue("win_rate=90%")))).verdict,
                 editor::Tuning::Verdict::OutOfReach);
    }

    void aFewSeedsThatAgreeAreNoProof() {
        const auto verdictsOn = [](std::uint64_t seeds) {
            editor::Results older;
            for (std::uint64_t seed = 0; seed < seeds; ++seed) {
                older.runs.emplace_back().seed = seed;
            }
            editor::Results newer = older;
            for (bots::RunResult& run : newer.runs) {
                run.outcome = sim::Outcome::Victory;
                run.wave = 1;
            }
            const editor::Comparison comparison = compareRuns(older, newer);
            return std::pair(comparison.changes.at(0).verdict, comparison.changes.at(1).verdict);
        };
        QCOMPARE(verdictsOn(3), std::pair(Change::Verdict::Noise, Change::Verdict::Noise));
        QCOMPARE(verdictsOn(6), std::pair(Change::Verdict::Higher, Change::Verdict::Higher));
        QVERIFY(std::isinf(editor::meanOf(std::array{4.0, 4.0, 4.0}).high));
    }

    void tuningPlaysTheRunsThatItTakesToConfirm() {
        for (const auto& [text, runs] : {std::pair{"win_rate=0.5", 3},
                                         {"win_rate=0.3", 100},
                                         {"win_rate=0.8", 100},
                                         {"kills=0", 1},
                                         {"seconds=0.6", 3}}) {
            const editor::Experiment experiment =
                gambleExperiment("modes/main/triggers.0.chance=0..1", runs);
            const editor::MetricValue target = must(editor::readMetricValue(text));
            const editor::Tuning found = must(tune(experiment, target));
            QVERIFY2(found.verdict == editor::Tuning::Verdict::Confirmed,
                     conclusionOf(found, experiment, target).c_str());
            const double tolerance = target.metric->isRate ? 0.1 : target.value / 10;
            QVERIFY(
                found.confirmed->liesWithin(target.value - tolerance, target.value + tolerance));
            // The run is lost by the trigger's chance.
            QVERIFY(!target.metric->isRate ||
                    std::fabs(1 - found.settings.at(0) - target.value) <= 0.1);
        }
    }

    void aTargetThatNoSettingGivesIsNotConfirmedByFewRuns() {
        editor::Experiment experiment = gambleExperiment("stats/max_health/base=10..400", 3);
        experiment.project = with(experiment.project, "modes/main/triggers/0/chance", "1");
        QCOMPARE(must(tune(experiment, must(editor::readMetricValue("win_rate=0.5")))).verdict,
                 editor::Tuning::Verdict::NotConfirmed);
    }

    void aBatchTooLargeToHoldIsRefusedAfterItsFirstRuns() {
        const Project project = with(survivors(), "modes/main/waves/endless", "true");
        int played = 0;
        const auto results = editor::playBatch(
            contentOf(project),
            {.setup = {.firstWave = 300}, .runs = editor::mostRuns, .maxTicks = 1, .jobs = 1},
            {[&](const bots::RunResult& /*run*/) { ++played; }});
        PLAYBENCH_CONTAINS(failureOf(results), "limit of 50 million waves");
        QVERIFY(played < 20);
    }

    void aFieldThatCannotBeTunedSaysWhy() {
        const auto faultOf = [](const char* text) {
            return failureOf(editor::readKnob(survivors(), text));
        };
        PLAYBENCH_CONTAINS(faultOf("enemies/walker/max_health=5..50"), "is a formula");
        PLAYBENCH_CONTAINS(faultOf("enemies/wakler/xp_value=1..2"), "'walker'");
        PLAYBENCH_CONTAINS(faultOf("enemies/walker/name=1..2"), "no number or formula");
        PLAYBENCH_CONTAINS(faultOf("enemies/walker/xp_value=3..2"), "below the second");
        QCOMPARE(must(editor::readKnob(survivors(), "wave_tables/main/waves.*.group_size=0.5..2x"))
                     .fields.size(),
                 20U);
    }
};

const Suite<LabTest> labSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "lab_test.moc"
