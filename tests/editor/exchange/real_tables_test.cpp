#include "editor/balance/batch.h"
#include "editor/exchange/files/import.h"
#include "runtime/base/files.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

Result<editor::ImportPlan> planOf(const std::string& file, const editor::Mapping& mapping) {
    return planImport(survivors(), std::filesystem::path(file).filename(),
                      must(readFile(outsideFiles() / file)), mapping);
}

class RealTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (!std::filesystem::exists(outsideFiles() / "sheets")) {
            QSKIP("Other people's tables are not here.");
        }
    }

    void eachImportsAsANewTypeWithOneRecordARow() {
        struct Table {
            const char* file;
            std::size_t records;
            const char* field;
            Json value;
        };
        for (const Table& table : std::vector<Table>{
                 {"sheets/test_rpg_game/enemies.csv", 38, "23_2/max_hp", 1255},
                 {"sheets/Escordia-RPG-System/enemies.csv", 3, "Lion_Ant/xp_reward", 19},
                 {"sheets/K.U.R.O/enemies.csv", 9, "Enemy_B1_thin/speed", 400},
                 {"sheets/K.U.R.O/items.csv", 57, "ExamplePotion/is_throwable", false},
                 {"sheets/K.U.R.O/loot.csv", 10, "Enemy_B_EliteDrops_2/drop_chance", 0.5},
                 {"sheets/StarForce/Aircraft.txt", 2, "10002/thruster_id", 20001},
                 {"sheets/StarForce/Weapon.txt", 1, "30000/attack_interval", 0.2},
                 {"json_tables/Wild-Pig-Gun/characters.json", 3, "chicken/speed_mult", 1.9},
                 {"json_tables/Wild-Pig-Gun/shop_items.json", 36, "shop_ghost_bullet/value", true},
                 {"json_tables/Wild-Pig-Gun/upgrades.json", 28, "swift/value", 0.1},
                 {"json_tables/Wild-Pig-Gun/weapons.json", 18, "wild_shotgun/tags",
                  Json::array({"heavy"})},
                 {"json_tables/Wild-Pig-Gun/waves.json", 20, "15/boss_type", "boss_pig"}}) {
            const Project project =
                survivors().with(must(planOf(table.file, {.type = "things"})).changes.patches);
            QCOMPARE(project.records("things").size(), table.records);
            QCOMPARE(valueIn(project, std::string("things/") + table.field), table.value);
            QCOMPARE(problemsOf(project), "");
        }
    }

    void aLegacyEncodingIsRefusedUntilItIsNamed() {
        constexpr auto file = "sheets/Reknamorcen/opponents.csv";
        PLAYBENCH_CONTAINS(failureOf(planOf(file, {.type = "things"})), "--encoding");
        const Project project = survivors().with(
            must(planOf(file, {.type = "things", .encoding = "windows-1250"})).changes.patches);
        QCOMPARE(valueIn(project, "things/ork/info"), Json("zajímavé"));
    }

    void aRealGamesWavesPlayAsAWaveTable() {
        const editor::Mapping mapping = {.type = "wave_tables/pigs",
                                         .columns = {{"duration_sec", "duration"},
                                                     {"batch_cap", "group_size"},
                                                     {"weights", "enemy_weights"},
                                                     {"boss_type", "bosses"}},
                                         .createMissing = true};
        Project project = survivors().with(
            must(planOf("json_tables/Wild-Pig-Gun/waves.json", mapping)).changes.patches);
        project = with(project, "modes/main/wave_table", R"("pigs")");
        QVERIFY(problemsOf(project).find("error") == std::string::npos);
        QVERIFY(problemsOf(project).find("empty-wave") == std::string::npos);
        const auto content = contentOf(project);
        const auto runs = must(editor::playBatch(content, {.setup = {}, .maxTicks = 3000})).runs;
        QVERIFY(runs.at(0).kills > 0);
    }
};

const Suite<RealTablesTest> realTablesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "real_tables_test.moc"
