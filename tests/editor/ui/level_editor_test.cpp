#include "editor/project/refactor/rename.h"
#include "editor/ui/features/editors/levels/level_canvas.h"
#include "tests/editor/ui/import_preview.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QQuickWidget>
#include <QSpinBox>
#include <QTimer>

namespace playbench::tests {

namespace {

using content::Cell;
using editor::ui::LevelCanvas;

LevelCanvas& canvasOf(Editor& editor) {
    QTest::qWait(20);
    const auto pages = editor.find<QQuickWidget>("quickHost")->rootObject()->childItems();
    return *(*std::ranges::find_if(pages, &QQuickItem::isVisible))->findChild<LevelCanvas*>();
}

QPoint pointOver(Editor& editor, Cell cell) {
    const LevelCanvas& canvas = canvasOf(editor);
    return canvas.mapToScene(canvas.pointAt(middleOf(cell))).toPoint();
}

void stroke(Editor& editor, Cell from, Cell to) {
    editor.drag(pointOver(editor, from), pointOver(editor, to));
}

void press(Editor& editor, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(editor.find<QWidget>("quickHost"), key, modifiers);
    QTest::qWait(20);
}

void openNewLevel(Editor& editor) {
    editor.select("levels/arena");
    editor.answerPrompt("cell");
    editor.trigger("newRecord");
    QTest::qWait(50);
}

void chooseFromNextMenu(const QString& text) {
    QTimer::singleShot(100, [text] {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        const QList<QAction*> actions = menu->actions();
        menu->setActiveAction(*std::ranges::find(actions, text, &QAction::text));
        QTest::keyClick(menu, Qt::Key_Return);
    });
}

/// Past the size up to which a stroke is written out at once.
void openLargeLevel(Editor& editor) {
    Json level =
        drawnLevel(std::vector(12, std::string(12, '.')), {placed("player_start", {0, 0})});
    level["tiled"] = {{"ballast", std::string(1100000, 'n')}};
    editor.sandbox().write("project/levels/arena.json", level.dump());
    editor.reopen();
    editor.select("levels/arena");
}

class LevelEditorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRoomIsPaintedAndPlayedAndEnemiesComeRoundItsWall() {
        Editor editor;
        openNewLevel(editor);
        editor.clickItem("layer Walls");
        editor.clickItem("tool Line");
        for (const auto& [from, to] : {std::pair<Cell, Cell>{{6, 4}, {12, 4}},
                                       {{12, 4}, {12, 10}},
                                       {{12, 10}, {6, 10}},
                                       {{6, 10}, {6, 9}},
                                       {{6, 4}, {6, 5}}}) {
            stroke(editor, from, to);
        }
        QCOMPARE(editor.value("levels/cell", "/layers/1/rows/5"), Json("......#.....#..........."));
        editor.clickItem("layer Entities");
        editor.clickItem("kind player_start");
        stroke(editor, {10, 7}, {10, 7});
        editor.clickItem("kind spawn_zone");
        stroke(editor, {14, 6}, {15, 8});
        QCOMPARE(editor.document().undoStack().count(), 8);
        QCOMPARE(editor.value("levels/cell", "/layers/2/entities/1/width"), Json(100));

        editor.document().setCursor({});
        editor.trigger("playFromHere");
        QCOMPARE(editor.world().actors.position(0), middleOf({10, 7}));
        player::Game& game = *editor.playtestPanel().playtest().game();
        bool hasComeIn = false;
        for (int tick = 0; tick < 1250 && !hasComeIn; ++tick) {
            game.advance(1.0 / 60);
            const sim::World& world = editor.world();
            for (sim::Row row = 1; row < world.actors.size(); ++row) {
                const Cell cell = world.map.walls.cellOf(world.actors.position(row));
                QVERIFY(!world.map.walls.isSolid(cell));
                QVERIFY(world.actors.identity[row].since != world.tick || cell.x >= 13);
                hasComeIn = hasComeIn || editor::CellBox{{6, 6}, {12, 9}}.holds(cell);
            }
        }
        QVERIFY(hasComeIn);
    }

    void playStartsAtThePointerAndAWallIsThereBeforeTheStrokeEnds() {
        Editor editor;
        openNewLevel(editor);
        editor.clickItem("layer Walls");
        editor.clickItem("playFromHere");
        stroke(editor, {3, 12}, {3, 12});
        QCOMPARE(editor.world().content->idOf(editor.world().level.record), "cell");
        PLAYBENCH_NEAR(length(editor.world().actors.position(0) - middleOf({3, 12})), 0, 4);
        auto* host = editor.find<QWidget>("quickHost");
        QTest::mousePress(host, Qt::LeftButton, {}, pointOver(editor, {4, 12}));
        QVERIFY(editor.world().map.walls.isSolid({4, 12}));
        host->setFocus();
        press(editor, Qt::Key_Escape);
        QTest::mouseRelease(host, Qt::LeftButton, {}, pointOver(editor, {4, 12}));
        QVERIFY(editor.world().map.walls.isEmpty());
        QCOMPARE(editor.document().undoStack().count(), 1);
    }

    void aStrokeOfTilesIsOneStepAndShowsOnTheCanvas() {
        Editor editor;
        editor.select("levels/ruins");
        const auto shownAt = [&](Cell cell) {
            const QPoint point = pointOver(editor, cell);
            return editor.find<QWidget>("quickHost")->grab().toImage().pixel(point);
        };
        const QRgb before = shownAt({14, 13});
        editor.clickItem("choice Wall");
        stroke(editor, {13, 13}, {16, 13});
        QCOMPARE(levelIn(editor.document().project(), "ruins").layers[0].tiles.at({13, 13}).index(),
                 24);
        QVERIFY(shownAt({14, 13}) != before);
        QVERIFY(editor.undoesToTheSample());
        QCOMPARE(shownAt({14, 13}), before);
    }

    void entitiesAreEditedInTheInspectorAndWithTheKeyboard() {
        Editor editor;
        editor.select("levels/ruins");
        editor.clickItem("tool Select");
        stroke(editor, {3, 3}, {3, 3});
        QCOMPARE(editor.document().selection().pointer, "/layers/3/entities/7");
        press(editor, Qt::Key_Down);
        QCOMPARE(editor.value("levels/ruins", "/layers/3/entities/7/y"), Json(225));
        editor.typeInForm("/layers/3/entities/7/role/gold", "99");
        stroke(editor, {3, 4}, {3, 4});
        press(editor, Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(editor.value("levels/ruins", "/layers/3/entities").size(), 14);
        press(editor, Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(editor.value("levels/ruins", "/layers/3/entities/14/role/gold"), Json(99));
        press(editor, Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.value("levels/ruins", "/layers/3/entities/15/y"), Json(275));
        editor.trigger("delete");
        QCOMPARE(editor.value("levels/ruins", "/layers/3/entities").size(), 15);
    }

    void layersAreAddedMovedHiddenLockedAndResized() {
        Editor editor;
        editor.select("levels/room_vault");
        chooseFromNextMenu("Collision");
        editor.clickItem("addLayer");
        editor.clickItem("raiseLayer");
        QCOMPARE(editor.value("levels/room_vault", "/layers/2/kind"), Json("collision"));
        editor.clickItem("hide Collision");
        stroke(editor, {1, 1}, {1, 1});
        editor.clickItem("lock Collision");
        stroke(editor, {2, 1}, {2, 1});
        QCOMPARE(editor.value("levels/room_vault", "/layers/2/visible"), Json(false));
        editor.whenADialogOpens([&](QWidget* dialog) {
            editor.find<QSpinBox>("width", dialog)->setValue(9);
            editor.find<QAbstractButton>("Right", dialog)->click();
            qobject_cast<QDialog*>(dialog)->accept();
        });
        editor.clickItem("resize");
        QCOMPARE(editor.value("levels/room_vault", "/layers/2/rows/1"), Json("...#....."));
        editor.clickItem("removeLayer");
        QCOMPARE(editor.value("levels/room_vault", "/layers").size(), 4);
    }

    void aLargeLevelCatchesUpInTheBackgroundAndLosesNoStroke() {
        Editor editor;
        openLargeLevel(editor);
        editor::ui::Document& document = editor.document();
        const auto row = [&](int y) {
            return editor.value("levels/arena", "/layers/0/rows/" + std::to_string(y));
        };
        const auto dab = [&](Cell cell) {
            QTest::mouseClick(editor.find<QWidget>("quickHost"), Qt::LeftButton, {},
                              pointOver(editor, cell));
        };
        const std::string saved = editor.sandbox().read("project/levels/arena.json");
        dab({0, 0});
        QCOMPARE(row(0), Json("............"));
        QVERIFY(document.isModified());
        QTRY_COMPARE(document.analysis().count(editor::Severity::Warning), 1);
        document.undoStack().undo();
        document.settle();
        QCOMPARE(*document.project().find({"levels", "arena"})->bytes, saved);

        dab({1, 1});
        QVERIFY(document.apply(
            setField(document.project(), {"levels", "arena"}, "/name", "Edited meanwhile")));
        dab({2, 2});
        QVERIFY(!document.apply(
            renameRecord(document.analysis().resolved(), {"levels", "arena"}, "stale")));
        dab({3, 3});
        must(document.save());
        const Json file = Json::parse(editor.sandbox().read("project/levels/arena.json"));
        QCOMPARE(file["name"], Json("Edited meanwhile"));
        for (const int y : {1, 2, 3}) {
            QCOMPARE(file["layers"][0]["rows"][y].get<std::string>().find('#'), y);
        }
    }

    void typingIntoALargeLevelWaitsForAPauseOrASave() {
        Editor editor;
        openLargeLevel(editor);
        editor.typeInForm("/name", "Wide");
        QCOMPARE(editor.value("levels/arena", "/name"), Json("Drawn"));
        QTRY_COMPARE(editor.value("levels/arena", "/name"), Json("Wide"));
        QTest::keyClicks(Editor::focus(), "r");
        QTest::keyClick(Editor::focus(), Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(Json::parse(editor.sandbox().read("project/levels/arena.json"))["name"],
                 Json("Wider"));
    }

    void theTilesetEditorMarksSolidTilesAndTerrains() {
        Editor editor;
        editor.select("tilesets/ruins");
        editor.document().apply(
            removeField(editor.document().project(), {"tilesets", "ruins"}, "/tiles"));
        // The sheet is eight tiles by five, so its centre lies between two of the middle row.
        const QPoint centre = editor.centreOf("tiles");
        const int side = (centre.y() - editor.topOf("tiles").y() + 8) * 2 / 5;
        const auto over = [&](double x, double y) {
            return centre + QPointF((x - 4) * side, (y - 2.5) * side).toPoint();
        };
        editor.clickItem("solidTiles");
        editor.drag(over(0.5, 4.5), over(1.5, 4.5));
        QCOMPARE(editor.value("tilesets/ruins", "/tiles").dump(),
                 R"([{"index":32,"solid":true},{"index":33,"solid":true}])");
        editor.clickItem("selectTiles");
        editor.drag(over(0.5, 0.5), over(2.5, 2.5));
        editor.answerPrompt("Bog");
        editor.clickItem("addTerrain");
        QCOMPARE(editor.value("tilesets/ruins", "/tiles/1").dump(),
                 R"({"index":1,"joins":"e se s sw w","terrain":"Bog"})");
        editor.drag(over(1.5, 0.15), over(1.5, 0.15));
        QCOMPARE(editor.value("tilesets/ruins", "/tiles/1/joins"), Json("n e se s sw w"));
        editor.clickItem("removeTerrain");
        QCOMPARE(editor.value("tilesets/ruins", "/tiles").size(), 2);
        editor.clickItem("addColor");
        QCOMPARE(editor.value("tilesets/ruins", "/tiles/2/index"), Json(40));
    }

    void theSheetOfSeedsFollowsASliderAndASeedFreezes() {
        Editor editor;
        editor.select("generators/caves");
        const int usual = editor.shown("spreads", 0, "median").toInt();
        const QPoint slider = editor.centreOf("slider /method/steps");
        editor.drag(slider + QPoint(20, 0), slider + QPoint(80, 0));
        QVERIFY(editor.shown("spreads", 0, "median").toInt() > usual * 3 / 2);
        QCOMPARE(editor.document().undoStack().count(), 1);
        const int area = editor.shown("floors", 2, "area").toInt();
        editor.clickItem("seed 3");
        editor.clickItem("freeze");
        QCOMPARE(editor.document().selection().key.name(), "levels/caves_3");
        QCOMPARE(std::ranges::count(editor.value("levels/caves_3", "/layers/0/rows").dump(), '.'),
                 area);
    }

    void theWorldViewLeadsToAnExit() {
        Editor editor;
        editor.select("levels/ruins");
        editor.document().apply(setField(editor.document().project(), {"levels", "room_vault"},
                                         "/layers/3/entities/0/role",
                                         {{"kind", "exit"}, {"level", "ruins"}}));
        editor.clickItem("world");
        editor.clickItem("exit room_vault/layers/3/entities/0");
        QVERIFY((editor.document().selection() ==
                 editor::Location{{"levels", "room_vault"}, "/layers/3/entities/0"}));
    }

    void aMapGoesOutAndComesInThroughTheMenus() {
        Editor editor;
        editor.select("levels/room_vault");
        editor.answerFileDialog("copy.tmj");
        editor.trigger("extract");
        importThroughTheMenu(editor, "copy.tmj", [&](QWidget* dialog) {
            QCOMPARE(editor.find<QListWidget>("files", dialog)->item(0)->text(),
                     "levels/copy.json");
            qobject_cast<QDialog*>(dialog)->accept();
        });
        QCOMPARE(editor.value("levels/copy", "/layers"),
                 editor.value("levels/room_vault", "/layers"));
        QCOMPARE(editor.document().undoStack().count(), 1);
        editor.document().undoStack().undo();
        QVERIFY(!editor.document().isModified());
    }
};

const Suite<LevelEditorTest> levelEditorSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "level_editor_test.moc"
