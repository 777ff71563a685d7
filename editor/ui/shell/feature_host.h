#pragma once

#include "editor/ui/shell/actions.h"
#include "editor/ui/shell/panel_placement.h"
#include "editor/ui/widgets/quick/visual_editor.h"

#include <functional>

class QWidget;

namespace playbench::editor::ui {

class Document;
class Panel;

/// The window as a feature sees it. A feature is a function that adds panels, visual editors or
/// actions to the host. It is defined `extern`, because only app/features.cpp declares it.
///
/// The host outlives all that is added to it. Call the `add` and `set…View` functions only from the
/// feature's function, while the window is being built.
class FeatureHost {
public:
    virtual ~FeatureHost() = default;

    virtual Document& document() = 0;
    /// The parent for dialogs, and the owner of objects that belong to no panel.
    virtual QWidget& mainWindow() = 0;

    /// Takes ownership, and gives the panel an entry in the View menu.
    virtual void addPanel(Panel* panel, const PanelPlacement& placement) = 0;
    virtual void addEditor(const VisualEditor& editor) = 0;
    /// The view that every type has, which must hold a `QTableView`. Takes ownership.
    virtual void setTableView(QWidget* view) = 0;
    /// An action's shortcut works once the action is in a menu of the menu bar.
    virtual void addActions(const ActionPlace& place, const QList<QAction*>& actions) = 0;
    /// At the right of the status bar, sorted by `order`. Takes ownership.
    virtual void addStatusWidget(int order, QWidget* widget) = 0;

    /// Calls `use` with the list's actions once all features have added theirs.
    virtual void useActions(ActionList list, std::function<void(const QList<QAction*>&)> use) = 0;
    virtual void onWorkspaceEntered(std::function<void()> callback) = 0;

    /// These two are for when the window has been built.
    virtual void enterWorkspace(Workspace workspace) = 0;
    /// Follows the project's name in the window's title until another project is opened.
    virtual void setTitleSuffix(const QString& suffix) = 0;
};

using Feature = std::function<void(FeatureHost&)>;

} // namespace playbench::editor::ui
