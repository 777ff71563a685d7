#include "editor/ui/shell/main_window.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/editor_area.h"
#include "editor/ui/shell/keyboard_navigation.h"
#include "editor/ui/shell/navigation.h"
#include "editor/ui/shell/panel.h"
#include "editor/ui/shell/project_actions.h"
#include "editor/ui/shell/record_actions.h"
#include "editor/ui/shell/start_page.h"
#include "editor/ui/shell/type_actions.h"
#include "editor/ui/widgets/dialogs/manual.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

constexpr auto geometrySetting = "window/geometry";

/// Where most work starts: the default mode's waves, or in a game with a story its quests.
Location initialLocation(const Document& document) {
    const auto follow = [&](const RecordKey& from, const char* field, const char* type) {
        const Json* record = document.resolved({from});
        return RecordKey{type, record != nullptr ? textOf(*record, field) : ""};
    };
    const RecordKey mode = follow(RecordKey::project(), "default_mode", "modes");
    if (const RecordKey waves = follow(mode, "wave_table", "wave_tables");
        document.project().records("dialogues").empty() && !waves.id.empty()) {
        return {waves, document.resolved({waves, "/waves/0"}) != nullptr ? "/waves/0" : "/rules"};
    }
    const RecordKey level = follow(mode, "level", "levels");
    return {document.project().records("quests").empty() ? (level.id.empty() ? mode : level)
                                                         : RecordKey{"quests", ""}};
}

} // namespace

MainWindow::MainWindow(const Feature& addFeatures)
    : projects_(new ProjectActions(document_, this)), pages_(new QStackedWidget),
      toolBar_(addToolBar("Toolbar")) {
    setWindowIcon(QIcon(":/playbench.svg"));
    projects_->addTo(actions_);
    addUndoActions();
    (new RecordActions(document_, this))->addTo(actions_);
    (new TypeActions(document_, this))->addTo(actions_);
    const auto* navigation = new Navigation(document_, this);
    navigation->addTo(actions_);

    addFeatures(*this);

    buildCentralPages();
    buildWorkspaces();
    new KeyboardNavigation(*this);
    buildToolBar(navigation->steps());
    buildMenus();
    buildStatusBar();
    for (const auto& [list, use] : actionUsers_) {
        use(actions_.actionsIn(list, this));
    }
    connect(&document_, &Document::replaced, this, [this] { setTitleSuffix({}); });
    connect(&document_, &Document::changed, this, &MainWindow::refreshTitle);
    connect(&document_, &Document::saved, this, &MainWindow::refreshTitle);
    // Connected last, so that the panels know the new project before anything is selected.
    connect(&document_, &Document::replaced, this, &MainWindow::showDocument);
    restoreWindowGeometry();
    showDocument();
    refreshTitle();
}

MainWindow::~MainWindow() {
    // The views refer to the document, which is destroyed before Qt deletes the children.
    document_.disconnect();
    delete pages_;
    for (const PlacedPanel& placed : panels_) {
        delete placed.panel;
    }
}

bool MainWindow::focusNextPrevChild(bool next) {
    return focusNextVisible(*this, next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(projects_->mayQuit());
    if (event->isAccepted()) {
        QSettings().setValue(geometrySetting, saveGeometry());
        workspaces_->saveLayout();
    }
}

void MainWindow::addPanel(Panel* panel, const PanelPlacement& placement) {
    panels_.push_back({panel, placement});
}

void MainWindow::addEditor(const VisualEditor& editor) {
    editors_.push_back(editor);
}

void MainWindow::setTableView(QWidget* view) {
    delete std::exchange(tableView_, view);
}

void MainWindow::addActions(const ActionPlace& place, const QList<QAction*>& actions) {
    actions_.add(place, actions);
}

void MainWindow::addStatusWidget(int order, QWidget* widget) {
    statusWidgets_.emplace(order, widget);
}

void MainWindow::useActions(ActionList list, ActionUser use) {
    actionUsers_.emplace_back(list, std::move(use));
}

void MainWindow::onWorkspaceEntered(std::function<void()> callback) {
    workspaceCallbacks_.push_back(std::move(callback));
}

void MainWindow::enterWorkspace(Workspace workspace) {
    workspaces_->enter(workspace);
}

void MainWindow::setTitleSuffix(const QString& suffix) {
    titleSuffix_ = suffix;
    refreshTitle();
}

void MainWindow::addUndoActions() {
    QAction* undo = document_.undoStack().createUndoAction(this, "&Undo");
    QAction* redo = document_.undoStack().createRedoAction(this, "&Redo");
    undo->setIcon(icon("arrow-90deg-left"));
    redo->setIcon(icon("arrow-90deg-right"));
    undo->setIconText("Undo");
    redo->setIconText("Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    actions_.add({ActionList::EditMenu, 10, 10}, {undo, redo});
    actions_.add({ActionList::ToolBar, 20, 10}, {undo, redo});
}

void MainWindow::buildCentralPages() {
    pages_->addWidget(new StartPage(*projects_));
    auto* editorArea =
        new EditorArea(document_, tableView_ != nullptr ? tableView_ : new QWidget, editors_);
    pages_->addWidget(editorArea);
    QAction* focusView = makeAction(this, "focusView", "To the &editor", {}, Qt::Key_F4);
    connect(focusView, &QAction::triggered, editorArea, &EditorArea::focusView);
    QAction* switchView =
        makeAction(this, "switchView", "S&witch editor and table", {}, Qt::SHIFT | Qt::Key_F4);
    connect(switchView, &QAction::triggered, editorArea, &EditorArea::switchView);
    actions_.add({ActionList::GoMenu, 10, 30}, {focusView, switchView});
    setCentralWidget(pages_);
    // Otherwise the start page, though hidden, would claim its minimum size from the docks.
    pages_->setMinimumSize(480, 240);
}

void MainWindow::buildWorkspaces() {
    std::ranges::stable_sort(panels_, {},
                             [](const PlacedPanel& placed) { return placed.placement.menuOrder; });
    workspaces_ = new Workspaces(document_, *this, panels_);
    menuBar()->setCornerWidget(workspaces_->switcher());
    for (const std::function<void()>& callback : workspaceCallbacks_) {
        connect(workspaces_, &Workspaces::entered, this, callback);
    }
}

void MainWindow::buildToolBar(const QList<QAction*>& iconOnly) {
    toolBar_->setObjectName("toolBar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
    toolBar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toolBar_->addActions(actions_.actionsIn(ActionList::ToolBar, this));
    for (QAction* action : iconOnly) {
        qobject_cast<QToolButton*>(toolBar_->widgetForAction(action))
            ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
}

void MainWindow::buildMenus() {
    const auto addMenu = [this](const QString& title, ActionList list) {
        menuBar()->addMenu(title)->addActions(actions_.actionsIn(list, this));
    };
    projects_->fill(*menuBar()->addMenu("&File"), actions_.actionsIn(ActionList::FileMenu, this));
    addMenu("&Edit", ActionList::EditMenu);
    addMenu("&Table", ActionList::TableMenu);
    addMenu("&Go", ActionList::GoMenu);
    buildViewMenu();
    addMenu("&Play", ActionList::PlayMenu);
    buildHelpMenu();
}

void MainWindow::buildViewMenu() {
    QMenu* view = menuBar()->addMenu("&View");
    view->addActions(workspaces_->actions());
    view->addSeparator();
    for (const PlacedPanel& placed : panels_) {
        view->addAction(placed.panel->makeViewAction());
    }
    QAction* next = makeAction(this, "nextPanel", "&Next panel", {}, Qt::CTRL | Qt::Key_F6);
    QAction* previous =
        makeAction(this, "previousPanel", "Pre&vious panel", {}, Qt::CTRL | Qt::SHIFT | Qt::Key_F6);
    connect(next, &QAction::triggered, this, [this] { workspaces_->focusNext(true); });
    connect(previous, &QAction::triggered, this, [this] { workspaces_->focusNext(false); });
    view->addActions({next, previous});
    QAction* reset =
        view->addAction("&Reset this workspace", workspaces_, &Workspaces::resetLayout);
    reset->setObjectName("resetLayout");
    const auto enable = [this, layoutActions = view->actions()] {
        for (QAction* action : layoutActions) {
            action->setEnabled(document_.isOpen());
        }
    };
    connect(&document_, &Document::replaced, this, enable);
    enable();
    view->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const bool isDark : {true, false}) {
        QAction* choice =
            themes->addAction(makeAction(this, isDark ? "darkTheme" : "lightTheme",
                                         isDark ? "&Dark theme" : "&Light theme", {}));
        choice->setCheckable(true);
        choice->setChecked(theme().isDark == isDark);
        connect(choice, &QAction::triggered, this, [isDark] { chooseTheme(isDark); });
    }
    view->addActions(themes->actions());
}

void MainWindow::buildHelpMenu() {
    QMenu* help = menuBar()->addMenu("&Help");
    QAction* manual = makeAction(this, "manual", "&Manual", icon("book"), Qt::Key_F1);
    connect(manual, &QAction::triggered, this, [this] { showManual(this); });
    help->addAction(manual);
    QAction* explain =
        makeAction(this, "explain", "&Explain what has the keyboard", {}, Qt::SHIFT | Qt::Key_F1);
    connect(explain, &QAction::triggered, this, &KeyboardNavigation::explainFocus);
    help->addAction(explain);
    help->addAction("&About Playbench", this, [this] {
        QMessageBox::about(
            this, "About Playbench",
            "Playbench " PLAYBENCH_VERSION "\n\nA content and level editor for "
            "action games.\nBuilt with Qt and SDL. Icons by Bootstrap; type by Inter.");
    });
}

void MainWindow::buildStatusBar() {
    statusWidgets_.emplace(20, projects_->folderWarning());
    for (const auto& [order, widget] : statusWidgets_) {
        statusBar()->addPermanentWidget(widget);
    }
    statusBar()->setSizeGripEnabled(false);
    connect(&document_, &Document::notified, this,
            [this](const QString& message) { statusBar()->showMessage(message, 8000); });
}

void MainWindow::restoreWindowGeometry() {
    if (!restoreGeometry(QSettings().value(geometrySetting).toByteArray())) {
        const QSize fitting = QSize(1600, 960).boundedTo(screen()->availableSize());
        resize(fitting.expandedTo({1280, 720}));
        if (size() == fitting && fitting.height() == screen()->availableSize().height()) {
            // The title bar would push the status bar off the screen.
            setWindowState(Qt::WindowMaximized);
        }
    }
}

void MainWindow::showDocument() {
    pages_->setCurrentIndex(document_.isOpen() ? 1 : 0);
    if (document_.isOpen()) {
        document_.select(initialLocation(document_));
    }
    workspaces_->followDocument();
    toolBar_->setVisible(document_.isOpen());
}

void MainWindow::refreshTitle() {
    const QString name = qt(document_.project().name()).replace("[*]", "[*][*]") + titleSuffix_;
    setWindowTitle(document_.isOpen() ? name + "[*] – Playbench" : "Playbench[*]");
    setWindowModified(document_.isModified());
}

} // namespace playbench::editor::ui
