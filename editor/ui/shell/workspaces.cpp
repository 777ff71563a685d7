#include "editor/ui/shell/workspaces.h"

#include "editor/ui/shell/panel.h"

#include <QAction>
#include <QApplication>
#include <QLayout>
#include <QMainWindow>
#include <QSettings>
#include <QTabBar>

namespace playbench::editor::ui {
namespace {

constexpr auto workspaceSetting = "window/workspace";

struct WorkspaceInfo {
    QString name;
    /// The types that it is for, by preference.
    std::vector<std::string> types = {};
    bool showsEditor = true;
};

/// Indexed by `Workspace`.
const std::vector<WorkspaceInfo>& allWorkspaces() {
    static const std::vector<WorkspaceInfo> workspaces = {
        {"Content"},
        {"Levels", {"levels", "generators", "tilesets"}},
        {"Story", {"quests", "dialogues", "npcs", "languages"}},
        {"Playtest", {}, false},
        {"Balance"},
    };
    return workspaces;
}

struct DockTab {
    Panel* panel;
    Dock dock;
    bool isOpen;
};

/// The default layout of a workspace: the tabs of each area that has any, in their order.
std::map<DockArea, std::vector<DockTab>> defaultLayout(const std::vector<PlacedPanel>& panels,
                                                       Workspace workspace) {
    std::map<DockArea, std::vector<DockTab>> areas;
    for (const auto& [panel, placement] : panels) {
        const auto special = placement.dockIn.find(workspace);
        Dock dock = special != placement.dockIn.end() ? special->second : placement.dock;
        dock.tabOrder = dock.tabOrder.value_or(placement.tabOrder);
        areas[dock.area].push_back({panel, dock, placement.openIn.contains(workspace)});
    }
    for (auto& [area, tabs] : areas) {
        std::ranges::stable_sort(tabs, {}, [](const DockTab& tab) {
            return std::pair(!tab.isOpen, *tab.dock.tabOrder);
        });
    }
    return areas;
}

Qt::DockWidgetArea sideOf(DockArea area) {
    if (area == DockArea::Left) {
        return Qt::LeftDockWidgetArea;
    }
    return area == DockArea::Bottom ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea;
}

QString layoutSettingOf(int workspace) {
    return "window/layouts/" + allWorkspaces()[workspace].name;
}

} // namespace

Workspaces::Workspaces(Document& document, QMainWindow& window, std::vector<PlacedPanel> panels)
    : QObject(&window), document_(document), window_(window), panels_(std::move(panels)),
      tabs_(new QTabBar(&window)) {
    for (const PlacedPanel& placed : panels_) {
        window.addDockWidget(Qt::LeftDockWidgetArea, placed.panel);
    }
    window.setDockNestingEnabled(true);
    for (const Qt::Corner corner : {Qt::TopLeftCorner, Qt::BottomLeftCorner}) {
        window.setCorner(corner, Qt::LeftDockWidgetArea);
    }
    for (const Qt::Corner corner : {Qt::TopRightCorner, Qt::BottomRightCorner}) {
        window.setCorner(corner, Qt::RightDockWidgetArea);
    }
    tabs_->setObjectName("workspaces");
    tabs_->setDrawBase(false);
    tabs_->setFocusPolicy(Qt::NoFocus);
    for (const WorkspaceInfo& workspace : allWorkspaces()) {
        const int index = tabs_->addTab(workspace.name);
        QAction* action = actions_.emplace_back(
            makeAction(this, "workspace" + workspace.name, workspace.name + " workspace", {},
                       Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)));
        tabs_->setTabToolTip(index, action->toolTip());
        connect(action, &QAction::triggered, tabs_,
                [this, index] { tabs_->setCurrentIndex(index); });
        current_ = QSettings().value(workspaceSetting) == workspace.name ? index : current_;
    }
    tabs_->setCurrentIndex(current_);
    connect(tabs_, &QTabBar::currentChanged, this, &Workspaces::switchTo);
}

QWidget* Workspaces::switcher() const {
    return tabs_;
}

void Workspaces::enter(Workspace workspace) {
    tabs_->setCurrentIndex(static_cast<int>(workspace));
}

void Workspaces::switchTo(int index) {
    saveLayout();
    current_ = index;
    restoreLayout();
    selectFittingRecord();
    Q_EMIT entered();
}

void Workspaces::followDocument() {
    saveLayout();
    const bool wasShowing = std::exchange(isShowing_, document_.isOpen());
    tabs_->setVisible(isShowing_);
    if (!isShowing_) {
        std::ranges::for_each(window_.findChildren<Panel*>(), &QWidget::hide);
        window_.centralWidget()->show();
        return;
    }
    if (!wasShowing) {
        restoreLayout();
    }
    selectFittingRecord();
}

void Workspaces::restoreLayout() {
    window_.centralWidget()->setVisible(allWorkspaces()[current_].showsEditor);
    const QByteArray layout = QSettings().value(layoutSettingOf(current_)).toByteArray();
    if (!window_.restoreState(layout)) {
        return resetLayout();
    }
    // The first call gives a hidden panel its default size. The second applies the saved one.
    window_.restoreState(layout);
}

void Workspaces::resetLayout() {
    for (Panel* one : window_.findChildren<Panel*>()) {
        one->setFloating(false);
        window_.removeDockWidget(one);
    }
    const auto areas = defaultLayout(panels_, static_cast<Workspace>(current_));
    QList<QDockWidget*> firsts;
    QList<int> widths;
    QList<int> heights;
    for (const auto& [area, tabs] : areas) {
        QDockWidget* first = firsts.emplace_back(tabs.front().panel);
        for (const DockTab& tab : tabs) {
            window_.addDockWidget(sideOf(area), tab.panel);
            if (tab.panel != first) {
                window_.tabifyDockWidget(first, tab.panel);
            }
            tab.panel->setVisible(tab.isOpen || tab.panel == first);
        }
        first->raise();
        widths.push_back(window_.width() * tabs.front().dock.size.width() / 100);
        heights.push_back(window_.height() * tabs.front().dock.size.height() / 100);
    }
    window_.resizeDocks(firsts, widths, Qt::Horizontal);
    window_.resizeDocks(firsts, heights, Qt::Vertical);
    // Qt sizes only visible docks, so an area of closed panels is hidden after it has its size.
    window_.layout()->activate();
    for (const auto& [area, tabs] : areas) {
        tabs.front().panel->setHidden(!tabs.front().isOpen);
    }
}

void Workspaces::saveLayout() const {
    if (isShowing_) {
        QSettings().setValue(workspaceSetting, allWorkspaces()[current_].name);
        QSettings().setValue(layoutSettingOf(current_), window_.saveState());
    }
}

void Workspaces::selectFittingRecord() {
    const std::vector<std::string>& types = allWorkspaces()[current_].types;
    if (types.empty() || std::ranges::count(types, document_.selection().key.type) != 0) {
        return;
    }
    for (const std::string& type : types) {
        if (const auto records = document_.project().records(type); !records.empty()) {
            return document_.select({records.front()->key});
        }
    }
    document_.select({{types.front(), ""}});
}

void Workspaces::focusNext(bool isForward) {
    QList<QWidget*> parts = {window_.centralWidget()};
    for (const auto& [area, tabs] : defaultLayout(panels_, static_cast<Workspace>(current_))) {
        std::ranges::transform(tabs, std::back_inserter(parts), &DockTab::panel);
    }
    if (!isForward) {
        std::ranges::reverse(parts);
    }
    const auto focused = std::ranges::find_if(
        parts, [](const QWidget* part) { return part->isAncestorOf(QApplication::focusWidget()); });
    std::ranges::rotate(parts, focused == parts.end() ? parts.begin() : focused + 1);
    for (QWidget* part : parts) {
        if (part->isHidden()) {
            continue;
        }
        part->raise();
        if (focusFirstIn(*part)) {
            return;
        }
    }
}

} // namespace playbench::editor::ui
