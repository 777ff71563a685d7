#include "tests/editor/exchange/linked_sheet.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace playbench::tests {
namespace {

using namespace editor;

std::string withCellText(std::string file, const std::string& old, const std::string& text) {
    return file.replace(file.find(old), old.size(), text);
}

void swapPests(LinkedSheet& pests) {
    pests.rename("enemies/rat", "spare");
    pests.rename("enemies/bat", "rat");
    pests.rename("enemies/spare", "bat");
}

/// A link's baseline stays true to its file through extracts, imports, renames and moved cells.
class LinkBaselineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExtractedWaveIsNotAddedAgain() {
        LinkedSheet waves = linkedWaves();
        waves.project = after(waves.project, insertEntry(waves.project, {"wave_tables", "side"},
                                                         "/waves", 1, {{"duration", 987}}));
        QCOMPARE(waves.sync(withCellText(waves.extract("wave_tables/side"), "987", "77")), "");
        QCOMPARE(waves.durations(), Json({20, 77, 30, 40}));
    }

    void aWaveThatBothSidesAddedUnderOneNumberIsOneWave() {
        LinkedSheet waves = linkedWaves();
        waves.project = after(waves.project, insertEntry(waves.project, {"wave_tables", "side"},
                                                         "/waves", 1, {{"duration", 99}}));
        QCOMPARE(waves.sync(sideWaves("1,20,5,1\n2,77,9,\n3,30,15,2\n4,40,25,3\n"), Side::Theirs),
                 "wave_tables/side/waves/1/duration ");
        QCOMPARE(waves.durations(), Json({20, 77, 30, 40}));
    }

    void extractingForgetsTheFormerLayoutAndIds() {
        LinkedSheet pests(survivors(), "enemies.csv",
                          pestRows(",text,hp,xp\nrat,Rat,987,1\nbat,Bat,20,2\n"),
                          {.range = "A1:D", .skipRows = 1});
        swapPests(pests);
        const std::string file = pests.extract("enemies");
        QVERIFY(!pests.differences(file).hasFileChanged);
        QCOMPARE(pests.sync(withCellText(file, "987", "11")), "");
        QCOMPARE(pests.value("enemies/bat/max_health"), Json(11));
        QCOMPARE(pests.value("enemies/rat/max_health"), Json(20));
    }

    void extractingIsRefusedOverCellsThatNoSyncTakesIn() {
        PLAYBENCH_CONTAINS(linkedPests().objectionToExtracting("id,xp_valu\nrat,5\nbat,6\n"),
                           "xp_valu");
        const SheetSketch enemies = {"Enemies", R"([["id", "xp_value"], ["walker", 1]])"};
        const LinkedSheet book(survivors(), "book.xlsx", xlsxOf({enemies}));
        QCOMPARE(book.objectionToExtracting(xlsxOf({enemies})), "");
        PLAYBENCH_CONTAINS(
            book.objectionToExtracting(xlsxOf({enemies, {"Ideas", R"([["Owls"]])"}})),
            "The sheet 'Ideas' is not read.");
    }

    void importingMovesTheBaselineByWhatItTook() {
        LinkedSheet pests = linkedPests();
        pests.import(pestRows("rat,Rat,11,\nowl,Owl,5,1\n"));
        QCOMPARE(pests.value("enemies/rat/xp_value"), Json(1));
        QCOMPARE(pests.sync(pestRows("rat,Rat,10,\n")), "");
        QCOMPARE(pests.value("enemies/rat/max_health"), Json(10));
        QCOMPARE(pests.value("enemies/rat/xp_value"), Json());
        QVERIFY(!pests.has("enemies/bat") && !pests.has("enemies/owl"));
    }

    void importingOverRenumberedWavesIsRefused() {
        const Mapping side = {.type = "wave_tables/side"};
        const std::string whole = sideWaves("1,20,5,1\n2,30,15,2\n3,41,25,3\n");
        LinkedSheet inserted = linkedWaves();
        QCOMPARE(inserted.objectionToImporting(whole, side), "");
        inserted.project =
            after(inserted.project, insertEntry(inserted.project, {"wave_tables", "side"}, "/waves",
                                                0, {{"duration", 7}}));
        PLAYBENCH_CONTAINS(inserted.objectionToImporting(whole, side), "Sync instead");
        LinkedSheet deleted = linkedWaves();
        const std::string gapped = sideWaves("1,20,5,1\n3,40,25,3\n");
        QCOMPARE(deleted.sync(gapped), "");
        PLAYBENCH_CONTAINS(deleted.objectionToImporting(gapped, side), "Sync instead");
    }

    void aColumnThatAnImportLeftOutStaysPending() {
        LinkedSheet pests = linkedPests();
        const std::string file = pestRows("rat,Rat,11,7\nbat,Bat,20,2\n");
        pests.import(file, {.columns = {{"xp_value", ""}}});
        QCOMPARE(pests.differences(file).summary(), "1 change");
        QCOMPARE(pests.sync(file), "");
        QCOMPARE(pests.value("enemies/rat/xp_value"), Json(7));
    }

    void importingAgainFollowsRenames() {
        for (const auto changesOf : {linkedImport, plainImport}) {
            LinkedSheet pests = linkedPests();
            pests.rename("enemies/bat", "vamp");
            pests.rename("enemies/rat", "mouse");
            pests.project = withFile(pests.project, "enemies/rat", R"({"extends": "mouse"})");
            pests.import(pestRows("rat,Rat,11,1\nbat,Bat,21,2\n"), {}, changesOf);
            QVERIFY(!pests.has("enemies/bat"));
            QCOMPARE(pests.value("enemies/vamp/max_health"), Json(21));
            QCOMPARE(pests.value("enemies/mouse/max_health"), Json(11));
            QCOMPARE(*pests.project.find({"enemies", "rat"})->value, Json({{"extends", "mouse"}}));
            QCOMPARE(pests.sync(pestRows("rat,Rat,11,1\nbat,Bat,22,2\n")), "");
            QCOMPARE(pests.value("enemies/vamp/max_health"), Json(22));

            LinkedSheet waves = linkedWaves();
            waves.rename("enemies/walker", "shambler");
            const std::string file = sideWaves("1,20,5,9\n2,30,15,2\n3,40,25,3\n");
            waves.import(file, {.type = "wave_tables/side"}, changesOf);
            QCOMPARE(waves.value("wave_tables/side/waves/0/enemy_weights"),
                     Json({{"shambler", 9}}));
            QVERIFY(!waves.differences(file).hasFileChanged);
        }
    }

    void aFileMayTakeOverSwappedIds() {
        LinkedSheet pests = linkedPests();
        swapPests(pests);
        QCOMPARE(pests.sync(pestRows("bat,Rat,11,1\nrat,Bat,20,2\n")), "");
        QCOMPARE(pests.value("enemies/bat/name"), Json("Rat"));
        QCOMPARE(pests.value("enemies/bat/max_health"), Json(11));
        QCOMPARE(pests.value("enemies/rat/max_health"), Json(20));
    }

    void followsARenameOntoADeletedRecordsId() {
        LinkedSheet pests = linkedPests();
        pests.project = withFile(pests.project, "enemies/bat", nullptr);
        pests.rename("enemies/rat", "bat");
        const std::size_t count = pests.project.recordCount();
        QCOMPARE(pests.sync(pestRows("rat,Rat,11,1\nbat,Bat,20,2\n"), Side::Theirs), "");
        QCOMPARE(pests.value("enemies/bat/max_health"), Json(11));
        QCOMPARE(pests.sync(pestRows("rat,Rat,11,1\nbat,Bat,21,2\n")), "enemies/former_bat ");
        // The file catches up.
        QCOMPARE(pests.sync(pestRows("bat,Rat,12,1\n")), "");
        QCOMPARE(pests.value("enemies/bat/max_health"), Json(12));
        QCOMPARE(pests.project.recordCount(), count);
    }

    void followsARenameAfterTheFileTookOverAnEarlierOne() {
        LinkedSheet pests(survivors(), "enemies.csv",
                          "id,name,max_health,extends\nrat,Rat,10,\nbat,Bat,20,rat\n");
        pests.rename("enemies/rat", "vole");
        QCOMPARE(pests.sync("id,name,max_health,extends\nvole,Rat,10,\nbat,Bat,20,rat\n"), "");
        pests.rename("enemies/vole", "shrew");
        QCOMPARE(pests.sync("id,name,max_health,extends\nvole,Rat,11,\nbat,Bat,20,rat\n"), "");
        QCOMPARE(pests.value("enemies/shrew/max_health"), Json(11));
        QCOMPARE(pests.value("enemies/bat/extends"), Json("shrew"));
    }

    void asksAboutARowThatIsThereButNotRead() {
        const std::string rows = "rat,Rat,10,1\nbat,Bat,20,2\n";
        LinkedSheet skipping(survivors(), "enemies.csv", pestRows(",text,hp,xp\n" + rows),
                             {.skipRows = 1});
        PLAYBENCH_CONTAINS(skipping.differences(pestRows(rows)).conflicts.at(0).reason, "row 2");
        QCOMPARE(skipping.sync(pestRows(rows)), "enemies/rat ");
        QCOMPARE(linkedPests().sync(pestRows("rat,Rat,10,1\n# bat,Bat,20,2\n")), "enemies/bat ");

        const std::string waveRows = "1,20,5,1\n2,30,15,2\n";
        LinkedSheet waves(survivors(), "waves.csv", sideWaves(",s,,\n" + waveRows),
                          {.type = "wave_tables/side", .skipRows = 1});
        QCOMPARE(waves.sync(sideWaves(waveRows)), "wave_tables/side/waves/0 ");
        QCOMPARE(waves.durations(), Json({20, 30}));
    }

    void asksAboutARowThatMovedToAnotherSheet() {
        const std::string start = R"([["id", "name", "max_health"], )";
        const std::string rat = R"(["rat", "Rat", 1])";
        const std::string bat = R"(["bat", "Bat", 2])";
        LinkedSheet pests(
            survivors(), "book.xlsx",
            xlsxOf({{"Enemies", start + rat + "," + bat + R"(, ["owl", "Owl", 3]])"}}));
        QCOMPARE(
            pests.sync(xlsxOf({{"Enemies", start + rat + "]"}, {"Fliers", start + bat + "]"}})),
            "enemies/bat ");
        QVERIFY(pests.has("enemies/bat") && !pests.has("enemies/owl"));
    }

    void aRangeFollowsTheColumnsThatWerePushedOutOfIt() {
        LinkedSheet pests(survivors(), "enemies.csv",
                          "id,name,max_health,xp_value,radius\nrat,Rat,10,,77\n",
                          {.range = "A1:D"});
        const std::string file =
            "id,name,move_speed,max_health,xp_value,radius\nrat,Rat,,10,9,77\n";
        QCOMPARE(must(pests.plan(file)).diagnostics.back().code, "range-widened");
        QCOMPARE(pests.sync(file), "");
        QCOMPARE(pests.value("enemies/rat/xp_value"), Json(9));
        QCOMPARE(pests.value("enemies/rat/radius"), Json());
        QVERIFY(must(pests.plan(file)).diagnostics.empty());
        QVERIFY(!pests.differences(file).hasFileChanged);
    }

    void anEmptiedTranslationIsRemovedAndABlankOneIsNot() {
        const auto sheet = [](const std::string& walker) {
            return "key,en,fr\nenemies/walker/name,Walker," + walker +
                   "\nenemies/runner/name,Runner,\n";
        };
        const Project start = withFile(survivors(), "languages/fr", R"({"name": "French", "strings":
            [{"key": "enemies/runner/name", "source": "Runner", "text": "Coureur"}]})");
        LinkedSheet strings(start, "strings.csv", sheet("Marcheur"));
        QVERIFY(!strings.differences(sheet("Marcheur")).hasFileChanged);
        QCOMPARE(strings.sync(sheet("")), "");
        QCOMPARE(strings.value("languages/fr/strings"), valueIn(start, "languages/fr/strings"));
    }
};

const Suite<LinkBaselineTest> linkBaselineSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "link_baseline_test.moc"
