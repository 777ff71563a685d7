#include "editor/exchange/extracting/table_extract.h"
#include "tests/editor/exchange/sheets/small_game.h"

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

class ImportAgainTest : public QObject {
    Q_OBJECT

    static Project withWaves(const char* waves) {
        return withFile(gameOfOneRat(), "wave_tables/main",
                        Json{{"waves", Json::parse(waves)}}.dump().c_str());
    }

    static int below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

    static std::string oneOf(const std::vector<std::string>& texts) {
        return texts[below(static_cast<int>(texts.size()))];
    }

    static std::string randomEnemies() {
        const bool hasIds = below(2) == 0;
        std::string text =
            hasIds ? "id,name,max_health,wobble.rate\n" : "name,max_health,wobble.rate\n";
        for (int rows = 1 + below(6); rows > 0; --rows) {
            text.append(hasIds ? oneOf({",", ",", "rat,", "RAT,", "bat,", "Bat_2,", "row_2,"}) : "")
                .append(oneOf({"Rat", "Bat", "bat", "Bat 2", "Bat+", "Мышь", "Крыса"}))
                .append(",")
                .append(std::to_string(1 + below(9)))
                .append(oneOf({",\n", ",3\n"}));
        }
        return text;
    }

    static std::string randomWaves() {
        std::string text = "wave,id,duration\n";
        for (int wave = 1, last = 1 + below(4); wave <= last; ++wave) {
            text.append(below(3) == 0 ? "" : std::to_string(wave))
                .append(",")
                .append(below(2) == 0 ? "" : "w" + std::to_string(wave))
                .append(",")
                .append(std::to_string(1 + below(9)))
                .append("\n");
        }
        return text;
    }

    static Json randomWaveTable() {
        Json table = Json::object();
        for (int waves = below(3); waves > 0; --waves) {
            table["waves"].push_back(
                Json::parse(oneOf({"{}", R"({"duration": 5})",
                                   R"({"enemy_weights": {"rat": 2}, "elite_chance": 0.1})"})));
        }
        if (below(3) != 0) {
            table["rules"] =
                Json::parse(oneOf({R"({"last_wave": 12})",
                                   R"({"duration": "10-2", "members": [{"enemy": "rat"}]})"}));
        }
        return table;
    }

private Q_SLOTS:
    void aRowWithoutAnIdFindsItsRecordByName() {
        const Project renamed =
            withFile(gameOfOneRat(), "enemies/bat", R"({"name": "Cave Bat", "max_health": 1})");
        for (const std::string text :
             {"name,max_health\nCave Bat,5\n", "max_health,name\n5,Cave Bat\n",
              "id,name,max_health\n,Cave Bat,5\n"}) {
            const FileImport done = csvInto("enemies", text, renamed);
            QCOMPARE(done.plan.summary(), "0 created, 1 updated, 0 unchanged");
            QCOMPARE(done.at("enemies/bat/max_health"), Json(5));
        }
        const Project twins =
            withFile(renamed, "enemies/twin", R"({"name": "Cave Bat", "max_health": 1})");
        PLAYBENCH_CONTAINS(csvInto("enemies", "name,max_health\nCave Bat,5\n", twins).messages,
                           "error: Cell A2 (name): The row has no id, and both 'bat' and 'twin'");
    }

    void namesWithoutLatinLettersKeepTheirRecordsWhenRowsMove() {
        const Project first = csvInto("things", "name,hp\nМышь,1\nКрыса,2\n").project;
        const FileImport again = csvInto("things", "name,hp\nВолк,3\nКрыса,2\nМышь,1\n", first);
        QCOMPARE(again.plan.summary(), "1 created, 0 updated, 2 unchanged");
    }

    void aNameThatOnlyGivesTheSameIdIsAnotherRecord() {
        const FileImport stronger = csvInto("enemies", "name,max_health\nRat+,500\n");
        QCOMPARE(stronger.at("enemies/rat/max_health"), Json(10));
        QCOMPARE(stronger.at("enemies/Rat_2/name"), Json("Rat+"));
        const Project wolves = csvInto("things", "name,hp\nВолк 1,1\n").project;
        const FileImport fox = csvInto("things", "name,hp\nЛис 1,2\n", wolves);
        QCOMPARE(fox.at("things/1/name"), Json("Волк 1"));
        QCOMPARE(csvInto("things", "name,hp\nЛис 1,2\nВолк 1,1\n", fox.project).plan.unchanged, 2U);
        QCOMPARE(csvInto("enemies", "notes,name,max_health\nrat,Lich,9\n").plan.created,
                 std::vector<std::string>{"Lich"});
        const Project gear = csvInto("gear", "slot,name\nhead,Helm\n").project;
        PLAYBENCH_CONTAINS(csvInto("gear", "slot,name\nhead,Cap\n", gear).messages,
                           "warning: Cell A2 (slot): 'head' gives the id 'head', and that record");
    }

    void anIdThatLosesCharactersTakesNoOtherRecord() {
        QCOMPARE(recordsAfter(csvInto("things", "id,hp\ntank+,9\ntank,5\n"), "things"),
                 Json::parse(R"({"tank": {"hp": 5}, "tank_2": {"hp": 9}})"));
        PLAYBENCH_CONTAINS(csvInto("enemies", "id,name\nrat+,Big rat\n").messages,
                           "error: Cell A2 (id): 'rat+' gives the id 'rat'");
        const FileImport first = csvInto("things", "id,name,hp\n龙1,Dragon,9\n");
        PLAYBENCH_CONTAINS(first.messages, "so '龙1' is read as '1'");
        QCOMPARE(csvInto("things", "id,name,hp\n龙1,Dragon,8\n", first.project).at("things/1/hp"),
                 Json(8));
    }

    void rowsThatRepeatAnIdKeepTheirRecordsWhenOneIsInserted() {
        const Project drops = csvInto("drops", "table,item,odds\nrat,a,1\nrat,b,2\n").project;
        const FileImport more =
            csvInto("drops", "table,item,odds\nrat,c,5\nrat,a,1.0\nrat,b,2\n", drops);
        QCOMPARE(more.plan.summary(), "1 created, 0 updated, 2 unchanged");
        QCOMPARE(more.at("drops/rat_3/item"), Json("c"));
        QCOMPARE(csvInto("drops", "table,item,odds\nrat,c,5\nrat,a,6\nrat,b,7\n", drops)
                     .at("drops/rat/odds"),
                 Json(6));
        const FileImport copied =
            csvInto("enemies", "id,name,max_health\nrat,Rat copy,99\nrat,Rat,11\n");
        QCOMPARE(copied.at("enemies/rat"), (Json{{"name", "Rat"}, {"max_health", 11}}));
        QCOMPARE(copied.at("enemies/rat_2/name"), Json("Rat copy"));
    }

    void aColumnThatGotAnotherKeyFindsItAgain() {
        for (const std::string header : {"silence", "extends", "multiply", "notes", "#", "Hp"}) {
            const auto sheet = [&](const char* value) {
                return std::string("id,hp,").append(header).append("\na,1,").append(value);
            };
            const FileImport first = csvInto("things", sheet("3"));
            const FileImport second = csvInto("things", sheet("5"), first.project);
            const std::string key = first.plan.columns.back().field;
            QCOMPARE(second.messages, "");
            QCOMPARE(second.at("things/a"), (Json{{"hp", 1}, {key, 5}}));
        }
    }

    void renumberedWavesLeaveNothingBehind() {
        const Project project =
            withWaves(R"([{"duration": 1}, {"duration": 2, "hazards": 4}, {"duration": 3}])");
        const FileImport done = csvInto(
            "wave_tables/main", "wave,duration,hazards\n1,1,\n2,9,\n3,2,4\n4,3,\n", project);
        QCOMPARE(done.at("wave_tables/main/waves"),
                 Json::parse(R"([{"duration": 1}, {"duration": 9}, {"duration": 2, "hazards": 4},
                                 {"duration": 3}])"));
        PLAYBENCH_CONTAINS(done.messages, "warning: Cell C3 (hazards): The rows around this one");
        QCOMPARE(csvInto("wave_tables/main", "wave,duration,hazards\n1,1,\n2,3,\n3,3,\n", project)
                     .at("wave_tables/main/waves/1/hazards"),
                 Json(4));
    }

    void renumberedWavesAreKnownWhenTheyWereEditedToo() {
        const Project project =
            withWaves(R"([{"duration": 1}, {"duration": 2, "hazards": 4}, {"duration": 3}])");
        QCOMPARE(
            csvInto("wave_tables/main", "wave,duration,hazards\n1,6,\n2,6,\n3,7,4\n4,8,\n", project)
                .at("wave_tables/main/waves/1"),
            (Json{{"duration", 6}}));
        PLAYBENCH_CONTAINS(
            csvInto("wave_tables/main", "wave,duration,hazards\nWave 1,2,4\nWave 2,3,\n", project)
                .messages,
            "warning: Cell A3 (wave): The sheet ends here, and the project has 3");
    }

    void aNegativeIdIsNotItsPositive() {
        QCOMPARE(csvInto("things", "level,factor\n-1,2\n0,3\n1,4\n").plan.created,
                 (std::vector<std::string>{"minus_1", "0", "1"}));
    }

    void theColumnThatGaveTheIdsIsFoundWhereverItMoves() {
        const Project first = csvInto("things", "item,hp,prey\nCave Bat,5,Imp\nImp,3,\n").project;
        for (const std::string text :
             {"hp,item\n6,Cave Bat\n3,Imp\n", "No,item,hp\n1,Cave Bat,6\n2,Imp,3\n"}) {
            QCOMPARE(csvInto("things", text, first).plan.summary(),
                     "0 created, 1 updated, 1 unchanged");
        }
        QCOMPARE(csvInto("things", "item,prey\nOwl,Imp\n", first).plan.created,
                 std::vector<std::string>{"Owl"});
        QCOMPARE(csvInto("things", "group,name,hp\nBeast,Rat,1\n,Bat,2\nUndead,Lich,3\n,Ghoul,4\n")
                     .plan.created,
                 (std::vector<std::string>{"Rat", "Bat", "Lich", "Ghoul"}));
    }

    void aWavesNumberIsKnownByItsUsualNames() {
        const Project project = withWaves(R"([{"duration": 1}, {"duration": 2}])");
        for (const std::string header : {"Wave No.", "wave_number", "Wave Nr", "Wave #"}) {
            QCOMPARE(csvInto("wave_tables/main", header + ",duration\n2,9\n", project)
                         .at("wave_tables/main/waves"),
                     Json::parse(R"([{"duration": 1}, {"duration": 9}])"));
        }
        PLAYBENCH_CONTAINS(csvInto("wave_tables/main", "Welle,duration\n2,9\n", project).messages,
                           "No column is 'wave', so the rows count from 1");
    }

    void aNewRecordThatLooksLikeAnOldOneIsNamed() {
        PLAYBENCH_CONTAINS(
            csvInto("enemies", "id,name,max_health\nsewer_rat,Rat,5\n").messages,
            "warning: Cell A2 (id): 'sewer_rat' is a new record, and 'rat' has its name");
        const Project agents = csvInto("things", "id,hp\n007,1\n12,2\n").project;
        PLAYBENCH_CONTAINS(csvInto("things", "id,hp\n7,1\n", agents).messages,
                           "error: Cell A2 (id): It may be '007'");
        QCOMPARE(csvInto("things", "id,hp\n12.0,2\n", agents).plan.unchanged, 1U);
    }

    void aWaveWithoutItsNumberIsAddedOnce() {
        const std::string text = "wave,group_size\n1,3\n,8\n";
        const FileImport once =
            csvInto("wave_tables/main", text, withWaves(R"([{"group_size": 3}])"));
        QCOMPARE(once.at("wave_tables/main/waves"),
                 Json::parse(R"([{"group_size": 3}, {"group_size": 8}])"));
        QCOMPARE(csvInto("wave_tables/main", text, once.project).plan.unchanged, 1U);
        PLAYBENCH_CONTAINS(
            csvInto("wave_tables/main", "wave,group_size\n1,3\n,9\n", once.project).messages,
            "error: Cell A3 (wave): The row has no number");
        PLAYBENCH_CONTAINS(
            csvInto("wave_tables/main", "wave,group_size\n1,3\n,5\n2,8\n", once.project).messages,
            "2 is that of another row");
    }

    void aWaveWithAnIdTakesItsOtherFieldsAlong() {
        const Project project = withWaves(R"([{"id": "a", "hazards": 4}, {"id": "b"}])");
        QCOMPARE(
            csvInto("wave_tables/main", "wave,id,duration\n1,new,9\n2,a,1\n3,b,2\n", project)
                .at("wave_tables/main/waves"),
            Json::parse(
                R"([{"id": "new", "duration": 9}, {"id": "a", "hazards": 4, "duration": 1}, {"id": "b", "duration": 2}])"));
        QCOMPARE(csvInto("wave_tables/main", "id,duration\nnew,9\n", project)
                     .at("wave_tables/main/waves"),
                 Json::parse(
                     R"([{"id": "a", "hazards": 4}, {"id": "b"}, {"id": "new", "duration": 9}])"));
        PLAYBENCH_CONTAINS(csvInto("wave_tables/main", "wave,id\n1,b\n", project).messages,
                           "would be there twice");
    }

    void whatAGroupOrAnEntryDoesNotMentionStays() {
        const Project project =
            withFile(Project(), "enemies/rat",
                     R"({"name": "Rat", "max_health": 1, "stats": {"armor": 1, "luck": 2},
            "wobble": {"amplitude": 2, "rate": 5}, "behavior": {"kind": "keep_distance", "strafe": 1},
            "modifiers": [{"stat": "armor", "value": 1, "operation": "percent"}, {"stat": "luck", "value": 2, "operation": "percent"}]})");
        const std::string file =
            R"([{"id": "rat", "wobble": {"rate": 6}, "stats": {"armor": 3}, "behavior": {"kind": "chase"},
            "modifiers": [{"stat": "armor", "value": 5}, {"stat": "dodge", "value": 2}]}])";
        const FileImport done(project, "a.json", file, {.type = "enemies"});
        QCOMPARE(recordsAfter(done, "enemies"),
                 Json::parse(R"({"rat": {"name": "Rat", "max_health": 1, "stats": {"armor": 3},
            "wobble": {"amplitude": 2, "rate": 6}, "behavior": {"kind": "chase"},
            "modifiers": [{"stat": "armor", "value": 5, "operation": "percent"}, {"stat": "dodge", "value": 2}]}})"));
        PLAYBENCH_CONTAINS(done.messages,
                           "2 fields that the file's groups and lists do not mention stayed");
        QCOMPARE(FileImport(project, "a.json", file, {.type = "enemies", .clearBlanks = true})
                     .at("enemies/rat/wobble"),
                 (Json{{"rate", 6}}));
        QCOMPARE(csvInto("enemies", "id,wobble\nrat,\"{\"\"rate\"\": 6}\"\n", project)
                     .at("enemies/rat/wobble/amplitude"),
                 Json(2));
    }

    void aWaveTableOfRulesTakesAnEditOfItsJson() {
        const Project project =
            withFile(gameOfOneRat(), "wave_tables/main", R"({"rules": {"last_wave": 12}})");
        const QByteArray file =
            QByteArray::fromStdString(must(extractFile(project, {"wave_tables", ""}, "a.json")))
                .replace("12", "15");
        QCOMPARE(
            recordsAfter(FileImport(project, "a.json", file.toStdString(), {.type = "wave_tables"}),
                         "wave_tables"),
            Json::parse(R"({"main": {"rules": {"last_wave": 15}}})"));
    }

    void aSecondImportChangesNothingAndKeepsWhatWasAddedSince() {
        QVERIFY(rc::check([] {
            const bool isWaves = below(2) == 0;
            const std::string type = isWaves ? "wave_tables/main" : "enemies";
            const std::string text = isWaves ? randomWaves() : randomEnemies();
            RC_LOG() << text;
            const FileImport first = csvInto(type, text);
            RC_PRE(first.plan.errorCount() == 0);
            Project edited = first.project;
            for (const editor::Patch& patch : first.plan.changes.patches) {
                edited = with(
                    edited, patch.key.name() + (isWaves ? "/waves/0/hazards" : "/wobble/amplitude"),
                    "2");
            }
            const FileImport second = csvInto(type, text, edited);
            RC_LOG() << second.messages;
            RC_ASSERT(second.plan.errorCount() == 0U);
            RC_ASSERT(second.plan.summary() == "0 created, 0 updated, " +
                                                   std::to_string(first.plan.filled.size()) +
                                                   " unchanged");
        }));
    }

    void anyWaveTablesComeBackUnchangedInEveryFormat() {
        QVERIFY(rc::check([] {
            Project project = gameOfOneRat();
            for (int tables = 1 + below(3); tables > 0; --tables) {
                project = withFile(project,
                                   "wave_tables/" + oneOf({"main", "Hard", "total", "007", "id"}),
                                   randomWaveTable().dump().c_str());
            }
            const std::string name = oneOf({"a.csv", "a.tsv", "a.json", "a.xlsx"});
            const FileImport done(project, name,
                                  must(extractFile(project, {"wave_tables", ""}, name)),
                                  {.type = "wave_tables"});
            RC_LOG() << must(extractFile(project, {"wave_tables", ""}, "a.csv")) << name
                     << done.messages;
            RC_ASSERT(done.plan.summary() ==
                      "0 created, 0 updated, " +
                          std::to_string(project.records("wave_tables").size()) + " unchanged");
            RC_ASSERT(done.plan.errorCount() == 0U);
        }));
    }

    void everyTypeOfEverySampleComesBackUnchangedWithoutAWarning() {
        for (const auto& folder :
             std::filesystem::directory_iterator(PLAYBENCH_SOURCE "/sample_content")) {
            if (!exists(folder.path() / "project.json")) {
                continue;
            }
            const Project& project = sample(folder.path().filename());
            for (const std::string& type : schema::keysOf(project.catalog().types())) {
                for (const std::string name : {"a.csv", "a.json"}) {
                    const FileImport done(project, name,
                                          must(extractFile(project, {type, ""}, name)),
                                          {.type = type});
                    QCOMPARE(done.messages, "");
                    QCOMPARE(done.plan.unchanged, project.records(type).size());
                }
            }
        }
    }
};

const Suite<ImportAgainTest> importAgainSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "import_again_test.moc"
