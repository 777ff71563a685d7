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

/// Panels behind one row of tabs. Those of one side lie below each other.
struct PanelStack {
    Qt::DockWidgetArea side;
    /// Percentages of the window.
    int width;
    int height;
    std::vector<const char*> open;
    std::vector<const char*> closed = {};
};

struct WorkspacePlan {
    QString name;
    std::vector<PanelStack> stacks;
    /// The types that it is for, by preference.
    std::vector<std::string> types = {};
    bool showsEditor = true;
};

const std::vector<WorkspacePlan>& workspacePlans() {
    constexpr auto left = Qt::LeftDockWidgetArea;
    constexpr auto right = Qt::RightDockWidgetArea;

    static const PanelStack browser = {left, 14, 100, {"browser"}};
    static const PanelStack game = {
        Qt::BottomDockWidgetArea, 60, 42, {}, {"playtest", "preview", "balance"}};
    static const std::vector<WorkspacePlan> plans = {
        {"Content",
         {browser,
          game,
          {right, 25, 62, {"inspector"}, {"live", "cheats", "tests", "profile"}},
          {right, 25, 26, {"problems", "searchPanel", "changes"}}}},
        {"Levels",
         {browser,
          game,
          {right,
           22,
           100,
           {"inspector", "problems"},
           {"searchPanel", "changes", "live", "cheats", "tests", "profile"}}},
         {"levels", "generators", "tilesets"}},
        {"Story",
         {browser,
          {Qt::BottomDockWidgetArea, 60, 42, {}, {"playtest", "balance"}},
          {right,
           33,
           44,
           {"inspector", "problems", "searchPanel"},
           {"changes", "live", "cheats", "tests", "profile"}},
          {right, 33, 44, {"preview"}}},
         {"quests", "dialogues", "npcs", "languages"}},
        {"Playtest",
         {{left, 70, 100, {"playtest"}, {"preview", "balance"}},
          {right, 30, 46, {"live", "inspector"}, {"browser", "problems", "searchPanel", "changes"}},
          {right, 30, 42, {"cheats", "tests", "profile"}}},
         {},
         false},
        {"Balance",
         {{left, 22, 100, {"inspector", "browser"}, {"problems", "searchPanel", "changes"}},
          {Qt::BottomDockWidgetArea, 40, 42, {}, {"playtest", "preview"}},
          {right, 35, 100, {"balance"}, {"live", "cheats", "tests", "profile"}}}},
    };
    return plans;
}

QString layoutSettingOf(int workspace) {
    return "window/layouts/" + workspacePlans()[workspace].name;
}

} // namespace

Workspaces::Workspaces(Document& document, QMainWindow& window)
    : QObject(&window), document_(document), window_(window), tabs_(new QTabBar(&window)) {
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
    for (const WorkspacePlan& plan : workspacePlans()) {
        const int index = tabs_->addTab(plan.name);
        QAction* action = actions_.emplace_back(
            makeAction(this, "workspace" + plan.name, plan.name + " workspace", {},
                       Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)));
        tabs_->setTabToolTip(index, action->toolTip());
        connect(action, &QAction::triggered, tabs_,
                [this, index] { tabs_->setCurrentIndex(index); });
        present_ = QSettings().value(workspaceSetting) == plan.name ? index : present_;
    }
    tabs_->setCurrentIndex(present_);
    connect(tabs_, &QTabBar::currentChanged, this, &Workspaces::switchTo);
}

QWidget* Workspaces::switcher() const {
    return tabs_;
}

QDockWidget* Workspaces::panel(const char* id) const {
    return window_.findChild<QDockWidget*>(id);
}

void Workspaces::enter(const QString& name) {
    const auto& plans = workspacePlans();
    tabs_->setCurrentIndex(
        static_cast<int>(std::ranges::find(plans, name, &WorkspacePlan::name) - plans.begin()));
}

void Workspaces::switchTo(int index) {
    remember();
    present_ = index;
    restore();
    selectFittingRecord();
    Q_EMIT entered();
}

void Workspaces::followDocument() {
    remember();
    const bool wasShowing = std::exchange(isShowing_, document_.isOpen());
    tabs_->setVisible(isShowing_);
    if (!isShowing_) {
        std::ranges::for_each(window_.findChildren<Panel*>(), &QWidget::hide);
        window_.centralWidget()->show();
        return;
    }
    if (!wasShowing) {
        restore();
    }
    selectFittingRecord();
}

void Workspaces::restore() {
    window_.centralWidget()->setVisible(workspacePlans()[present_].showsEditor);
    const QByteArray layout = QSettings().value(layoutSettingOf(present_)).toByteArray();
    if (!window_.restoreState(layout)) {
        return reset();
    }
    // Qt gives a panel that was hidden its default size. Now that they show, the sizes hold.
    window_.restoreState(layout);
}

void Workspaces::reset() {
    for (Panel* one : window_.findChildren<Panel*>()) {
        one->setFloating(false);
        window_.removeDockWidget(one);
    }
    const std::vector<PanelStack>& stacks = workspacePlans()[present_].stacks;
    QList<QDockWidget*> firsts;
    QList<int> widths;
    QList<int> heights;
    for (const PanelStack& stack : stacks) {
        QDockWidget* first = firsts.emplace_back(
            panel(stack.open.empty() ? stack.closed.front() : stack.open.front()));
        window_.addDockWidget(stack.side, first);
        for (const auto* ids : {&stack.open, &stack.closed}) {
            for (const char* id : *ids) {
                if (panel(id) != first) {
                    window_.addDockWidget(stack.side, panel(id));
                    window_.tabifyDockWidget(first, panel(id));
                }
                panel(id)->setVisible(ids == &stack.open || panel(id) == first);
            }
        }
        first->raise();
        widths.push_back(window_.width() * stack.width / 100);
        heights.push_back(window_.height() * stack.height / 100);
    }
    window_.resizeDocks(firsts, widths, Qt::Horizontal);
    window_.resizeDocks(firsts, heights, Qt::Vertical);
    // A closed stack was open until now, so that it has its size when it is wanted.
    window_.layout()->activate();
    for (std::size_t index = 0; index < stacks.size(); ++index) {
        firsts[static_cast<int>(index)]->setHidden(stacks[index].open.empty());
    }
}

void Workspaces::remember() const {
    if (isShowing_) {
        QSettings().setValue(workspaceSetting, workspacePlans()[present_].name);
        QSettings().setValue(layoutSettingOf(present_), window_.saveState());
    }
}

void Workspaces::selectFittingRecord() {
    const std::vector<std::string>& types = workspacePlans()[present_].types;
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
    for (const PanelStack& stack : workspacePlans()[present_].stacks) {
        for (const auto* ids : {&stack.open, &stack.closed}) {
            std::ranges::transform(*ids, std::back_inserter(parts),
                                   [this](const char* id) { return panel(id); });
        }
    }
    if (!isForward) {
        std::ranges::reverse(parts);
    }
    const auto holder = std::ranges::find_if(
        parts, [](const QWidget* part) { return part->isAncestorOf(QApplication::focusWidget()); });
    std::ranges::rotate(parts, holder == parts.end() ? parts.begin() : holder + 1);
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
