#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace playbench::tests {
namespace {

/// The sample, linked to a workbook beside it.
class SyncedProject {
public:
    SyncedProject() {
        writeBook("1", "10");
        const Finished linked = playbench({"import", "project", "balance.xlsx", "--link"});
        if (linked.status != 0) {
            qFatal("%s", linked.errors.c_str());
        }
    }

    Finished playbench(const QStringList& arguments) const {
        return runProgram(sandbox, "playbench", arguments);
    }

    void writeBook(const std::string& xp, const std::string& damage) const {
        sandbox.write("balance.xlsx",
                      xlsxOf({{"Enemies", R"([["id", "xp_value", "contact_damage"], ["walker", )" +
                                              xp + ", " + damage + "]]"}}));
    }

    Json walker() const { return Json::parse(sandbox.read("project/enemies/walker.json")); }

    void setXp(int xp) const {
        Json record = walker();
        record["xp_value"] = xp;
        sandbox.write("project/enemies/walker.json", record.dump());
    }

    Sandbox sandbox;
};

class SyncTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void checksAndDryRunsWriteNothing() {
        const SyncedProject game;
        QCOMPARE(game.playbench({"sync", "project", "--check"}).status, 0);
        game.writeBook("2", "10");
        const auto before = game.sandbox.files();
        QCOMPARE(game.playbench({"sync", "project", "--check"}).status, 1);
        const Finished dry = game.playbench({"sync", "project", "--dry-run"});
        QCOMPARE(dry.status, 0);
        PLAYBENCH_CONTAINS(dry.output, "changed enemies/walker\n  xp_value: 1 → 2\n");
        QVERIFY(game.sandbox.files() == before);
        QCOMPARE(game.playbench({"sync", "project", "balance.xlsx"}).status, 0);
        QCOMPARE(game.walker()["xp_value"], Json(2));
        QCOMPARE(game.playbench({"sync", "project", "--check"}).status, 0);
    }

    void refusesAConflictUnlessASideIsChosen() {
        for (const auto& [side, xp] : {std::pair{"file", 2}, {"project", 3}}) {
            const SyncedProject game;
            game.writeBook("2", "11");
            game.setXp(3);
            const auto before = game.sandbox.files();
            const Finished refused = game.playbench({"sync", "project", "--format", "json"});
            QCOMPARE(refused.status, 1);
            QCOMPARE(Json::parse(refused.output)["links"][0]["conflicts"],
                     Json::parse(R"([{"record": "enemies/walker", "pointer": "/xp_value",
                                      "was": 1, "file": 2, "project": 3}])"));
            QVERIFY(game.sandbox.files() == before);
            QCOMPARE(game.playbench({"sync", "project", "--take", side}).status, 0);
            QCOMPARE(game.walker()["xp_value"], Json(xp));
            QCOMPARE(game.walker()["contact_damage"], Json(11));
            QCOMPARE(game.playbench({"sync", "project", "--check"}).status, 0);
        }
    }

    void aFaultyOrMissingFileChangesNothing() {
        const SyncedProject game;
        const auto before = game.sandbox.files();
        game.writeBook("2", "-4");
        const Finished faulty = game.playbench({"sync", "project"});
        QCOMPARE(faulty.status, 1);
        PLAYBENCH_CONTAINS(faulty.errors, "C2");
        game.sandbox.write("balance.xlsx", game.sandbox.read("balance.xlsx").substr(0, 300));
        QCOMPARE(game.playbench({"sync", "project"}).status, 1);
        std::filesystem::remove(game.sandbox.path("balance.xlsx"));
        const Finished missing = game.playbench({"sync", "project"});
        QCOMPARE(missing.status, 2);
        PLAYBENCH_CONTAINS(missing.errors, "../balance.xlsx is missing");
        PLAYBENCH_CONTAINS(missing.errors, "To unlink it, delete mappings/balance.link.json.");
        QVERIFY(game.sandbox.files() == before);
    }

    void extractingOntoTheFileMovesTheBaseline() {
        const SyncedProject game;
        game.setXp(5);
        QCOMPARE(
            game.playbench({"extract", "project", "all", "strings", "-o", "./balance.xlsx"}).status,
            0);
        game.setXp(1);
        const auto before = game.sandbox.files();
        QCOMPARE(game.playbench({"sync", "project"}).status, 0);
        QVERIFY(game.sandbox.files() == before);
    }

    void extractingOverChangesOrErrorsIsRefused() {
        const SyncedProject game;
        const QStringList extract = {"extract", "project", "enemies", "-o", "balance.xlsx"};
        for (const char* xp : {"2", "-4"}) {
            game.writeBook(xp, "10");
            const std::string book = game.sandbox.read("balance.xlsx");
            const Finished refused = game.playbench(extract);
            QCOMPARE(refused.status, 1);
            PLAYBENCH_CONTAINS(refused.errors, "ync first");
            QVERIFY(game.sandbox.read("balance.xlsx") == book);
        }
        std::filesystem::remove(game.sandbox.path("balance.xlsx"));
        QCOMPARE(game.playbench(extract).status, 0);
        QCOMPARE(game.playbench({"sync", "project", "--check"}).status, 0);
    }

    void importingTheFileMovesTheBaseline() {
        const SyncedProject game;
        game.writeBook("5", "10");
        QCOMPARE(game.playbench({"import", "project", "balance.xlsx"}).status, 0);
        game.writeBook("1", "10");
        QCOMPARE(game.playbench({"sync", "project"}).status, 0);
        QCOMPARE(game.walker()["xp_value"], Json(1));
    }

    void refusesWhatItDoesNotKnow() {
        const SyncedProject game;
        QCOMPARE(game.playbench({"sync", "project", "other.xlsx"}).status, 2);
        QCOMPARE(game.playbench({"sync", "project", "--take", "both"}).status, 2);
    }

    void branchesThatTookInOtherChangesMerge() {
        const SyncedProject game;
        const auto commitSync = [&](const char* xp, const char* damage) {
            game.writeBook(xp, damage);
            return game.playbench({"sync", "project"}).status == 0 &&
                   runGit(game.sandbox, {"commit", "-am", "Sync"}).status == 0;
        };
        QCOMPARE(runGit(game.sandbox, {"init", "-b", "main"}).status, 0);
        QCOMPARE(game.playbench({"setup", "project"}).status, 0);
        QCOMPARE(runGit(game.sandbox, {"add", "."}).status, 0);
        QCOMPARE(runGit(game.sandbox, {"commit", "-m", "Link"}).status, 0);
        QCOMPARE(runGit(game.sandbox, {"branch", "other"}).status, 0);
        QVERIFY(commitSync("2", "10"));
        QCOMPARE(runGit(game.sandbox, {"checkout", "other"}).status, 0);
        QVERIFY(commitSync("1", "11"));
        QCOMPARE(runGit(game.sandbox, {"merge", "main", "-m", "Merge"}).status, 0);
        game.writeBook("2", "11");
        QCOMPARE(game.playbench({"sync", "project"}).status, 0);
        QCOMPARE(runGit(game.sandbox, {"status", "--short"}).output, "");
        PLAYBENCH_CONTAINS(game.sandbox.read("project/mappings/balance.link.json"),
                           R"("contact_damage":11)");
    }

    void worksInATeammatesCloneAfterARename() {
        const SyncedProject game;
        QCOMPARE(game.playbench({"rename", "project", "enemies/walker", "shambler"}).status, 0);
        for (const QStringList& step : {QStringList{"init", "-b", "main"},
                                        {"add", "."},
                                        {"commit", "-m", "Link"},
                                        {"clone", ".", "../teammate/game"}}) {
            QCOMPARE(runGit(game.sandbox, step).status, 0);
        }
        game.writeBook("2", "10");
        std::filesystem::rename(game.sandbox.path("balance.xlsx"),
                                game.sandbox.path("teammate/balance.xlsx"));
        QCOMPARE(game.playbench({"sync", "teammate/game"}).status, 0);
        QCOMPARE(Json::parse(game.sandbox.read("teammate/game/enemies/shambler.json"))["xp_value"],
                 Json(2));
        QCOMPARE(game.playbench({"validate", "teammate/game"}).status, 0);
    }
};

const Suite<SyncTest> syncSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "sync_test.moc"
