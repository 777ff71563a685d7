#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QDialog>
#include <QPushButton>
#include <QQuickWidget>
#include <QSpinBox>
#include <QToolTip>

namespace playbench::tests {
namespace {

class EditorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression("qrc:/")); }

    void aPointOfAWaveCurveIsDragged() {
        Editor editor;
        editor.drag(editor.centreOf("point 1 5"), editor.centreOf("point 1 5") - QPoint(0, 25));
        QVERIFY(editor.value("wave_tables/main", "/waves/4/group_size") > 8);
        QCOMPARE(editor.document().selection().pointer, "/waves/4");
        QVERIFY(editor.undoesToTheSample());
    }

    void staleMarksCannotBeDragged() {
        Editor editor;
        editor.typeInForm("/waves/0/duration", "x");
        editor.drag(editor.centreOf("point 1 5"), editor.centreOf("point 1 5") - QPoint(0, 25));
        QVERIFY(editor.undoesToTheSample());
    }

    void wavesAreInsertedDuplicatedAndReordered() {
        Editor editor;
        editor.clickItem("wave 3");
        editor.clickItem("insert");
        QCOMPARE(editor.value("wave_tables/main", "/waves/3/max_alive"), Json(50));
        QVERIFY(editor.undoesToTheSample());
        editor.clickItem("wave 10");
        editor.clickItem("duplicate");
        QCOMPARE(editor.value("wave_tables/main", "/waves/10/bosses/0"), Json("boss"));
        QVERIFY(editor.undoesToTheSample());
        editor.drag(editor.topOf("wave 10"), editor.topOf("wave 7"));
        QCOMPARE(editor.value("wave_tables/main", "/waves/6/bosses/0"), Json("boss"));
        QVERIFY(editor.undoesToTheSample());
    }

    void aRangeOfWavesIsInterpolated() {
        Editor editor;
        editor.clickItem("wave 10");
        editor.clickItem("wave 20", Qt::ShiftModifier);
        editor.clickItem("interpolate");
        QCOMPARE(editor.value("wave_tables/main", "/waves/14/max_alive"), Json(185));
        QVERIFY(editor.undoesToTheSample());
    }

    void aDerivedNumberFollowsEditsAndExplainsItself() {
        Editor editor;
        editor.typeInForm("/waves/0/group_size", "5");
        QTRY_COMPARE(editor.shown("cells", 0, "label"), "40");
        QTest::mouseMove(editor.find<QQuickWidget>("quickHost"), editor.centreOf("cell 0 0"));
        QTRY_VERIFY(QToolTip::text().contains("8 groups"));
    }

    void anEnemyIsPickedByItsCardAndItsHealthDragged() {
        Editor editor;
        editor.select("enemies");
        editor.clickItem("card tank");
        QCOMPARE(editor.document().selection().key.id, "tank");
        editor.drag(editor.centreOf("point 0"), editor.centreOf("point 0") - QPoint(0, 30));
        const QString formula =
            QString::fromStdString(editor.value("enemies/tank", "/max_health").get<std::string>());
        QVERIFY2(formula.endsWith(" + 15 * wave") && formula.section(' ', 0, 0).toInt() > 80,
                 qPrintable(formula));
        QVERIFY(editor.undoesToTheSample());
    }

    void aCardsPreviewMoves() {
        Editor editor;
        editor.select("enemies");
        const auto picture = [&] {
            return editor.find<QQuickWidget>("quickHost")
                ->grab({editor.centreOf("preview runner") - QPoint(30, 30), QSize(60, 60)})
                .toImage();
        };
        QTRY_VERIFY(picture().pixelColor(30, 30).red() > 150);
        const QImage first = picture();
        QTRY_VERIFY(picture() != first);
    }

    void anElitesShareIsDraggedAndItsStatsFollowTheEnemy() {
        Editor editor;
        editor.select("elites");
        editor.clickItem("choice tank");
        QCOMPARE(editor.shown("stats", 3 * 5, "label"), "195");
        editor.drag(editor.centreOf("share splitting"), editor.centreOf("share fast"));
        // 30% of all, beside the others' 8.
        QCOMPARE(editor.value("elites/splitting", "/weight"), Json(3.43));
        QVERIFY(editor.undoesToTheSample());
    }

    void aBandOfTheShopIsDraggedAndTheTotalHolds() {
        Editor editor;
        editor.select("shops");
        const QPoint edge = editor.centreOf("edge 16 0");
        editor.drag(edge, {edge.x(), std::midpoint(edge.y(), editor.centreOf("edge 16 1").y())});
        const Json odds = editor.value("shops/main", "/brackets/3/odds");
        QVERIFY(odds["common"] > 25);
        QCOMPARE(odds["common"].get<double>() + odds["uncommon"].get<double>(), 55.0);
        QVERIFY(editor.undoesToTheSample());
    }

    void aBandOfThresholdsIsDragged() {
        Editor editor;
        const editor::RecordKey shop = {"shops", "main"};
        editor.document().apply(setField(editor.document().project(), shop, "/roll", "thresholds"));
        editor.document().apply(
            setField(editor.document().project(), shop, "/brackets",
                     Json::parse(R"([{"odds": {"uncommon": 0.5, "rare": 0.2}}])")));
        editor.select("shops");
        editor.drag(editor.centreOf("edge 1 0"), editor.centreOf("edge 1 1") - QPoint(0, 20));
        QCOMPARE(editor.value("shops/main", "/brackets/0/odds/uncommon"), Json(0.2));
    }

    void luckMovesTheShopsOddsAndChangesNoRecord() {
        Editor editor;
        editor.select("shops");
        QCOMPARE(editor.shown("bands", 15 * 4 + 3, "label"), "15%");
        editor.drag(editor.centreOf("stat luck"), editor.centreOf("stat luck") + QPoint(200, 0));
        // 15 + 30 of 100 + 60 + 30.
        QCOMPARE(editor.shown("bands", 15 * 4 + 3, "label"), "24%");
        QVERIFY(!editor.document().isModified());
    }

    void recipesAreWiredByDraggingFromEitherEnd() {
        Editor editor;
        editor.select("evolutions");
        editor.drag(editor.centreOf("ingredient upgrades/haste"),
                    editor.centreOf("port supernova 1"));
        QCOMPARE(editor.value("evolutions/supernova", "/catalyst/upgrade"), Json("haste"));
        QVERIFY(editor.undoesToTheSample());
        editor.drag(editor.centreOf("port supernova 1"),
                    editor.centreOf("ingredient weapons/orbital"));
        QCOMPARE(editor.value("evolutions/supernova", "/catalyst"),
                 (Json{{"kind", "weapon"}, {"weapon", "orbital"}, {"level", 3}}));
        QVERIFY(editor.undoesToTheSample());
        editor.drag(editor.centreOf("port supernova 2"), editor.centreOf("result weapons/volley"));
        QCOMPARE(editor.value("evolutions/supernova", "/result"), Json("volley"));
        QVERIFY(editor.undoesToTheSample());
        editor.drag(editor.centreOf("ingredient weapons/supernova"), editor.centreOf("newRecipe"));
        QCOMPARE(editor.value("evolutions/supernova_evolved", "/weapon"), Json("supernova"));
        QVERIFY(editor.undoesToTheSample());
    }

    void aLevelPastTheMaximumGetsAQuickFix() {
        Editor editor;
        editor.select("evolutions");
        editor.clickItem("raise supernova 1");
        QCOMPARE(editor.value("evolutions/supernova", "/catalyst/level"), Json(4));
        QTest::mouseClick(editor.find<QPushButton>("quickFix"), Qt::LeftButton);
        QCOMPARE(editor.value("evolutions/supernova", "/catalyst/level"), Json(3));
    }

    void playFromAWaveOrAnEnemy() {
        Editor editor;
        editor.clickItem("wave 12");
        editor.clickItem("playFromHere");
        QCOMPARE(editor.world().wave.number, 12);
        QVERIFY(editor.world().players[0].level > 5);
        editor.select("enemies/spawner");
        editor.trigger("playFromHere");
        QCOMPARE(editor.world().wave.number, 10);
        QCOMPARE(editor.world().content->idOf(editor.world().actors.identity.at(1).enemy),
                 "spawner");
    }

    void playFromHereWithAChosenBuild() {
        Editor editor;
        editor.whenADialogOpens([&](QWidget* dialog) {
            editor.find<QSpinBox>("level", dialog)->setValue(9);
            editor.find<QSpinBox>("upgrades/swiftness", dialog)->setValue(2);
            qobject_cast<QDialog*>(dialog)->accept();
        });
        editor.trigger("playWithBuild");
        editor.trigger("restart");
        QCOMPARE(editor.world().players[0].level, 9);
        QCOMPARE(editor.world().actors.speed[0], 240.0F);
    }
};

const Suite<EditorsTest> editorsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "editors_test.moc"
