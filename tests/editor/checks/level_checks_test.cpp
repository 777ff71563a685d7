#include "editor/checks/analysis.h"
#include "editor/checks/fixes.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

const std::vector<std::string> twoRooms = {"..#..", "..#.."};

Project withEntity(const Json& entity) {
    return playing(survivors(), drawnLevel(twoRooms, {placed("player_start", {0, 0}), entity}));
}

/// The codes of all problems, and the first one's pointer.
std::string findings(const Project& project) {
    const editor::Analysis analysis(project);
    std::string text;
    for (const editor::Diagnostic& one : analysis.diagnostics()) {
        text += one.severity == editor::Severity::Advice ? ""
                : text.empty()                           ? one.code + " " + one.pointer
                                                         : " " + one.code;
    }
    return text;
}

Project withFirstFix(const Project& project) {
    const editor::Analysis analysis(project);
    return after(project,
                 editOf(project, *std::ranges::find_if(analysis.diagnostics(), [](const auto& one) {
                                      return one.severity != editor::Severity::Advice;
                                  })->fix));
}

class LevelChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyALevelThatAModePlaysNeedsAStart() {
        const Json empty = drawnLevel(twoRooms);
        QCOMPARE(findings(withFile(survivors(), "levels/spare", empty.dump().c_str())), "");
        for (const Project& project :
             {playing(survivors(), empty), playing(survivors(), {{"name", "Bare"}})}) {
            QCOMPARE(findings(project), "no-player-start ");
            QCOMPARE(findings(withFirstFix(project)), "");
        }
    }

    void entitiesInWallsOutsideOrOutOfReachAreFound() {
        const std::string place = " /layers/1/entities/1";
        QCOMPARE(findings(withEntity(placed("chest", {1, 1}))), "");
        QCOMPARE(findings(withEntity(placed("chest", {2, 1}))), "inside-wall" + place);
        QCOMPARE(findings(withEntity(placed("chest", {5, 1}))), "outside-level" + place);
        QCOMPARE(findings(withEntity(placed("chest", {4, 1}))), "unreachable" + place);
        QCOMPARE(findings(withEntity(placed("exit", {2, 0}, {2, 1}))), "unreachable" + place);
        QCOMPARE(findings(withEntity(placed("exit", {1, 0}, {2, 1}))), "");
        QCOMPARE(findings(withEntity(placed("spawn_zone", {2, 0}, {1, 2}))), "inside-wall" + place);
        QCOMPARE(findings(withEntity(placed("marker", {2, 9}))), "");
        const Project withElder =
            withFile(withEntity(placed({{"kind", "npc"}, {"npc", "elder"}}, {3, 0})), "npcs/elder",
                     R"({"name": "Elder"})");
        QCOMPARE(findings(withElder), "unreachable" + place);
    }

    void anExitNeedsItsLevelAndItsSpawnPoint() {
        const auto exitTo = [](const char* level, const char* spawn) {
            return withEntity(
                placed({{"kind", "exit"}, {"level", level}, {"spawn", spawn}}, {1, 1}));
        };
        const auto named = [](const Project& project) {
            return with(project, "levels/ruins/layers/3/entities/0/name", R"("gate")");
        };
        QCOMPARE(findings(exitTo("rains", "")),
                 "unknown-reference /layers/1/entities/1/role/level");
        QCOMPARE(findings(named(exitTo("ruins", "gait"))),
                 "unknown-spawn-point /layers/1/entities/1/role/spawn");
        QCOMPARE(findings(named(exitTo("ruins", "gate"))), "");
        editor::Analysis analysis(named(exitTo("ruins", "gate")));
        // As another program would rename it, with no regard for the exit.
        Json renamed = valueIn(analysis.project(), "levels/ruins");
        renamed["layers"][3]["entities"][0]["name"] = "gates";
        analysis.apply(must(replaceText(analysis.project(), {"levels", "ruins"}, renamed.dump())));
        QCOMPARE(analysis.count(editor::Severity::Error), 1);
        QCOMPARE(findings(withFirstFix(analysis.project())), "");
    }

    void badTilesAreNamedByRowAndColumn() {
        const auto withRow = [](const char* row) {
            return with(survivors(), "levels/room_vault/layers/1/rows/2", Json(row).dump());
        };
        QCOMPARE(findings(withRow(". 39")), "");
        PLAYBENCH_CONTAINS(problemsOf(withRow(". 40 41")),
                           "The tileset 'ruins' has no tile 40, at x 1, y 2. The layer has 1 more "
                           "like it. [tile-beyond-tileset]");
        QCOMPARE(findings(withRow("1:0")), "tile-beyond-tileset /layers/1/rows/2");
        QCOMPARE(findings(withRow(". . . . . . . 36")), "outside-level /layers/1/rows/2");
        QCOMPARE(findings(withRow(". wall")), "invalid-tiles /layers/1/rows/2");
        QCOMPARE(findings(withFirstFix(withRow(". wall"))), "");
    }

    void aMissingImageIsOneWarning() {
        QCOMPARE(findings(with(survivors(), "tilesets/ruins/image", R"("assets/gone.png")")),
                 "missing-asset /image");
    }

    void aRoomNeedsADoorAndALevelHasALimit() {
        QCOMPARE(findings(with(survivors(), "levels/room_vault/layers/3/entities", "[]")),
                 "room-without-door /tags");
        QCOMPARE(findings(with(with(survivors(), "levels/ruins/width", "4096"),
                               "levels/ruins/height", "700")),
                 "limit /layers");
    }

    void valuesOfTheWrongKindAreReportedOnceAndCrashNothing() {
        for (const char* field :
             {"layers", "layers/0", "layers/0/rows", "layers/0/rows/0", "layers/0/kind",
              "layers/3/entities/0", "layers/3/entities/0/role", "layers/3/entities/0/points",
              "tilesets", "width"}) {
            for (const char* value : {"null", "true", "[[]]", R"({"a": 1})"}) {
                const editor::Analysis analysis(
                    with(survivors(), std::string("levels/room_vault/") + field, value));
                QVERIFY2(analysis.count(editor::Severity::Error) > 0, field);
            }
        }
    }
};

const Suite<LevelChecksTest> levelChecksSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "level_checks_test.moc"
