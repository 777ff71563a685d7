#include "runtime/replay/checkpoints.h"
#include "runtime/save/recorder.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// "1" hashes the fields of the first release's state, and "traced" has checkpoints of its trace.
/// Neither file is ever written again.
replay::Recording keptRecording(const char* folder) {
    const std::filesystem::path formats = PLAYBENCH_SOURCE "/tests/formats";
    return must(save::readRecording(formats / folder / "run.pbrec")).recording;
}

/// "60: bodies commands", or nothing if it replays.
std::string divergenceOf(const replay::Recording& recording) {
    const auto divergence = must(replay::Playthrough::open(recording)).divergence();
    if (!divergence) {
        return "";
    }
    std::string text = std::to_string(divergence->tick) + ":";
    for (const std::string& part : divergence->parts) {
        text.append(" ").append(part);
    }
    return text;
}

/// With the first input after the first second changed.
template <class Change>
replay::Recording withInputChanged(replay::Recording recording, Change change) {
    const auto entry = std::ranges::find_if(recording.commands, [](const replay::Entry& one) {
        return one.tick >= 60 && std::holds_alternative<replay::SetInput>(one.action);
    });
    change(std::get<replay::SetInput>(entry->action).input);
    return recording;
}

/// As if the rule for the players' health had changed.
replay::Recording withMoreHealth(replay::Recording recording) {
    for (content::ResolvedRecord& record : recording.content) {
        if (record.type == "characters" && record.id == "witch") {
            Json witch = *record.value;
            witch["stats"]["max_health"] = 86;
            record.value = std::make_shared<const Json>(witch);
        }
    }
    return recording;
}

class KeptRecordingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTracedOneReplays() {
        const replay::Recording recording = keptRecording("traced");
        QCOMPARE(recording.checkpoints.size(), 20U);
        QVERIFY(recording.ending);
        QCOMPARE(divergenceOf(recording), "");
    }

    void aChangedCommandIsNoticedAtTheNextCheckpoint() {
        const auto turnBack = [](sim::Input& input) {
            input.move = sim::Stick::of(input.move.direction() * -1);
        };
        const std::string old = divergenceOf(withInputChanged(keptRecording("1"), turnBack));
        QVERIFY2(old.starts_with("120: ") && old.ends_with(" commands"), old.c_str());
        PLAYBENCH_CONTAINS(old, "actors.x");
        const std::string traced =
            divergenceOf(withInputChanged(keptRecording("traced"), turnBack));
        QVERIFY2(traced.starts_with("120: ") && traced.ends_with(" commands"), traced.c_str());
        PLAYBENCH_CONTAINS(traced, "bodies");
    }

    void evenACommandThatChangesNothingIsNoticed() {
        for (const char* folder : {"1", "traced"}) {
            replay::Recording recording = keptRecording(folder);
            // The next entry, of the same tick, replaces this input before any step.
            const auto entry =
                std::ranges::find_if(recording.commands, [](const replay::Entry& one) {
                    return std::holds_alternative<replay::SetInput>(one.action);
                });
            recording.commands.insert(entry, {entry->tick, replay::SetInput{}});
            QCOMPARE(divergenceOf(recording), "60: commands");
        }
    }

    void aChangeInPlayIsNoticed() {
        QCOMPARE(divergenceOf(withMoreHealth(keptRecording("1"))),
                 "60: actors.health actors.maxHealth");
        QCOMPARE(divergenceOf(withMoreHealth(keptRecording("traced"))), "60: bodies");
    }

    void aDivergenceOfTheFirstReleaseNamesBothVersions() {
        const replay::Recording recording = withMoreHealth(keptRecording("1"));
        const auto divergence = must(replay::Playthrough::open(recording)).divergence();
        QCOMPARE(save::describeDivergence(recording, divergence.value_or(replay::Divergence())),
                 "The replay diverges at tick 60, in actors.health and actors.maxHealth. It was "
                 "recorded by Playbench 0.1.0 (simulation 1), and this is " PLAYBENCH_VERSION
                 " (simulation " +
                     std::to_string(sim::version) + ").");
    }

    void playingOnGivesARecordingOfThisVersionThatOutlivesACrash() {
        for (const bool diverges : {false, true}) {
            for (const int from : {250, 600}) {
                const Sandbox sandbox;
                auto run = must(replay::Playthrough::open(
                    diverges ? withMoreHealth(keptRecording("1")) : keptRecording("1")));
                save::Recorder recorder(sandbox.path("recordings"));
                recorder.load(run);
                run.seek(from);
                // It is written with its old checkpoints first.
                run.addNote("Here", "");
                must(recorder.follow(run));
                run.takeOver();
                for (int step = 0; step < 130; ++step) {
                    run.step();
                    must(recorder.follow(run));
                }
                const replay::Recording written =
                    must(save::readRecording(recorder.file())).recording;
                QCOMPARE(written.simulationVersion, sim::version);
                QCOMPARE(written.partNames, replay::checkpointParts());
                QCOMPARE(std::ssize(written.checkpoints), (from + 130) / 60);
                QCOMPARE(divergenceOf(written), "");
            }
        }
    }
};

const Suite<KeptRecordingsTest> keptRecordingsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "kept_recordings_test.moc"
