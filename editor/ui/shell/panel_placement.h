#pragma once

#include "editor/ui/shell/actions.h"

#include <QSize>

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace playbench::editor::ui {

/// In the order of their tabs.
enum class Workspace : std::uint8_t { Content, Levels, Story, Playtest, Balance };

/// The panels of one area share a row of tabs.
enum class DockArea : std::uint8_t { Left, Bottom, Right, LowerRight };

struct Dock {
    DockArea area = DockArea::Right;
    /// Percentages of the window. An area takes the size of its first tab.
    QSize size = {25, 50};
    /// Overrides the panel's `tabOrder`.
    std::optional<int> tabOrder = {};
};

/// A panel's default place. It applies until a workspace has a saved layout, and after a reset.
struct PanelPlacement {
    /// In the View menu.
    int menuOrder = lastInOrder;
    /// Among the tabs of its area, where open panels come before closed ones.
    int tabOrder = lastInOrder;
    /// In the other workspaces it is closed, and opens on demand.
    std::set<Workspace> openIn = {};
    Dock dock = {};
    /// Overrides `dock` in these workspaces.
    std::map<Workspace, Dock> dockIn = {};
};

} // namespace playbench::editor::ui
