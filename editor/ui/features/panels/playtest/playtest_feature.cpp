#include "editor/ui/features/panels/playtest/live/cheats_panel.h"
#include "editor/ui/features/panels/playtest/live/live_panel.h"
#include "editor/ui/features/panels/playtest/playtest_panel.h"
#include "editor/ui/features/panels/playtest/profile_panel.h"
#include "editor/ui/features/panels/playtest/recording_opener.h"
#include "editor/ui/features/panels/playtest/tests/tests_panel.h"
#include "editor/ui/shell/feature_host.h"

namespace playbench::editor::ui {
namespace {

/// The panels that look into the game or change it.
void addPlaytestTools(FeatureHost& host, Playtest& playtest, GameView& view) {
    Document& document = host.document();
    host.addPanel(new ProfilePanel(document, playtest),
                  {.menuOrder = 80,
                   .tabOrder = 120,
                   .openIn = {Workspace::Playtest},
                   .dock = {DockArea::Right},
                   .dockIn = {{Workspace::Playtest, {DockArea::LowerRight}}}});
    host.addPanel(new LivePanel(document, playtest, view),
                  {.menuOrder = 90,
                   .tabOrder = 90,
                   .openIn = {Workspace::Playtest},
                   .dock = {DockArea::Right},
                   .dockIn = {{Workspace::Playtest,
                               {.area = DockArea::Right, .size = {30, 46}, .tabOrder = 0}}}});
    host.addPanel(new CheatsPanel(document, playtest),
                  {.menuOrder = 100,
                   .tabOrder = 100,
                   .openIn = {Workspace::Playtest},
                   .dock = {DockArea::Right},
                   .dockIn = {{Workspace::Playtest, {DockArea::LowerRight, {30, 42}}}}});
    host.addPanel(new TestsPanel(document, playtest),
                  {.menuOrder = 110,
                   .tabOrder = 110,
                   .openIn = {Workspace::Playtest},
                   .dock = {DockArea::Right},
                   .dockIn = {{Workspace::Playtest, {DockArea::LowerRight}}}});
}

} // namespace

/// Five panels that share one `Playtest`.
extern void addPlaytestPanels(FeatureHost& host) {
    Document& document = host.document();
    auto* panel = new PlaytestPanel(document);
    Playtest& playtest = panel->playtest();
    host.addPanel(panel, {.menuOrder = 30,
                          .tabOrder = 10,
                          .openIn = {Workspace::Playtest},
                          .dock = {DockArea::Bottom, {60, 42}},
                          .dockIn = {{Workspace::Playtest, {DockArea::Left, {70, 100}}},
                                     {Workspace::Balance, {DockArea::Bottom, {40, 42}}}}});
    panel->addActionsTo(host);
    addPlaytestTools(host, playtest, panel->view());
    new RecordingOpener(host, playtest);

    QObject::connect(&document, &Document::replayRequested, panel, &PlaytestPanel::watch);
    QObject::connect(&playtest, &Playtest::changed, panel, [&document, &playtest] {
        document.setPlaytesting(playtest.game() != nullptr);
    });
    host.onWorkspaceEntered([panel] {
        // A running game must stay visible.
        if (const auto* game = panel->playtest().game();
            game != nullptr && !game->playback().isPaused()) {
            panel->bringForward();
        }
    });
}

} // namespace playbench::editor::ui
