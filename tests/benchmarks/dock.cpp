#include "editor/project/store/storage.h"
#include "editor/ui/app/features.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/features/panels/playtest/playtest_panel.h"
#include "editor/ui/shell/main_window.h"
#include "tests/benchmarks/horde.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>

#include <benchmark/benchmark.h>

namespace playbench::tests {
namespace {

using editor::ui::MainWindow;

void runEventsFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

class PaintCounter final : public QObject {
public:
    double paints = 0;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

/// Ten seconds of the real dock at 1280 x 720 on its own timer, with a horde that stays in view.
void dockFrames(benchmark::State& state) {
    const Sandbox sandbox;
    // So slow that the horde does not thin out at the player, with as many shots and hits as ever.
    const Project project = with(hordeProject(static_cast<int>(state.range(0)), 350),
                                 "enemies/chaser/move_speed", "10");
    Project nothing;
    must(saveProject(sandbox.path("horde"), project, nothing));
    MainWindow window(editor::ui::addAllFeatures);
    must(window.document().open(sandbox.path("horde")));
    auto* view = window.findChild<QWidget*>("gameView");
    view->setFixedSize(1280, 720);
    window.show();
    window.findChild<editor::ui::PlaytestPanel*>()->play();
    runEventsFor(1000);
    const sim::Simulation& simulation =
        window.findChild<editor::ui::PlaytestPanel*>()->playtest().game()->simulation();
    const int firstTick = simulation.tick();
    PaintCounter counter;
    view->installEventFilter(&counter);
    while (state.KeepRunning()) {
        runEventsFor(10'000);
    }
    const sim::Bodies& bodies = simulation.frame().bodies;
    int inView = 0;
    for (sim::Row row = 1; row < bodies.count; ++row) {
        inView += player::Box::around(bodies.position(0), 1280, 720).contains(bodies.position(row))
                      ? 1
                      : 0;
    }
    state.counters = {{"frames_per_second", counter.paints / 10},
                      {"ticks_per_second", (simulation.tick() - firstTick) / 10.0},
                      {"enemies_in_view", inView}};
}

/// From making an edit in the sample until checks, panels and the running game all have it.
void editToRunningGame(benchmark::State& state, const char* record, const char* pointer) {
    const Sandbox sandbox;
    MainWindow window(editor::ui::addAllFeatures);
    editor::ui::Document& document = window.document();
    must(document.open(sandbox.path()));
    const auto key = editor::RecordKey::parse(record);
    window.show();
    document.select({{"wave_tables", "main"}, "/waves/19"});
    window.findChild<QAction*>("playFromHere")->trigger();
    document.select({key, pointer});
    runEventsFor(3000);
    const sim::Simulation& simulation =
        window.findChild<editor::ui::PlaytestPanel*>()->playtest().game()->simulation();
    double slowest = 0;
    for (int step = 0; state.KeepRunning(); ++step) {
        const std::uint64_t before = simulation.content()->version();
        QElapsedTimer timer;
        timer.start();
        document.apply(setField(document.project(), key, pointer, 23 + step % 2));
        const double seconds = static_cast<double>(timer.nsecsElapsed()) * 1e-9;
        if (simulation.content()->version() == before) {
            state.SkipWithError("The edit did not reach the game.");
        }
        state.SetIterationTime(seconds);
        slowest = std::max(slowest, seconds * 1000);
        runEventsFor(30);
    }
    state.counters["slowest_ms"] = slowest;
}

BENCHMARK(dockFrames)->Arg(10'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(editToRunningGame, wave, "wave_tables/main", "/waves/19/group_size")
    ->Iterations(100)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editToRunningGame, enemy, "enemies/walker", "/move_speed")
    ->Iterations(100)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editToRunningGame, mode, "modes/main", "/dash/speed")
    ->Iterations(100)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace playbench::tests

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    playbench::editor::ui::applySavedTheme();
    return benchmark::RunSpecifiedBenchmarks() == 0 ? 1 : 0;
}
