#include "editor/exchange/links/link_poll.h"
#include "editor/export/export.h"
#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"
#include "tests/editor/exchange/linked_sheet.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

#include <fstream>

namespace playbench::tests {
namespace {

using namespace editor;

class LinksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesTheFilesChangesAndKeepsTheProjects() {
        LinkedSheet pests = linkedPests();
        pests.set("enemies/rat/xp_value", "7");
        pests.set("enemies/rat/radius", "9");
        const std::string file = pestRows("rat,Rat,11,1\nbat,Bat,20,2\n");
        QCOMPARE(pests.differences(file).summary(), "1 change");
        QCOMPARE(pests.sync(file), "");
        QCOMPARE(pests.value("enemies/rat/max_health"), Json(11));
        QCOMPARE(pests.value("enemies/rat/xp_value"), Json(7));
        QCOMPARE(pests.value("enemies/rat/radius"), Json(9));
        QVERIFY(!pests.differences(file).hasFileChanged);
    }

    void movingRowsAndColumnsIsNoChange() {
        QVERIFY(!linkedPests()
                     .differences("xp_value;id;max_health;name\r\n2;bat;20;Bat\r\n1;rat;10;Rat\r\n")
                     .hasFileChanged);
    }

    void aValueChangedOnBothSidesIsAskedAboutOnce() {
        LinkedSheet pests = linkedPests();
        pests.set("enemies/rat/max_health", "12");
        const std::string file = pestRows("rat,Rat,11,1\nbat,Bat,20,2\n");
        const Conflict conflict = pests.differences(file).conflicts.at(0);
        QCOMPARE(Json({*conflict.base, *conflict.theirs, *conflict.ours}), Json({10, 11, 12}));
        QCOMPARE(pests.sync(file, Side::Ours), "enemies/rat/max_health ");
        QCOMPARE(pests.sync(file, Side::Theirs), "");
        QCOMPARE(pests.value("enemies/rat/max_health"), Json(12));
    }

    void undoingMakesTheDifferencesPendingAgain() {
        LinkedSheet pests = linkedPests();
        const std::string file = pestRows("rat,Rat,11,1\nbat,Bat,20,2\n");
        const ChangeSet step = must(mergeLink(must(pests.plan(file)), {}));
        pests.project = pests.project.with(step.patches).with(step.inverted().patches);
        QCOMPARE(pests.differences(file).summary(), "1 change");
    }

    void anEmptiedCellRemovesItsValueAndABlankOneDoesNot() {
        LinkedSheet pests(survivors(), "enemies.csv", "id,xp_value,contact_damage\nwalker,3,\n");
        QCOMPARE(pests.sync("id,xp_value,contact_damage,max_health\nwalker,,,\n"), "");
        QCOMPARE(pests.value("enemies/walker/xp_value"), Json());
        QCOMPARE(pests.value("enemies/walker/contact_damage"), Json(10));
        QCOMPARE(pests.value("enemies/walker/max_health"), Json("15 + 8 * wave"));
        QCOMPARE(pests.sync("id,xp_value,contact_damage\nwalker,,4\n"), "");
        QCOMPARE(pests.value("enemies/walker/contact_damage"), Json(4));
    }

    void aRemovedColumnOrTableRemovesNothing() {
        const LinkedSheet pests = linkedPests();
        QVERIFY(pests.differences("id,name\nrat,Rat\nbat,Bat\n").isEmpty());
        const auto book = [](bool hasEnemies) {
            std::vector<SheetSketch> sheets = {{"Items", R"([["id", "name"], ["hat", "Hat"]])"}};
            if (hasEnemies) {
                sheets.push_back({"Enemies", R"([["id", "xp_value"], ["walker", 1]])"});
            }
            return xlsxOf(sheets);
        };
        const LinkedSheet both(survivors(), "balance.xlsx", book(true));
        QVERIFY(both.differences(book(false)).isEmpty());
        QCOMPARE(must(both.plan(book(false))).diagnostics.back().code, "table-gone");
    }

    void aFileWithErrorsChangesNothingAndSaysWhy() {
        const LinkPlan plan = must(linkedPests().plan(pestRows("rat,Rat,11,1\nbat,Bat,20,-5\n")));
        QCOMPARE(failureOf(mergeLink(plan, {})),
                 "../enemies.csv has 1 error, so nothing was changed.");
        QCOMPARE(plan.diagnostics.at(0).position, Position(3, 4));
    }

    void emptyingARequiredCellIsAnError() {
        const LinkPlan plan = must(linkedPests().plan(pestRows("rat,Rat,,1\nbat,Bat,20,2\n")));
        QCOMPARE(plan.errorCount(), 1);
        PLAYBENCH_CONTAINS(plan.diagnostics.at(0).message, "max_health");
    }

    void aNewRowForAnExistingRecordAsksAboutItsOtherValues() {
        LinkedSheet pests = linkedPests();
        QCOMPARE(
            pests.sync(pestRows("rat,Rat,10,1\nbat,Bat,20,2\nwalker,Walker,,5\n"), Side::Theirs),
            "enemies/walker/xp_value ");
        QCOMPARE(pests.value("enemies/walker/xp_value"), Json(5));
        QCOMPARE(pests.value("enemies/walker/contact_damage"), Json(10));
    }

    void asksBeforeDeletingWhatIsUsedOrHoldsMoreThanItsRow() {
        LinkedSheet pests(survivors(), "enemies.csv",
                          "id,name,max_health,extends\nrat,Rat,1,\nbat,Bat,1,\nowl,Owl,1,bat\n"
                          "elk,Elk,1,\nboss,Boss,1,\n");
        pests.project = withFile(pests.project, "enemies/heir", R"({"extends": "owl"})");
        pests.project = withFile(pests.project, "wave_tables/main", R"({"waves": [{}]})");
        const std::string file = "id,name,max_health,extends\nrat,Rat,1,\n";
        QCOMPARE(pests.sync(file), "enemies/boss enemies/owl enemies/bat ");
        QVERIFY(pests.has("enemies/boss") && pests.has("enemies/owl") && pests.has("enemies/bat"));
        QVERIFY(!pests.has("enemies/elk"));
        QCOMPARE(pests.sync(file), "");
    }

    void followsARecordThatWasRenamedInTheProject() {
        LinkedSheet pests = linkedPests();
        pests.rename("enemies/rat", "mouse");
        pests.rename("enemies/mouse", "vole");
        QVERIFY(!pests.differences(pestRows("rat,Rat,10,1\nbat,Bat,20,2\n")).hasFileChanged);
        QCOMPARE(pests.sync(pestRows("rat,Rat,11,1\nbat,Bat,20,2\n")), "");
        QCOMPARE(pests.value("enemies/vole/max_health"), Json(11));
        // The file takes over the new id, and then gives the old one to another enemy.
        pests.set("enemies/vole/xp_value", "7");
        QCOMPARE(pests.sync(pestRows("vole,Rat,12,1\nbat,Bat,20,2\n")), "");
        QVERIFY(!pests.has("enemies/rat"));
        QCOMPARE(pests.sync(pestRows("vole,Rat,12,1\nbat,Bat,20,2\nrat,New,1,1\n")), "");
        QCOMPARE(pests.value("enemies/vole/max_health"), Json(12));
        QCOMPARE(pests.value("enemies/vole/xp_value"), Json(7));
        QCOMPARE(pests.value("enemies/rat/name"), Json("New"));
    }

    void followsTwoRecordsThatSwappedTheirIds() {
        LinkedSheet pests = linkedPests();
        pests.rename("enemies/rat", "spare");
        pests.rename("enemies/bat", "rat");
        pests.rename("enemies/spare", "bat");
        QCOMPARE(pests.sync(pestRows("rat,Rat,11,1\nbat,Bat,21,2\n")), "");
        QCOMPARE(pests.value("enemies/bat/max_health"), Json(11));
        QCOMPARE(pests.value("enemies/rat/max_health"), Json(21));
    }

    void followsARenameIntoTheFilesReferences() {
        LinkedSheet waves = linkedWaves();
        waves.rename("enemies/walker", "shambler");
        QCOMPARE(waves.sync(sideWaves("1,20,5,9\n2,30,15,2\n3,40,25,3\n4,50,35,4\n")), "");
        QCOMPARE(waves.value("wave_tables/side/waves/0/enemy_weights"), Json({{"shambler", 9}}));
        QCOMPARE(waves.value("wave_tables/side/waves/3/enemy_weights"), Json({{"shambler", 4}}));
    }

    void aRowWithAnotherIdRenamesItsRecord() {
        LinkedSheet pests = linkedPests();
        pests.set("enemies/rat/radius", "9");
        pests.project = withFile(pests.project, "enemies/heir", R"({"extends": "rat"})");
        const std::string file = pestRows("mouse,Rat,10,1\nbat,Bat,20,2\n");
        QCOMPARE(pests.sync(file), "");
        QVERIFY(!pests.has("enemies/rat"));
        QCOMPARE(pests.value("enemies/mouse/radius"), Json(9));
        QCOMPARE(pests.value("enemies/heir/extends"), Json("mouse"));
        QVERIFY(!pests.differences(file).hasFileChanged);
    }

    void mergesAListEntryByEntry() {
        LinkedSheet pests(survivors(), "enemies.csv", "id,tags\nwalker,\"small, furry\"\n");
        pests.set("enemies/walker/tags", R"(["loud", "small", "furry"])");
        QCOMPARE(pests.sync("id,tags\nwalker,\"small, furry, quick\"\n"), "");
        QCOMPARE(pests.value("enemies/walker/tags"), Json({"loud", "small", "furry", "quick"}));
    }

    void mergesWavesValueByValue() {
        LinkedSheet waves = linkedWaves();
        waves.set("wave_tables/side/waves/0/max_alive", "6");
        waves.set("wave_tables/side/waves/2/duration", "45");
        QCOMPARE(waves.sync(sideWaves("1,22,5,1\n2,33,15,2\n3,44,25,3\n")),
                 "wave_tables/side/waves/2/duration ");
        QCOMPARE(waves.durations(), Json({22, 33, 45}));
        QCOMPARE(waves.value("wave_tables/side/waves/0/max_alive"), Json(6));
    }

    void mergesWavesOfWhichTheFileChangedEveryCell() {
        LinkedSheet waves = linkedWaves();
        waves.set("wave_tables/side/waves/1/hazards", "2");
        QCOMPARE(waves.sync(sideWaves("1,21,6,4\n2,31,16,5\n3,41,26,6\n")), "");
        QCOMPARE(waves.durations(), Json({21, 31, 41}));
        QCOMPARE(waves.value("wave_tables/side/waves/1/hazards"), Json(2));
    }

    void aWaveThatTheProjectMovedStillGetsItsRow() {
        LinkedSheet waves = linkedWaves();
        waves.project = after(waves.project, insertEntry(waves.project, {"wave_tables", "side"},
                                                         "/waves", 0, {{"duration", 7}}));
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n2,33,15,2\n3,40,25,3\n")), "");
        QCOMPARE(waves.durations(), Json({7, 20, 33, 40}));
    }

    void aWaveThatTheFileInsertedLeavesTheProjectsEditWithItsWave() {
        LinkedSheet waves = linkedWaves();
        waves.set("wave_tables/side/waves/1/duration", "35");
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n2,25,9,8\n3,30,15,2\n4,40,25,3\n")), "");
        QCOMPARE(waves.durations(), Json({20, 25, 35, 40}));
    }

    void deletesAWaveWhetherOrNotTheRestIsRenumbered() {
        LinkedSheet waves = linkedWaves();
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n3,40,25,3\n")), "");
        QCOMPARE(waves.durations(), Json({20, 40}));
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n3,41,25,3\n")), "");
        QCOMPARE(waves.durations(), Json({20, 41}));
        QVERIFY(waves.differences(sideWaves("1,20,5,1\n2,41,25,3\n")).isEmpty());
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n2,30,15,2\n3,41,25,3\n")), "");
        QCOMPARE(waves.durations(), Json({20, 30, 41}));
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n")), "");
        QCOMPARE(waves.durations(), Json({20}));
    }

    void asksBeforeDeletingAWaveThatHoldsMoreThanItsRow() {
        const std::size_t count = valueIn(survivors(), "wave_tables/main/waves").size();
        for (const Side side : {Side::Ours, Side::Theirs}) {
            LinkedSheet waves(survivors(), "waves.csv", "wave,duration\n1,20\n2,20\n3,20\n",
                              {.type = "wave_tables/main"});
            QCOMPARE(waves.sync("wave,duration\n1,20\n3,20\n", side), "wave_tables/main/waves/1 ");
            QCOMPARE(waves.sync("wave,duration\n1,20\n3,20\n", side), "");
            QCOMPARE(waves.value("wave_tables/main/waves").size(),
                     side == Side::Ours ? count : count - 1);
        }
    }

    void mergesTranslationsKeyByKey() {
        const auto sheet = [](const std::string& walker) {
            return "key,en,fr\nenemies/walker/name,Walker," + walker +
                   "\nenemies/runner/name,Runner,Coureur\n";
        };
        LinkedSheet strings(survivors(), "strings.csv", sheet("Marcheur"));
        strings.rename("enemies/walker", "shambler");
        QCOMPARE(strings.sync(sheet("Rodeur")), "");
        const std::string stored = strings.value("languages/fr/strings").dump();
        PLAYBENCH_CONTAINS(stored,
                           R"("key":"enemies/shambler/name","source":"Walker","text":"Rodeur")");
        QVERIFY(stored.find("enemies/walker") == std::string::npos);
    }

    void findsATableAgainThatHasGrownInASharedSheet() {
        const auto sheet = [](const std::string& rows) {
            return "Enemies,,\nid,name,max_health\n" + rows +
                   ",,\n,,\nItems,,\nid,name,\nhat,Hat,\ncap,Cap,\n";
        };
        const std::string first = sheet("rat,Rat,10\nbat,Bat,20\n");
        const auto tables =
            suggestTables(survivors(), must(openImportFile("all.csv", first, {})), {});
        QCOMPARE(tables.size(), 2);
        LinkedSheet both(survivors(), "all.csv", first, {.tables = tables});
        QCOMPARE(both.sync(sheet("owl,Owl,5\nrat,Rat,10\nbat,Bat,20\n")), "");
        QVERIFY(both.has("enemies/owl") && both.has("enemies/bat") && both.has("items/cap"));
    }

    void asksAboutARowThatLeftAClosedRange() {
        LinkedSheet pests(survivors(), "enemies.csv", pestRows("rat,Rat,10,1\nbat,Bat,20,2\n"),
                          {.range = "A1:C3"});
        QCOMPARE(pests.sync(pestRows("owl,Owl,5,1\nrat,Rat,10,1\nbat,Bat,20,2\n")), "enemies/bat ");
    }

    void linkingAFileAgainReplacesItsLink() {
        const LinkedSheet again(linkedPests().project, "enemies.csv", pestRows("rat,Rat,11,1\n"));
        QCOMPARE(again.project.records(linkFolder).size(), 1);
        QCOMPARE(linkedFileOf(*again.project.records(linkFolder).front()), "../enemies.csv");
    }

    void aLinkIsSavedButIsNoContent() {
        const Sandbox sandbox;
        const Project plain = must(loadProject(sandbox.path()));
        const LinkedSheet linked(plain, "enemies.csv", "id,xp_value\nwalker,1\n");
        must(storePatches(sandbox.path(), plain, patchesBetween(plain, linked.project)));
        const Project loaded = must(loadProject(sandbox.path()));
        QVERIFY(loaded.find({"mappings", "enemies.link"}) != nullptr);
        QCOMPARE(loaded.recordCount(), plain.recordCount());
        QVERIFY(Analysis(loaded).diagnostics() == Analysis(plain).diagnostics());
        QCOMPARE(must(exportBundle(Analysis(loaded), sandbox.path("linked.zip"))).contentHash,
                 must(exportBundle(Analysis(plain), sandbox.path("plain.zip"))).contentHash);
    }

    void aBrokenLinkIsNamed() {
        for (
            const char* text :
            {"", "[]", "{", R"({"format": 2})", R"({"format": 1, "file": 3, "mapping": {}})",
             R"({"format": 1, "file": "a", "mapping": {}, "records": {"../a": {"value": {}}}})",
             R"({"format": 1, "file": "a", "mapping": {}, "records": {"items/a": {"value": 1}}})"}) {
            const RecordPtr link = readRecord({"mappings", "a.link"}, text);
            PLAYBENCH_CONTAINS(failureOf(readLink(*link)), "mappings/a.link.json cannot be used.");
            const Project project = survivors().with(std::array{Patch{link->key, nullptr, link}});
            QCOMPARE(failureOf(renameRecord(ResolvedProject(project), {"enemies", "tank"}, "a")),
                     "");
        }
    }

    void aFileIsReadOnceItStandsStillAndAFaultToldOnceItLasts() {
        using enum LinkState::Kind;
        const Sandbox sandbox;
        const Project project = linkedPests().project;
        LinkPoll poll(sandbox.path());
        LinkPoll::Clock::time_point now;
        const auto kindAfter = [&](std::chrono::milliseconds time) {
            return poll.next(project, now += time).at(0).kind;
        };
        sandbox.write("enemies.csv", pestRows("rat,Rat,10,1\nbat,Bat,20,2\n"));
        QCOMPARE(kindAfter({}), Unknown);
        QCOMPARE(kindAfter(LinkPoll::stillness), Current);
        std::filesystem::rename(sandbox.path("enemies.csv"), sandbox.path("enemies.tmp"));
        QCOMPARE(kindAfter({}), Unknown);
        QCOMPARE(kindAfter(LinkPoll::stillness), Unknown);
        QCOMPARE(kindAfter(LinkPoll::patience), Missing);
        std::ofstream growing(sandbox.path("enemies.csv"));
        growing << pestRows("rat,Rat,11,1\nbat,\"Ba") << std::flush;
        QCOMPARE(kindAfter({}), Unknown);
        QCOMPARE(kindAfter(LinkPoll::stillness), Unknown);
        QCOMPARE(kindAfter(LinkPoll::patience), Faulty);
        growing << "t\",20,2\n" << std::flush;
        QCOMPARE(kindAfter({}), Unknown);
        QCOMPARE(kindAfter(LinkPoll::stillness), Changed);
    }
};

const Suite<LinksTest> linksSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "links_test.moc"
