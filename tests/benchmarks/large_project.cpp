#include "editor/ui/app/features.h"
#include "editor/ui/shell/main_window.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/projects.h"

#include <QApplication>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <fstream>

namespace playbench::tests {
namespace {

using editor::ui::MainWindow;

/// The sample with that many more enemies, each with two formulas. Every tenth extends the one
/// before it. The others are unused, so each has a hint.
const Sandbox& projectWith(std::int64_t records) {
    static std::map<std::int64_t, Sandbox> projects;
    const auto [project, isNew] = projects.try_emplace(records);
    const Json walker = valueIn(survivors(), "enemies/walker");
    for (std::int64_t index = 0; isNew && index < records; ++index) {
        Json enemy =
            index % 10 == 9 ? Json{{"extends", "enemy_" + std::to_string(index - 1)}} : walker;
        enemy["name"] = "Enemy " + std::to_string(index);
        enemy["max_health"] = std::to_string(10 + index % 90) + " + 8 * wave";
        std::ofstream(
            project->second.path("project/enemies/enemy_" + std::to_string(index) + ".json"))
            << enemy.dump(2);
    }
    return project->second;
}

/// With the enemies' table in front, once the work in the background is done.
void showEnemies(MainWindow& window, const Sandbox& sandbox, int tab) {
    must(window.document().open(sandbox.path()));
    window.show();
    window.document().select({{"enemies", "enemy_8"}, "/contact_damage"});
    window.findChild<QTabBar*>("views")->setCurrentIndex(tab);
    waitFor(4000);
}

/// The whole command, as a pipeline runs it.
void validate(benchmark::State& state) {
    const Sandbox& sandbox = projectWith(state.range(0));
    while (state.KeepRunning()) {
        if (runProgram(sandbox, "playbench", {"validate", "project"}).status != 0) {
            state.SkipWithError("The project has errors.");
        }
    }
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    state.counters["peak_mib"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

/// From nothing until the window is painted, with all checks done, and takes input.
void openWindow(benchmark::State& state) {
    const Sandbox& sandbox = projectWith(state.range(0));
    while (state.KeepRunning()) {
        std::optional<MainWindow> window;
        state.SetIterationTime(secondsOf([&] {
            must(window.emplace(editor::ui::addAllFeatures).document().open(sandbox.path()));
            window->show();
            QApplication::processEvents();
            window->repaint();
        }));
        waitFor(2000);
    }
}

/// An edit, its checks, every panel's update and the painting. Every other edit is an error.
void editAndCheck(benchmark::State& state) {
    MainWindow window(editor::ui::addAllFeatures);
    showEnemies(window, projectWith(state.range(0)), 1);
    editor::ui::Document& document = window.document();
    double slowest = 0;
    for (int step = 0; state.KeepRunning(); ++step) {
        const double seconds = secondsOf([&] {
            document.apply(setField(document.project(), {"enemies", "enemy_8"}, "/contact_damage",
                                    step % 2 == 0 ? -1 : step));
            QApplication::processEvents();
        });
        state.SetIterationTime(seconds);
        slowest = std::max(slowest, seconds * 1000);
        waitFor(30);
    }
    state.counters["slowest_ms"] = slowest;
    // Or the next window would stop to offer these edits back.
    document.close();
}

/// A jump of a page or more, so that every cell is painted anew.
void scrollTable(benchmark::State& state) {
    MainWindow window(editor::ui::addAllFeatures);
    showEnemies(window, projectWith(state.range(0)), 1);
    QScrollBar* bar = window.findChild<QTableView*>("table")->verticalScrollBar();
    while (state.KeepRunning()) {
        bar->setValue((bar->value() + 97) % bar->maximum());
        QApplication::processEvents();
    }
}

void atTwoSizes(benchmark::internal::Benchmark* run) {
    run->Arg(5000)->Arg(50'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK(validate)->Name("largeProject/validate")->Apply(atTwoSizes)->Iterations(5)->UseRealTime();
BENCHMARK(openWindow)->Name("largeProject/open")->Apply(atTwoSizes)->Iterations(3)->UseManualTime();
BENCHMARK(editAndCheck)
    ->Name("largeProject/edit")
    ->Apply(atTwoSizes)
    ->Iterations(100)
    ->UseManualTime();
BENCHMARK(scrollTable)
    ->Name("largeProject/scroll")
    ->Apply(atTwoSizes)
    ->Iterations(200)
    ->UseRealTime();

} // namespace
} // namespace playbench::tests
