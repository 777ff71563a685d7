#include "editor/project/refactor/upgrade.h"
#include "editor/project/store/storage.h"
#include "runtime/bundle/bundle.h"
#include "runtime/replay/playthrough.h"
#include "runtime/save/recording_file.h"
#include "runtime/save/save_slot.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// Files as the first release wrote them. They are never written again.
std::filesystem::path formatOne() {
    return PLAYBENCH_SOURCE "/tests/formats/1";
}

class ReleasedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProjectOpensWhole() {
        const Project stored = must(editor::loadProject(formatOne() / "project"));
        const Project project = after(stored, editor::upgradeProject(stored));
        QCOMPARE(project.recordCount(), 130);
        QCOMPARE(contentOf(project)->project().name, "Format 1");
        QCOMPARE(valueIn(project, "factions/moles/leader"), "rat");
    }

    void aBundleIsSoundAndPlays() {
        const Sandbox sandbox;
        const QString file = QString::fromStdString(formatOne() / "game.zip");
        QCOMPARE(runProgram(sandbox, "playbench", {"verify", file}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"simulate", file, "--max-ticks", "600"}).status,
                 0);
    }

    void aRecordingReplaysWithoutDiverging() {
        const replay::Recording recording =
            must(save::readRecording(formatOne() / "run.pbrec")).recording;
        QCOMPARE(recording.notes.at(0).text, "A note");
        QCOMPARE(recording.endTick, 600);
        QCOMPARE(recording.checkpoints.size(), 10U);
        const replay::Playthrough run = must(replay::Playthrough::open(recording));
        const auto& divergence = run.divergence();
        QCOMPARE(divergence ? save::describeDivergence(recording, *divergence) : "", "");
        // As in the saved game, which the first release made at the end of this run.
        const sim::Frame& frame = run.simulation().frame();
        QCOMPARE(frame.tick, 600);
        QCOMPARE(frame.level.floor, 2);
        QCOMPARE(frame.players.at(0).kills, 18);
    }

    void aSavedGameAndItsProfileGoOn() {
        const Sandbox sandbox;
        for (const char* file : {"game.save", "game.save.profiles"}) {
            std::filesystem::copy(formatOne() / file, sandbox.path(file));
        }
        const sim::Profile profile =
            must(save::readProfiles(sandbox.path("game.save.profiles"))).players.at(0);
        QCOMPARE(profile.bank, 120);
        QCOMPARE(profile.skills.size(), 1);
        const auto all =
            must(content::Content::load(must(bundle::read(formatOne() / "game.zip")).records));
        save::SaveSlot saveSlot(sandbox.path("game.save"));
        must(saveSlot.openProfiles());
        const replay::Playthrough run = must(saveSlot.resume(all, 1));
        QCOMPARE(run.simulation().frame().level.floor, 2);
        QCOMPARE(run.simulation().frame().players.at(0).gold, 77);
    }
};

const Suite<ReleasedTest> releasedSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "released_test.moc"
