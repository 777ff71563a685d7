#include "editor/ui/app/features.h"
#include "editor/ui/features/editors/levels/level_canvas.h"
#include "editor/ui/shell/main_window.h"
#include "runtime/base/random.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/levels.h"

#include <QApplication>
#include <QQuickWidget>

#include <benchmark/benchmark.h>

namespace playbench::tests {

namespace {

using editor::ui::LevelCanvas;

constexpr int side = 1024;

Json rowsOfTiles(RandomStream& random, double density, int first, int count) {
    Json rows = Json::array();
    for (content::TileRow row(side); rows.size() < side;) {
        std::ranges::generate(row, [&] {
            return random.chance(density) ? content::Tile::of(0, first + random.below(count))
                                          : content::Tile();
        });
        rows.push_back(content::rowText(row, side, content::Notation::Tiles));
    }
    return rows;
}

/// The sample with a level of four layers, from full to sparse, and 10,000 entities of four kinds.
const Sandbox& projectWithLargeLevel() {
    static const Sandbox sandbox;
    if (std::filesystem::exists(sandbox.path("project/levels/large.json"))) {
        return sandbox;
    }
    RandomStream random{1};
    Json layers = Json::array();
    for (const auto& [density, first, count] :
         {std::tuple{1.0, 33, 3}, {0.7, 0, 3}, {0.4, 36, 2}, {0.1, 38, 1}}) {
        layers.push_back({{"kind", "tiles"}, {"rows", rowsOfTiles(random, density, first, count)}});
    }
    const std::array<Json, 4> roles = {Json{{"kind", "enemy"}, {"enemy", "walker"}}, "chest",
                                       "pickup",
                                       Json{{"kind", "trigger_area"}, {"action", "heal:5"}}};
    Json entities = Json::array();
    for (int index = 0; index < 10'000; ++index) {
        const int cell = random.below(side * side);
        entities.push_back(placed(roles.at(index % 4), {cell % side, cell / side},
                                  index % 4 == 3 ? content::Cell{1, 1} : content::Cell()));
        entities.back()["id"] = "e" + std::to_string(index);
    }
    layers.push_back({{"kind", "entities"}, {"entities", entities}});
    sandbox.write("project/levels/large.json", Json{{"name", "Large"},
                                                    {"width", side},
                                                    {"height", side},
                                                    {"tilesets", {"ruins"}},
                                                    {"layers", layers}}
                                                   .dump(2));
    return sandbox;
}

class LargeLevel {
public:
    LargeLevel() {
        must(window_.document().open(projectWithLargeLevel().path()));
        window_.document().select({{"levels", "large"}});
        window_.show();
        QApplication::processEvents();
        host_ = window_.findChild<QQuickWidget*>("quickHost");
        for (QQuickItem* page : host_->rootObject()->childItems()) {
            canvas_ = page->isVisible() ? page->findChild<LevelCanvas*>() : canvas_;
        }
        present();
    }
    LargeLevel(const LargeLevel&) = delete;
    LargeLevel& operator=(const LargeLevel&) = delete;
    /// Or the next window would stop to offer the edits back.
    ~LargeLevel() { window_.document().close(); }

    editor::ui::Document& document() { return window_.document(); }

    void zoom(int steps) {
        waitFor(1500);
        if (steps != 0) {
            canvas_->zoom(steps);
        }
        present();
    }

    void mouse(QEvent::Type type, Qt::MouseButton button, QPointF fromCentre) {
        const QPointF point = canvas_->mapToScene(canvas_->boundingRect().center() + fromCentre);
        QMouseEvent event(type, point, host_->mapToGlobal(point),
                          type == QEvent::MouseMove ? Qt::NoButton : button,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
        QApplication::sendEvent(host_, &event);
    }

    /// Qt Quick draws on a timer. This waits for the frame, and leaves out the idle time.
    double present() {
        const std::clock_t start = threadTime();
        QEventLoop loop;
        QObject::connect(host_->quickWindow(), &QQuickWindow::afterRendering, &loop,
                         &QEventLoop::quit, Qt::QueuedConnection);
        canvas_->update();
        loop.exec();
        QApplication::processEvents();
        return static_cast<double>(threadTime() - start) * 1e-9;
    }

private:
    static std::int64_t threadTime() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return time.tv_sec * 1'000'000'000 + time.tv_nsec;
    }

    editor::ui::MainWindow window_{editor::ui::addAllFeatures};
    QQuickWidget* host_ = nullptr;
    LevelCanvas* canvas_ = nullptr;
};

/// Times each step together with its frame. `between` is not timed.
void measure(benchmark::State& state, LargeLevel& level, const std::function<void(int)>& step,
             const std::function<void(int)>& between = {}) {
    double slowest = 0;
    for (int index = 0; state.KeepRunning(); ++index) {
        if (between) {
            between(index);
        }
        double seconds = secondsOf([&] { step(index); });
        seconds += level.present();
        state.SetIterationTime(seconds);
        slowest = std::max(slowest, seconds * 1000);
    }
    state.counters["slowest_ms"] = slowest;
}

QPointF strokeAt(int index) {
    // Clear of the minimap.
    const int line = index / 20;
    return {(index % 20 - 12) * 26.0, line * 33.0 - 130};
}

/// From nothing until the canvas shows the whole level, with all checks done.
void openLevel(benchmark::State& state) {
    projectWithLargeLevel();
    while (state.KeepRunning()) {
        std::optional<LargeLevel> level;
        state.SetIterationTime(secondsOf([&] { level.emplace(); }));
    }
}

void pan(benchmark::State& state) {
    LargeLevel level;
    level.zoom(static_cast<int>(state.range(0)));
    level.mouse(QEvent::MouseButtonPress, Qt::MiddleButton, {});
    measure(state, level, [&](int index) {
        level.mouse(QEvent::MouseMove, Qt::MiddleButton,
                    QPointF(-20, -10) * (state.range(0) == 0 ? index % 2 : index + 1));
    });
    level.mouse(QEvent::MouseButtonRelease, Qt::MiddleButton, {});
}

/// Strokes of 20 moves, with pauses in which the checks start in the background.
void paint(benchmark::State& state) {
    LargeLevel level;
    level.zoom(static_cast<int>(state.range(0)));
    measure(
        state, level,
        [&](int index) {
            level.mouse(index % 20 == 0    ? QEvent::MouseButtonPress
                        : index % 20 == 19 ? QEvent::MouseButtonRelease
                                           : QEvent::MouseMove,
                        Qt::LeftButton, strokeAt(index) * (state.range(0) == 0 ? 0.5 : 1));
        },
        [](int index) { waitFor(index % 20 == 0 ? 300 : 0); });
    if (level.document().undoStack().count() != 8) {
        state.SkipWithError("Not every stroke painted.");
    }
}

void undo(benchmark::State& state) {
    LargeLevel level;
    level.zoom(static_cast<int>(state.range(0)));
    for (int index = 0; index < state.max_iterations; ++index) {
        const QPointF from = strokeAt(index * 3) * (state.range(0) == 0 ? 0.5 : 1);
        level.mouse(QEvent::MouseButtonPress, Qt::LeftButton, from);
        level.mouse(QEvent::MouseButtonRelease, Qt::LeftButton, from + QPointF(40, 40));
    }
    waitFor(2000);
    if (level.document().undoStack().count() != state.max_iterations) {
        state.SkipWithError("Not every stroke painted.");
        return;
    }
    measure(state, level, [&](int /*index*/) { level.document().undoStack().undo(); });
}

/// What the inspector does for a keystroke, which rewrites and checks the whole level.
void editField(benchmark::State& state) {
    LargeLevel level;
    level.zoom(0);
    measure(state, level, [&](int index) {
        level.document().apply(setField(level.document().project(), {"levels", "large"},
                                        "/layers/4/entities/1/role/gold", index + 1));
    });
}

/// The whole level in view, cells of 6 px, which is the most that are drawn singly, and of 32 px.
void atThreeZooms(benchmark::internal::Benchmark* run) {
    run->Arg(0)->Arg(6)->Arg(12)->Unit(benchmark::kMillisecond)->UseManualTime();
}

BENCHMARK(openLevel)
    ->Name("largeLevel/open")
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime();
BENCHMARK(editField)
    ->Name("largeLevel/field")
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime();
BENCHMARK(pan)->Name("largeLevel/pan")->Apply(atThreeZooms)->Iterations(100);
BENCHMARK(paint)->Name("largeLevel/paint")->Apply(atThreeZooms)->Iterations(160);
BENCHMARK(undo)->Name("largeLevel/undo")->Apply(atThreeZooms)->Iterations(50);

} // namespace

} // namespace playbench::tests
