#include "tests/editor/ui/import_preview.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QPainter>

namespace playbench::tests {
namespace {

class ImportMapsTest : public QObject {
    Q_OBJECT

    static constexpr QRgb grass = 0xFF20C040;
    static constexpr QRgb water = 0xFF2040E0;

    /// Four tiles in a row: grass, grass, water and grass, with a wall on the last.
    static void writeMap(const Editor& editor, const std::string& name, int chestX = 8) {
        QImage tiles(32, 16, QImage::Format_RGB32);
        tiles.fill(grass);
        QPainter(&tiles).fillRect(16, 0, 16, 16, water);
        tiles.save(QString::fromStdString(editor.sandbox().path("ground.png")));
        Json map = Json::parse(R"({"type": "map", "orientation": "orthogonal",
            "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "name": "ground", "image": "ground.png", "columns": 2,
                "imagewidth": 32, "imageheight": 16, "tilewidth": 16, "tileheight": 16,
                "tilecount": 2}],
            "layers": [
                {"id": 1, "type": "tilelayer", "name": "Floor", "width": 4, "height": 1,
                 "data": [1, 1, 2, 1]},
                {"id": 2, "type": "tilelayer", "name": "Collision", "width": 4, "height": 1,
                 "visible": false, "data": [0, 0, 0, 1]},
                {"id": 3, "type": "objectgroup", "name": "Things",
                 "objects": [{"id": 1, "name": "chest", "point": true, "y": 8}]}]})");
        map["layers"][2]["objects"][0]["x"] = chestX;
        editor.sandbox().write(name, map.dump());
    }

    /// The colour in the picture at the middle of a tile, which is 64 pixels wide there.
    static QRgb colorOfTile(ImportPreview& preview, int column) {
        const QImage picture = preview.find<QWidget>("levelPicture")->grab().toImage();
        return picture.pixel(picture.rect().center() + QPoint(64 * column - 96, 0));
    }

    static std::string chestPointer(Editor& editor) {
        const std::size_t last = editor.value("levels/pond", "/layers").size() - 1;
        return "/layers/" + std::to_string(last) + "/entities/0/x";
    }

private Q_SLOTS:
    void aLevelIsDrawnWithItsImagesWallsAndEntitiesBeforeAnythingIsWritten() {
        Editor editor;
        writeMap(editor, "pond.tmj");
        const auto files = editor.sandbox().files();
        ImportPreview preview(editor, "pond.tmj");
        QCOMPARE(preview.linesOf("levels"), QStringList{"pond\nNew"});
        QCOMPARE(preview.textOf("levelCaption"), "4 × 1 tiles, 1 wall tile, 1 entity");
        QCOMPARE(preview.linesOf("files").size(), 3);
        QCOMPARE(colorOfTile(preview, 1), grass);
        QCOMPARE(colorOfTile(preview, 2), water);
        QVERIFY(colorOfTile(preview, 0) != grass);
        QVERIFY(colorOfTile(preview, 3) != grass);
        preview.click("showWalls");
        preview.click("showEntities");
        QCOMPARE(colorOfTile(preview, 0), grass);
        QCOMPARE(colorOfTile(preview, 3), grass);
        QVERIFY(!preview.find<QWidget>("side")->isVisible());
        preview.dialog().reject();
        QVERIFY(editor.sandbox().files() == files);
        QVERIFY(!editor.document().isModified());
    }

    void acceptingCopiesTheImagesAndIsOneStepUnderTheChosenId() {
        Editor editor;
        writeMap(editor, "pond.tmj");
        ImportPreview preview(editor, "pond.tmj");
        preview.enter("levelId", "no id!");
        QVERIFY(preview.textOf("objection").contains("“Level id”"));
        preview.enter("levelId", "lake");
        const QString image = preview.linesOf("files").last();
        QVERIFY(preview.proceed());
        QCOMPARE(editor.sandbox().read("project/" + image.toStdString()),
                 editor.sandbox().read("ground.png"));
        QCOMPARE(editor.document().selection().key.name(), "levels/lake");
        QCOMPARE(editor.document().undoStack().count(), 1);
    }

    void aConflictKeepsPlaybenchsSideUnlessTheFilesIsChosen() {
        Editor editor;
        writeMap(editor, "pond.tmj");
        QVERIFY(ImportPreview(editor, "pond.tmj").proceed());
        const Project& project = editor.document().project();
        const std::string pointer = chestPointer(editor);
        editor.document().apply(editor::ChangeSet{
            "move", patchesBetween(project, with(project, "levels/pond" + pointer, "24"))});
        writeMap(editor, "pond.tmj", 40);
        ImportPreview preview(editor, "pond.tmj");
        QVERIFY(preview.find<QWidget>("side")->isVisible());
        QVERIFY(preview.textOf("conflicts").startsWith("1 thing was"));
        QCOMPARE(preview.find<QComboBox>("side")->currentText(), "Keep Playbench's");
        preview.choose("side", "Take the file's");
        QCOMPARE(preview.linesOf("levels"), QStringList{"pond\nUpdated"});
        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("levels/pond", pointer), Json(40));
    }

    void aFileThatCannotBeReadSaysWhy() {
        Editor editor;
        editor.sandbox().write("broken.tmx", "<map");
        for (const char* name : {"broken.tmx", "absent.csv"}) {
            ImportPreview preview(editor, name);
            PLAYBENCH_CONTAINS(preview.textOf("objection").toStdString(), name);
            preview.dialog().accept();
            QVERIFY(preview.dialog().isVisible());
        }
    }
};

const Suite<ImportMapsTest> importMapsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "import_maps_test.moc"
