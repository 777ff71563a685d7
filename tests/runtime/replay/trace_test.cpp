#include "runtime/base/ticks.h"
#include "runtime/bots/bot.h"
#include "runtime/replay/playthrough.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <set>

namespace playbench::tests {
namespace {

void letBotPlay(replay::Playthrough& run, int untilTick) {
    const sim::Simulation& simulation = run.simulation();
    bots::Bot bot(bots::skills().front(), 0, simulation.frame().seed);
    while (simulation.tick() < untilTick && simulation.outcome() == sim::Outcome::Playing) {
        if (const auto action = bot.decide(simulation)) {
            must(run.apply(*action));
        }
        run.step();
    }
}

/// A bot's first minute, on exactly this content and its slots.
replay::Playthrough firstMinuteOf(const content::ContentPtr& all, std::uint64_t seed = 7) {
    replay::Playthrough run(must(sim::Simulation::start(all, {.seed = seed})),
                            replay::Playthrough::Memory::RecordingOnly);
    letBotPlay(run, 60 * ticksPerSecond);
    return run;
}

/// Loaded with one more record of each type, which takes the type's first slot. These are then
/// deleted, so that no pool offers them, and their slots stay taken.
content::ContentPtr withEverySlotMoved(const content::Content& all) {
    std::vector<content::ResolvedRecord> records = all.records();
    std::vector<content::ResolvedRecord> deletions;
    std::set<std::string> types = {std::string(content::projectRecordName)};
    for (const content::ResolvedRecord& record : all.records()) {
        if (types.insert(record.type).second) {
            records.push_back({record.type, "aaa_first", record.value});
            deletions.push_back({record.type, "aaa_first", nullptr});
        }
    }
    return must(must(content::Content::load(records))->edited(deletions));
}

sim::EditContent walkerWithHealth(const content::Content& all, double health) {
    const std::vector<content::ResolvedRecord> records = all.records();
    Json walker = *std::ranges::find_if(records, [](const content::ResolvedRecord& record) {
                       return record.type == "enemies" && record.id == "walker";
                   })->value;
    walker["max_health"] = health;
    return {{{"enemies", "walker", std::make_shared<const Json>(walker)}}};
}

using WeakContent = std::weak_ptr<const content::Content>;

std::ptrdiff_t livingCountOf(const std::vector<WeakContent>& versions) {
    return std::ranges::count(versions, false, &WeakContent::expired);
}

class TraceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTraceIsTheSameWhateverTheSlots() {
        for (const char* id : {"survivors", "rpg", "arena", "roguelike", "siege", "crossover"}) {
            const content::ContentPtr all = contentOf(sample(id));
            const replay::Playthrough plain = firstMinuteOf(all);
            const replay::Playthrough moved = firstMinuteOf(withEverySlotMoved(*all));
            QVERIFY2(sim::stateHash(plain.simulation()) != sim::stateHash(moved.simulation()), id);
            QVERIFY2(plain.recording().checkpoints.size() >= 10, id);
            QVERIFY2(plain.recording().checkpoints == moved.recording().checkpoints, id);
        }
    }

    void theTraceDiffersWhenPlayDoes() {
        const content::ContentPtr all = contentOf(survivors());
        const auto traceOf = [](const content::ContentPtr& played, std::uint64_t seed) {
            auto run = must(sim::Simulation::start(played, {seed, "", {"sentinel"}}));
            replay::Trace trace;
            sim::EventReader events;
            for (int tick = 0; tick < 5 * ticksPerSecond; ++tick) {
                run.step();
                trace.add(*played, events.read(run));
            }
            return trace.parts(run);
        };
        const auto healthOf = [&](double health) {
            return must(all->edited(walkerWithHealth(*all, health).changes));
        };
        QVERIFY(traceOf(all, 1) == traceOf(all, 1));
        QVERIFY(traceOf(all, 1) != traceOf(all, 2));
        QVERIFY(traceOf(healthOf(500), 1) != traceOf(healthOf(500.01), 1));
    }

    void anEventCountsAfterItsEffectHasGone() {
        const auto endingAfter = [](const char* actions) {
            auto run = must(
                replay::Playthrough::start(contentOf(survivors()), {.characters = {"sentinel"}}));
            must(run.apply(sim::Cheat{sim::Cheat::Kind::Act, actions}));
            run.seal();
            return run.recording();
        };
        replay::Recording healed = endingAfter("self.damage:10; self.heal:1000");
        healed.commands = endingAfter("self.damage:20; self.heal:1000").commands;
        const auto divergence = must(replay::Playthrough::open(healed)).divergence();
        QCOMPARE(divergence.value_or(replay::Divergence()).parts,
                 (std::vector<std::string>{"events", "commands"}));
    }

    void takingOverBetweenAnyTwoCommandsLeavesARecordingThatReplays() {
        const auto playedOnce = [] {
            auto run = must(replay::Playthrough::start(contentOf(survivors()), {.seed = 3}));
            letBotPlay(run, 360);
            for (const char* actions : {"spawn:walker", "give_xp:40", "self.damage:3"}) {
                must(run.apply(sim::Cheat{sim::Cheat::Kind::Act, actions}));
            }
            letBotPlay(run, 420);
            return run;
        };
        const std::vector<replay::Entry> entries = playedOnce().recording().commands;
        for (int sent = 0; sent < std::ssize(entries); ++sent) {
            replay::Playthrough run = playedOnce();
            run.seek(entries[sent].tick, sent);
            run.takeOver();
            QCOMPARE(std::ssize(run.recording().commands), sent);
            letBotPlay(run, 480);
            run.seal();
            QVERIFY(!must(replay::Playthrough::open(run.recording())).divergence());
        }
    }

    void aStaleChoiceIsRefusedAndARecordedOneNamesNoOffer() {
        auto run = must(replay::Playthrough::start(contentOf(survivors()), {}));
        const std::uint32_t serial = run.simulation().offerOf(0)->serial;
        QVERIFY(!run.apply(sim::Choose{0, 0, serial + 1}));
        must(run.apply(sim::Choose{0, 0, serial}));
        QCOMPARE(run.recording().commands.size(), 1U);
        QCOMPARE(run.recording().commands[0].as<sim::Choose>()->offer, 0U);
    }

    void aVersionOfTheContentIsFreedOnceNoSnapshotNeedsIt() {
        auto run =
            must(sim::Simulation::start(contentOf(survivors()), {.characters = {"sentinel"}}));
        std::vector<WeakContent> versions;
        sim::Snapshot snapshot;
        for (int edit = 0; edit < 200; ++edit) {
            must(run.apply(walkerWithHealth(*run.content(), 100 + edit)));
            run.step();
            versions.emplace_back(run.content());
            if (edit == 50) {
                snapshot = sim::takeSnapshot(run);
            }
        }
        QCOMPARE(livingCountOf(versions), 2);
        must(sim::restore(run, snapshot));
        snapshot = {};
        QCOMPARE(livingCountOf(versions), 1);
        QVERIFY(versions[50].lock() == run.content());
    }

    void aPlaythroughKeepsOnlyTheVersionsOfItsKeyframes() {
        auto run = must(replay::Playthrough::start(
            contentOf(survivors()), {.characters = {"sentinel"}, .isInvulnerable = true}));
        std::vector<WeakContent> versions;
        for (int tick = 10; tick <= 700; tick += 10) {
            must(run.apply(walkerWithHealth(*run.simulation().content(), tick)));
            versions.emplace_back(run.simulation().content());
            letBotPlay(run, tick);
        }
        // At five and ten seconds, and the present one.
        QCOMPARE(livingCountOf(versions), 3);
        run.seek(0, 0);
        run.takeOver();
        QCOMPARE(livingCountOf(versions), 0);
    }
};

const Suite<TraceTest> traceSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "trace_test.moc"
