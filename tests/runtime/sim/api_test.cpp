#include "runtime/sim/tick/actions/action.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// The hero at a shop that sells only a coin, for nothing, and has free rerolls.
Field fieldAtShop() {
    Field run(R"({"items/coin": {"name": "Coin", "price": 0, "tier": "common", "max_count": 9},
        "tiers/common": {"name": "Common"},
        "wave_tables/main": {"waves": [{"enemy_weights": {"dummy": 1}, "group_size": 0, "duration": 0.1},
                                       {"enemy_weights": {"dummy": 1}, "group_size": 0}]},
        "shops/main": {"name": "Shop", "reroll_cost": 0, "tiers": ["common"],
                       "brackets": [{"from_wave": 1, "odds": {"common": 1}}]},
        "modes/main": {"wave_table": "main", "shop": "main", "waves": {"announce_time": 0, "clear_time": 0}}})");
    run.play(10, false);
    return run;
}

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStepTakesEachPlayersInputAndHoldsItIfGivenNone() {
        Field run(R"({"characters/hero": {"stats": {"move_speed": 60}}})");
        sim::Simulation& simulation = run.simulation();
        simulation.step(std::array{sim::Input{sim::Stick::of({1, 0})}});
        PLAYBENCH_NEAR(simulation.frame().bodies.x[0], 1001, 1e-3);
        simulation.step();
        PLAYBENCH_NEAR(simulation.frame().bodies.x[0], 1002, 1e-3);
        simulation.step(std::array{sim::Input()});
        PLAYBENCH_NEAR(simulation.frame().bodies.x[0], 1002, 1e-3);
    }

    void aCommandForAnotherTickIsRefused() {
        Field run("{}");
        run.play(3);
        const sim::Cheat cheat{.text = "give_gold:5"};
        PLAYBENCH_CONTAINS(failureOf(run.simulation().apply(sim::StampedCommand{2, cheat})),
                           "at tick 3");
        QCOMPARE(run.gold(), 0);
        must(run.simulation().apply(sim::StampedCommand{3, cheat}));
        QCOMPARE(run.gold(), 5);
    }

    void aDoubledChoiceIsRefusedEvenIfTheOfferStaysOpen() {
        Field run = fieldAtShop();
        QCOMPARE(run.offer().kind, sim::OfferKind::Shop);
        const sim::Choose reroll{0, static_cast<int>(run.offer().options.size()) - 2,
                                 run.offer().serial};
        must(run.simulation().apply(reroll));
        const std::uint64_t before = sim::stateHash(run.simulation());
        PLAYBENCH_CONTAINS(failureOf(run.simulation().apply(reroll)), "no longer open");
        QCOMPARE(run.offer().rerolls, 1);
        QCOMPARE(sim::stateHash(run.simulation()), before);
    }

    void aChoiceFromBeforeALiveEditIsRefused() {
        Field run = fieldAtShop();
        const sim::Choose late{0, 0, run.offer().serial};
        must(run.simulation().apply(sim::EditContent{}));
        PLAYBENCH_CONTAINS(failureOf(run.simulation().apply(late)), "no longer open");
        must(run.simulation().apply(sim::Choose{0, 0, run.offer().serial}));
        QCOMPARE(run.count("coin"), 1);
    }

    void eachReaderGetsEveryEventOnce() {
        Field run(R"({"characters/hero": {"weapons": ["zap"]}, "weapons/zap": {"damage": 0.01,
            "cooldown": 0.01, "attack": {"kind": "nova", "radius": 500}}})");
        run.cheat("spawn:post(count=300)");
        sim::Simulation& simulation = run.simulation();
        // One reads after each step and command, and the other only before each step.
        std::array<sim::EventReader, 2> readers;
        std::array<std::uint64_t, 2> counts = {};
        const auto read = [&](int reader) {
            for (const sim::Event& event : readers.at(reader).read(simulation)) {
                QCOMPARE(event.number, counts.at(reader)++);
            }
        };
        for (int tick = 0; tick < 10; ++tick) {
            run.cheat("spawn:post(count=2)");
            read(1);
            simulation.step();
            read(0);
        }
        read(1);
        QVERIFY(simulation.eventCount() > 3000);
        QCOMPARE(counts, (std::array{simulation.eventCount(), simulation.eventCount()}));
        QVERIFY(simulation.eventsSince(0).size() < 1000);
    }

    void eventsGoOnCountingAfterARestore() {
        Field run("{}");
        const sim::Snapshot start = sim::takeSnapshot(run.simulation());
        run.cheat("spawn:post(count=2)");
        sim::EventReader reader;
        reader.skip(run.simulation());
        must(sim::restore(run.simulation(), start));
        run.cheat("spawn:dummy");
        const auto events = reader.read(run.simulation());
        QCOMPARE(events.size(), 1);
        QCOMPARE(run.simulation().content()->idOf(events.front().enemy), "dummy");
    }

    void theFrameFollowsCommandsAndShowsWarnings() {
        Field run(R"({"enemies/brute": {"extends": "dummy", "attack_range": 400,
            "moves": [{"warning": 1, "melee": true, "rush_speed": 100, "rush_time": 0.5}]}})");
        const sim::Simulation& simulation = run.simulation();
        QCOMPARE(simulation.frame().bodies.count, 1);
        run.cheat("give_gold:7; spawn:brute");
        QCOMPARE(simulation.frame().players.at(0).gold, 7);
        QCOMPARE(simulation.content()->idOf(simulation.frame().bodies.enemy[1]), "brute");
        QVERIFY(simulation.frame().warnings.empty());
        run.play(1);
        const sim::Warning warning = simulation.frame().warnings.at(0);
        QCOMPARE(warning.kind, sim::Warning::Kind::Melee);
        QCOMPARE(warning.body, 1);
        QCOMPARE(warning.reach, 400.0F);
        QCOMPARE(warning.rush, 50.0F);
    }

    void everyActionOfTheLanguageHasAHandler() {
        for (std::size_t verb = 0; verb < script::verbs().size(); ++verb) {
            QVERIFY2(sim::ActionHandler::of(static_cast<script::Verb>(verb)) != nullptr,
                     std::string(script::verbs()[verb].name).c_str());
        }
    }
};

const Suite<ApiTest> apiSuite(__FILE__);

} // namespace playbench::tests

#include "api_test.moc"
