#include "editor/ui/features/panels/balance/chart_view.h"
#include "runtime/sim/core/state/world.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSpinBox>
#include <QTabBar>

namespace playbench::tests {

namespace {

namespace {

/// The lab, set for quick runs.
class Lab : public Editor {
public:
    explicit Lab(int tab) {
        trigger("workspaceBalance");
        find<QComboBox>("labBot")->setCurrentText("idle bot");
        find<QSpinBox>("labRuns")->setValue(24);
        find<QTabBar>("labTabs")->setCurrentIndex(tab);
    }

    std::string status() { return find<QLabel>("labStatus")->text().toStdString(); }

    void runToTheEnd() {
        trigger("runBalance");
        QTRY_COMPARE_WITH_TIMEOUT(find<QPushButton>("labRun")->text(), "Run", 60'000);
    }
};

} // namespace

class BalanceDockTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void resultsLieOverTheTimelineAndAClickWatchesARun() {
        Lab lab(0);
        lab.runToTheEnd();
        PLAYBENCH_CONTAINS(lab.status(), "idle wins 0%");
        QTRY_COMPARE(lab.shown("results", 0, "label"), "100");
        auto* view = lab.find<editor::ui::ChartView>("resultCharts");
        const auto& marks = view->charts().at(2).marks;
        const editor::Mark dot = *std::ranges::find_if(
            marks, [](const editor::Mark& mark) { return mark.run.has_value(); });
        view->verticalScrollBar()->setValue(static_cast<int>(dot.points[0].y()) - 20);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          dot.points[0].toPoint() - QPoint(0, view->verticalScrollBar()->value()));
        QTRY_VERIFY(lab.find<QWidget>("timeline")->isVisible());
        QCOMPARE(lab.world().seed, dot.run->second);
        lab.answerFileDialog("lab.html");
        lab.find<QPushButton>("saveReport")->click();
        PLAYBENCH_CONTAINS(lab.sandbox().read("lab.html"), "idle: 24 runs from seed 1");
    }

    void chartsFillInWhileEditingGoesOnAndCancelStops() {
        Lab lab(0);
        lab.find<QSpinBox>("labRuns")->setValue(10'000);
        lab.trigger("runBalance");
        QTRY_VERIFY(lab.status().find("idle wins") != std::string::npos);
        lab.typeInForm("/waves/0/group_size", "7");
        QCOMPARE(lab.value("wave_tables/main", "/waves/0/group_size"), Json(7));
        PLAYBENCH_CONTAINS(lab.status(), "has changed since");
        lab.find<QPushButton>("labRun")->click();
        QCOMPARE(lab.status(), "It was cancelled.");
    }

    void anUndoMakesResultsCurrentAgain() {
        Lab lab(0);
        lab.runToTheEnd();
        const std::string current = lab.status();
        lab.typeInForm("/waves/0/group_size", "7");
        PLAYBENCH_CONTAINS(lab.status(), "has changed since");
        QVERIFY(lab.document().waveResults().isStale);
        QVERIFY(lab.undoesToTheSample());
        QCOMPARE(lab.status(), current);
        QVERIFY(!lab.document().waveResults().isStale);
    }

    void compareFollowsAnEditAgainstTheSaveOrABundle() {
        Lab lab(1);
        lab.runToTheEnd();
        QCOMPARE(lab.status(), "No difference on 24 seeds.");
        lab.find<QCheckBox>("labFollows")->setChecked(true);
        lab.select("enemies/walker");
        lab.typeInForm("/max_health", "900");
        QTRY_VERIFY_WITH_TIMEOUT(
            lab.status().starts_with("Beyond noise on 24 seeds: wave reached lower"), 30'000);
        lab.trigger("save");
        QCOMPARE(
            runProgram(lab.sandbox(), "playbench", {"export", "project", "-o", "game.zip"}).status,
            0);
        lab.answerFileDialog("game.zip");
        lab.find<QPushButton>("compareWithBundle")->click();
        lab.runToTheEnd();
        QCOMPARE(lab.status(), "No difference on 24 seeds.");
        lab.find<QComboBox>("compareWith")->setCurrentText("no_such_branch");
        lab.runToTheEnd();
        PLAYBENCH_CONTAINS(lab.status(), "cannot be played");
    }

    void aSweepTakesTheSelectedField() {
        Lab lab(2);
        auto* page = lab.find<QWidget>("sweep");
        lab.select("enemies/walker", "/contact_damage");
        lab.find<QPushButton>("addField", page)->click();
        QCOMPARE(lab.find<QLineEdit>("fields", page)->text(),
                 "enemies/walker/contact_damage=5..20");
        lab.select("stats/max_health");
        lab.inRow<QWidget>("/base", "editor")->setFocus();
        lab.find<QPushButton>("addField", page)->click();
        QCOMPARE(lab.find<QLineEdit>("fields", page)->text(), "stats/max_health/base=50..200");
        lab.runToTheEnd();
        QCOMPARE(std::ranges::count_if(
                     page->findChild<editor::ui::ChartView*>()->charts().at(0).marks,
                     [](const editor::Mark& mark) {
                         return mark.kind == editor::Mark::Kind::Dot && !mark.tip.empty();
                     }),
                 7);
    }

    void aTunedChangeIsOneStepOfUndo() {
        Lab lab(3);
        auto* page = lab.find<QWidget>("tune");
        lab.find<QLineEdit>("fields", page)
            ->setText("enemies/*/contact_damage=0.5..20x; enemies/*/move_speed=1..3x");
        page->findChild<QComboBox*>()->setCurrentText("Seconds");
        lab.find<QLineEdit>("target", page)->setText("45");
        lab.runToTheEnd();
        PLAYBENCH_CONTAINS(lab.status(), "That confirms 45.");
        QVERIFY(!lab.window().isWindowModified());
        lab.find<QPushButton>("apply", page)->click();
        QVERIFY(lab.window().isWindowModified());
        QVERIFY(lab.undoesToTheSample());
    }
};

const Suite<BalanceDockTest> balanceDockSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "balance_dock_test.moc"
