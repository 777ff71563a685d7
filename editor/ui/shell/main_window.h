#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/shell/workspaces.h"

#include <QMainWindow>

class QStackedWidget;
class QToolBar;

namespace playbench::editor::ui {

class ProjectActions;

/// The frame around the features: menus, tool bar, status bar, editor area and workspaces.
class MainWindow : public QMainWindow, private FeatureHost {
    Q_OBJECT

public:
    /// Calls `addFeatures` once, and builds the window from what that adds.
    explicit MainWindow(const Feature& addFeatures);
    ~MainWindow() override;

    Document& document() override { return document_; }
    ProjectActions& projects() { return *projects_; }

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;

private:
    using ActionUser = std::function<void(const QList<QAction*>&)>;

    QWidget& mainWindow() override { return *this; }
    void addPanel(Panel* panel, const PanelPlacement& placement) override;
    void addEditor(const VisualEditor& editor) override;
    void setTableView(QWidget* view) override;
    void addActions(const ActionPlace& place, const QList<QAction*>& actions) override;
    void addStatusWidget(int order, QWidget* widget) override;
    void useActions(ActionList list, ActionUser use) override;
    void onWorkspaceEntered(std::function<void()> callback) override;
    void enterWorkspace(Workspace workspace) override;
    void setTitleSuffix(const QString& suffix) override;

    void addUndoActions();
    void buildCentralPages();
    void buildWorkspaces();
    void buildToolBar(const QList<QAction*>& iconOnly);
    void buildMenus();
    void buildViewMenu();
    void buildHelpMenu();
    void buildStatusBar();
    void restoreWindowGeometry();
    void showDocument();
    void refreshTitle();

    Document document_;
    ProjectActions* projects_;
    QStackedWidget* pages_;
    QToolBar* toolBar_;
    Workspaces* workspaces_ = nullptr;
    QString titleSuffix_;

    // What the features have added.
    std::vector<PlacedPanel> panels_;
    std::vector<VisualEditor> editors_;
    QWidget* tableView_ = nullptr;
    ActionRegistry actions_;
    std::multimap<int, QWidget*> statusWidgets_;
    std::vector<std::pair<ActionList, ActionUser>> actionUsers_;
    std::vector<std::function<void()>> workspaceCallbacks_;
};

} // namespace playbench::editor::ui
