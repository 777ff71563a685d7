#include "editor/export/playable.h"
#include "editor/project/store/samples.h"
#include "runtime/base/files.h"
#include "runtime/bots/bot.h"
#include "runtime/replay/playthrough.h"
#include "runtime/save/recorder.h"
#include "runtime/save/recording_file.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

#include <fstream>

namespace playbench::tests {

namespace {

using replay::Playthrough;

namespace {

/// Lets the default bot play on to that tick.
void playUntil(Playthrough& run, int tick) {
    const sim::Simulation& simulation = run.simulation();
    bots::Bot bot(bots::skills().front(), 0, simulation.frame().seed);
    while (simulation.tick() < tick && simulation.outcome() == sim::Outcome::Playing) {
        if (const auto command = bot.decide(simulation)) {
            must(run.apply(*command));
        }
        run.step();
    }
}

Playthrough playedFor(int ticks, const std::string& id = "survivors") {
    Playthrough run =
        must(Playthrough::start(contentOf(sample(id)), {.seed = 5, .isInvulnerable = true}));
    playUntil(run, ticks);
    return run;
}

std::uint64_t hashNow(const Playthrough& run) {
    return sim::stateHash(run.simulation());
}

sim::EditContent withTougherEnemies(const Project& project) {
    sim::EditContent edit;
    for (const editor::RecordPtr& enemy : project.records("enemies")) {
        edit.changes.push_back(editor::playableRecord(
            editor::ResolvedProject(with(project, enemy->key.name() + "/max_health", "77")),
            enemy->key));
    }
    return edit;
}

bool hasLine(const std::vector<replay::RunLog::Line>& lines, replay::RunLog::Kind kind) {
    return std::ranges::count(lines, kind, &replay::RunLog::Line::kind) > 0;
}

} // namespace

class PlaythroughTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void goingToRandomTicksAndPlayingOnMatchesTheUninterruptedRun() {
        for (const editor::Sample& one : editor::listSamples()) {
            Playthrough run = playedFor(900, one.id);
            must(run.apply(withTougherEnemies(sample(one.id))));
            must(run.apply(sim::Cheat{sim::Cheat::Kind::Act, "give_gold:500"}));
            playUntil(run, 4000);
            // The hash just after each step, from a replay that restores nothing.
            std::map<int, std::uint64_t> hashes;
            auto straight =
                must(sim::Simulation::start(contentOf(sample(one.id)), run.recording().setup));
            replay::HeldInputs inputs = {};
            const auto stepTo = [&](int tick) {
                for (int now = straight.tick(); now < tick; ++now) {
                    straight.step(inputs);
                    hashes[straight.tick()] = sim::stateHash(straight);
                }
            };
            for (const replay::Entry& entry : run.recording().commands) {
                stepTo(entry.tick);
                must(replay::send(entry.action, straight, inputs));
            }
            stepTo(run.endTick());
            QVERIFY(rc::check([&] {
                const int from = *rc::gen::resize(100, rc::gen::inRange(0, run.endTick()));
                const int until = std::min(run.endTick(), from + *rc::gen::inRange(1, 400));
                run.seek(from);
                for (int tick = from; tick < until; ++tick) {
                    run.step();
                }
                RC_ASSERT(hashNow(run) == hashes.at(until));
            }));
        }
    }

    void takingOverForgetsTheFutureAndStillReplays() {
        Playthrough run = playedFor(1500);
        run.addNote("Late", {});
        run.seek(700);
        QVERIFY(run.isInThePast());
        must(run.apply(sim::Cheat{sim::Cheat::Kind::KillAll}));
        QCOMPARE(run.endTick(), 700);
        QVERIFY(run.recording().notes.empty());
        QVERIFY(run.runLog().lines().back().tick <= 700);
        QCOMPARE(std::ranges::count(run.runLog().lines(), "Cheat: kill all",
                                    &replay::RunLog::Line::text),
                 1);
        playUntil(run, 1000);
        run.seal();
        const Playthrough again = must(Playthrough::open(run.recording()));
        QVERIFY(!again.divergence());
        QCOMPARE(hashNow(again), hashNow(run));
    }

    void aRefusedCheatLeavesTheFutureAlone() {
        Playthrough run = playedFor(600);
        run.seek(300);
        PLAYBENCH_CONTAINS(failureOf(run.apply(sim::Cheat{sim::Cheat::Kind::Act, "spawn:wakler"})),
                           "'walker'");
        QCOMPARE(run.endTick(), 600);
    }

    void aFileHoldsTheSetUpNotesAndAssets() {
        const Sandbox sandbox("rpg");
        Playthrough run = must(Playthrough::start(contentOf(rpg()), {.seed = UINT64_MAX,
                                                                     .characters = {"wanderer"},
                                                                     .headStart = {3, 70},
                                                                     .level = "forest",
                                                                     .readyQuest = "the_seal"}));
        playUntil(run, 500);
        run.addNote("Ein \"Fehler\"\n日本語", std::string("\x89PNG\0.", 6));
        run.seal();
        must(save::writeRecording(sandbox.path("one.pbrec"), run.recording(), rpg().assets()));
        const save::RecordingFile file = must(save::readRecording(sandbox.path("one.pbrec")));
        QCOMPARE(file.recording.notes.at(0).text, "Ein \"Fehler\"\n日本語");
        QCOMPARE(file.recording.notes.at(0).screenshot.size(), 6U);
        QVERIFY(!file.assets.empty());
        for (const auto& [path, bytes] : file.assets) {
            QVERIFY(bytes == sandbox.read("project/" + path));
        }
        QCOMPARE(hashNow(must(Playthrough::open(file.recording))), hashNow(run));
    }

    void whatARecorderHasWrittenOutlivesACrash() {
        const Sandbox sandbox;
        Playthrough run = playedFor(0);
        {
            save::Recorder recorder(sandbox.path("recordings"));
            recorder.load(run);
            for (int tick = 10; tick <= 900; tick += 10) {
                playUntil(run, tick);
                must(recorder.follow(run));
            }
        }
        const auto file = save::recordingsIn(sandbox.path("recordings")).at(0);
        std::ofstream(save::tailOf(file), std::ios::app) << "901 inp";
        const Playthrough again =
            must(Playthrough::open(must(save::readRecording(file)).recording));
        QVERIFY(!again.divergence());
        QCOMPARE(again.endTick(), 900);
        QCOMPARE(hashNow(again), hashNow(run));
    }

    void aFolderKeepsTheLastRecordingsAndAllOtherFiles() {
        const Sandbox sandbox;
        sandbox.write("recordings/mine.pbrec", "kept");
        Playthrough run = playedFor(1);
        save::Recorder recorder(sandbox.path("recordings"));
        for (int count = 0; count < 23; ++count) {
            recorder.load(run);
            run.step();
            must(recorder.finish(run));
        }
        QCOMPARE(save::recordingsIn(sandbox.path("recordings")).size(), 21U);
        QCOMPARE(sandbox.read("recordings/mine.pbrec"), "kept");
    }

    void takingOverKeepsWhatCameAfterAndANoteIsNeverRemoved() {
        const Sandbox sandbox;
        Playthrough run = playedFor(0);
        save::Recorder recorder(sandbox.path("recordings"));
        recorder.load(run);
        playUntil(run, 300);
        must(recorder.follow(run));
        run.addNote("Here", "");
        must(recorder.follow(run));
        const std::filesystem::path noted = recorder.file();
        QCOMPARE(save::recordingsIn(sandbox.path("recordings")).size(), 1U);
        run.seek(100);
        run.takeOver();
        for (int count = 0; count < 23; ++count) {
            run.step();
            must(recorder.finish(run));
            recorder.load(run);
        }
        const replay::Recording kept = must(save::readRecording(noted)).recording;
        QCOMPARE(kept.endTick, 300);
        QCOMPARE(kept.notes.at(0).text, "Here");
    }

    void theRunLogSaysWhatKilledThePlayer() {
        using Kind = replay::RunLog::Kind;
        Playthrough run = must(Playthrough::start(contentOf(survivors()),
                                                  {.characters = {"sentinel"}, .firstWave = 12}));
        bots::Bot idle(must(bots::findSkill("idle")), 0, 1);
        const sim::Simulation& simulation = run.simulation();
        const double health = simulation.frame().bodies.health[0];
        for (int tick = 0; tick < 20'000 && simulation.outcome() == sim::Outcome::Playing; ++tick) {
            if (const auto command = idle.decide(simulation)) {
                must(run.apply(*command));
            }
            run.step();
        }
        const auto recap = run.runLog().recapAt(simulation.tick());
        QVERIFY(hasLine(recap, Kind::Hurt));
        QCOMPARE(recap.back().kind, Kind::Death);
        QVERIFY(run.runLog().recapAt(simulation.tick() - 1).empty());
        QVERIFY(hasLine(run.runLog().lines(), Kind::Wave));
        double taken = 0;
        for (const auto& total : run.runLog().damageUntil(simulation.tick())) {
            taken += total.isTaken ? total.damage : 0;
        }
        QVERIFY(taken >= health);
    }
};

const Suite<PlaythroughTest> playthroughSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "playthrough_test.moc"
