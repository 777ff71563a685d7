#include "editor/ui/shell/main_window.h"

#include "editor/testing/recorded_project.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/table/table_page.h"
#include "editor/ui/features/importing/links/linked_files.h"
#include "editor/ui/features/panels/balance/balance_panel.h"
#include "editor/ui/features/panels/browser/browser_panel.h"
#include "editor/ui/features/panels/changes/changes_panel.h"
#include "editor/ui/features/panels/inspector/inspector_panel.h"
#include "editor/ui/features/panels/playtest/live/cheats_panel.h"
#include "editor/ui/features/panels/playtest/live/live_panel.h"
#include "editor/ui/features/panels/playtest/playtest_panel.h"
#include "editor/ui/features/panels/playtest/profile_panel.h"
#include "editor/ui/features/panels/playtest/session/game_view.h"
#include "editor/ui/features/panels/playtest/tests/tests_panel.h"
#include "editor/ui/features/panels/preview/preview_panel.h"
#include "editor/ui/features/panels/problems/problems_panel.h"
#include "editor/ui/features/panels/search/search_panel.h"
#include "editor/ui/shell/editor_area.h"
#include "editor/ui/shell/keyboard_navigation.h"
#include "editor/ui/shell/navigation.h"
#include "editor/ui/shell/project_actions.h"
#include "editor/ui/shell/record_actions.h"
#include "editor/ui/shell/start_page.h"
#include "editor/ui/shell/type_actions.h"
#include "editor/ui/shell/workspaces.h"
#include "editor/ui/widgets/dialogs/manual.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStandardPaths>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

constexpr auto geometrySetting = "window/geometry";

/// Where most work starts: the default mode's waves, or in a game with a story its quests.
Location firstLocation(const Document& document) {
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

MainWindow::MainWindow()
    : projects_(new ProjectActions(document_, this)), pages_(new QStackedWidget),
      toolBar_(addToolBar("Toolbar")), playtest_(new PlaytestPanel(document_)),
      preview_(new PreviewPanel(document_)), inspector_(new InspectorPanel(document_)),
      problems_(new ProblemsPanel(document_)), changes_(new ChangesPanel(document_)),
      profile_(new ProfilePanel(document_, playtest_->playtest())),
      live_(new LivePanel(document_, playtest_->playtest(), playtest_->view())),
      cheats_(new CheatsPanel(document_, playtest_->playtest())),
      tests_(new TestsPanel(document_, playtest_->playtest())),
      balance_(new BalancePanel(document_)) {
    connect(balance_, &BalancePanel::watchRequested, playtest_, &PlaytestPanel::watch);
    setWindowIcon(QIcon(":/playbench.svg"));
    const QList<QAction*> recordActions = (new RecordActions(document_, this))->all();
    const auto* types = new TypeActions(document_, this);
    const auto* navigation = new Navigation(document_, this);
    auto* search = new SearchPanel(document_);
    const QList<QAction*> contextActions = recordActions + search->commands().last(1) +
                                           QList{makeSeparator(this)} +
                                           playtest_->extras().first(3);
    auto* browser = new BrowserPanel(document_, contextActions + QList{makeSeparator(this)} +
                                                    types->ofSchemas());
    auto* table =
        new TablePage(document_, contextActions, types->ofSchemas().mid(1, 1) + types->ofSheets());
    browser_ = browser;
    search_ = search;
    pages_->addWidget(new StartPage(*projects_));
    auto* editorArea = new EditorArea(document_, table);
    pages_->addWidget(editorArea);
    QAction* focusView = makeAction(this, "focusView", "To the &editor", {}, Qt::Key_F4);
    connect(focusView, &QAction::triggered, editorArea, &EditorArea::focusView);
    QAction* switchView =
        makeAction(this, "switchView", "S&witch editor and table", {}, Qt::SHIFT | Qt::Key_F4);
    connect(switchView, &QAction::triggered, editorArea, &EditorArea::switchView);
    setCentralWidget(pages_);
    // Or the start page, though hidden, would take its room from the docks.
    pages_->setMinimumSize(480, 240);
    addWorkspaces();
    new KeyboardWays(*this);
    addMenus({recordActions, types->ofSchemas(), types->ofSheets() + QList{types->stringsAction()},
              table->commands(),
              navigation->palettes() + QList{browser->findAction(), focusView, switchView} +
                  search->commands(),
              navigation->steps()});

    fillStatusBar();
    connect(&document_, &Document::selectionChanged, this, &MainWindow::raisePreviewForDialogue);
    // Last, so that the panels have taken in the new project before anything is selected.
    connect(&document_, &Document::replaced, this, &MainWindow::showDocument);

    if (!restoreGeometry(QSettings().value(geometrySetting).toByteArray())) {
        const QSize fitting = QSize(1600, 960).boundedTo(screen()->availableSize());
        resize(fitting.expandedTo({1280, 720}));
        if (size() == fitting && fitting.height() == screen()->availableSize().height()) {
            // The title bar would push the status bar off the screen.
            setWindowState(Qt::WindowMaximized);
        }
    }
    showDocument();
    refreshTitle();
}

MainWindow::~MainWindow() {
    // They refer to the document, which would otherwise go first.
    document_.disconnect();
    delete pages_;
    qDeleteAll(panels());
}

std::vector<Panel*> MainWindow::panels() const {
    return {browser_, inspector_, playtest_, preview_, problems_, search_,
            changes_, profile_,   live_,     cheats_,  tests_,    balance_};
}

Status MainWindow::openRecording(const QString& path) {
    auto file = save::readRecording(path.toStdString());
    if (file && !document_.isOpen()) {
        const std::filesystem::path cache =
            QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString();
        const auto folder = unpackProject(*file, cache / "playbench" / "recorded_content");
        if (Status opened = folder ? document_.open(*folder) : folder.error(); !opened) {
            return opened;
        }
        copyWarning_->setToolTip(plainToolTip("Edits are saved in " + qt(folder->string())));
        copyWarning_->show();
        refreshTitle();
    }
    if (!file) {
        return file.error();
    }
    workspaces_->enter("Playtest");
    return playtest_->playtest().open(std::move(*file));
}

bool MainWindow::focusNextPrevChild(bool next) {
    return focusNextInSight(*this, next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(projects_->mayQuit());
    if (event->isAccepted()) {
        QSettings().setValue(geometrySetting, saveGeometry());
        workspaces_->remember();
    }
}

void MainWindow::addMenus(const Commands& commands) {
    QAction* undo = document_.undoStack().createUndoAction(this, "&Undo");
    QAction* redo = document_.undoStack().createRedoAction(this, "&Redo");
    undo->setIcon(icon("arrow-90deg-left"));
    redo->setIcon(icon("arrow-90deg-right"));
    undo->setIconText("Undo");
    redo->setIconText("Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});

    fillToolBar({undo, redo}, commands);

    QAction* recording = makeAction(this, "openRecording", "Open a recor&ding…", icon("film"));
    connect(recording, &QAction::triggered, this, [this] {
        const QString file =
            QFileDialog::getOpenFileName(this, "Open a recording", {}, "Recordings (*.pbrec)");
        if (const Status opened = file.isEmpty() ? Done{} : openRecording(file); !opened) {
            showError(this, "The recording cannot be opened.", qt(opened.error().message));
        }
    });
    const auto* links = new LinkedFiles(document_, *this);
    projects_->fill(*menuBar()->addMenu("&File"),
                    commands.sheets + QList{links->action(), recording});
    const auto addMenu = [this](const QString& title, const QList<QList<QAction*>>& groups) {
        QMenu* menu = menuBar()->addMenu(title);
        for (const QList<QAction*>& group : groups) {
            menu->addActions(group);
            menu->addSeparator();
        }
    };
    addMenu("&Edit", {{undo, redo}, commands.records, commands.schemas});
    addMenu("&Table", {commands.table});
    addMenu("&Go", {commands.finding, commands.steps});
    addViewMenu();
    addMenu("&Play", {playtest_->transport(),
                      playtest_->timeActions(),
                      playtest_->extras(),
                      {preview_->fromHereAction(), balance_->runAction()}});
    QMenu* help = menuBar()->addMenu("&Help");
    QAction* manual = makeAction(this, "manual", "&Manual", icon("book"), Qt::Key_F1);
    connect(manual, &QAction::triggered, this, [this] { showManual(this); });
    help->addAction(manual);
    QAction* explain =
        makeAction(this, "explain", "&Explain what has the keyboard", {}, Qt::SHIFT | Qt::Key_F1);
    connect(explain, &QAction::triggered, this, &KeyboardWays::explainFocus);
    help->addAction(explain);
    help->addAction("&About Playbench", this, [this] {
        QMessageBox::about(
            this, "About Playbench",
            "Playbench " PLAYBENCH_VERSION "\n\nA content and level editor for "
            "action games.\nBuilt with Qt and SDL. Icons by Bootstrap; type by Inter.");
    });
}

void MainWindow::fillToolBar(const QList<QAction*>& history, const Commands& commands) {
    toolBar_->setObjectName("toolBar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
    toolBar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toolBar_->addActions({projects_->saveAction(), projects_->exportAction()});
    for (const QList<QAction*>& group :
         {history, commands.steps + commands.finding.first(1),
          QList{playtest_->transport()[0], playtest_->extras()[0], playtest_->extras()[2]},
          commands.records}) {
        toolBar_->addSeparator();
        toolBar_->addActions(group);
    }
    for (QAction* step : commands.steps) {
        qobject_cast<QToolButton*>(toolBar_->widgetForAction(step))
            ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu("&View");
    view->addActions(workspaces_->actions());
    view->addSeparator();
    for (Panel* panel : panels()) {
        view->addAction(panel->makeViewAction());
    }
    QAction* next = makeAction(this, "nextPanel", "&Next panel", {}, Qt::CTRL | Qt::Key_F6);
    QAction* previous =
        makeAction(this, "previousPanel", "Pre&vious panel", {}, Qt::CTRL | Qt::SHIFT | Qt::Key_F6);
    connect(next, &QAction::triggered, this, [this] { workspaces_->focusNext(true); });
    connect(previous, &QAction::triggered, this, [this] { workspaces_->focusNext(false); });
    view->addActions({next, previous});
    QAction* reset = view->addAction("&Reset this workspace", workspaces_, &Workspaces::reset);
    reset->setObjectName("resetLayout");
    const auto enable = [this, arranging = view->actions()] {
        for (QAction* action : arranging) {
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

void MainWindow::addWorkspaces() {
    for (Panel* panel : panels()) {
        addDockWidget(Qt::LeftDockWidgetArea, panel);
    }
    workspaces_ = new Workspaces(document_, *this);
    menuBar()->setCornerWidget(workspaces_->switcher());
    connect(workspaces_, &Workspaces::entered, this, [this] {
        // A game must not go on where nobody sees it.
        if (const player::Game* game = playtest_->playtest().game();
            game != nullptr && !game->isPaused()) {
            playtest_->bringForward();
        }
    });
    connect(balance_, &BalancePanel::roomWanted, this, [this] { workspaces_->enter("Balance"); });
}

void MainWindow::fillStatusBar() {
    statusBar()->addPermanentWidget(projects_->folderWarning());
    projects_->folderWarning()->hide();
    copyWarning_ =
        plainLabel("A copy from the recording: edits do not reach your project.", "banner");
    copyWarning_->setObjectName("copyWarning");
    statusBar()->addPermanentWidget(copyWarning_);
    copyWarning_->hide();
    connect(&document_, &Document::replaced, copyWarning_, &QWidget::hide);
    auto* counts = new QToolButton;
    counts->setToolTip("Show the problems");
    counts->setProperty("role", "small");
    counts->setFocusPolicy(Qt::NoFocus);
    connect(counts, &QToolButton::clicked, problems_, &Panel::bringForward);
    statusBar()->addPermanentWidget(counts);
    statusBar()->setSizeGripEnabled(false);
    const auto refresh = [this, counts] {
        counts->setVisible(document_.isOpen());
        counts->setText(describeProblemCounts(document_.analysis()));
        refreshTitle();
    };
    connect(&document_, &Document::notified, this,
            [this](const QString& message) { statusBar()->showMessage(message, 8000); });
    connect(&document_, &Document::replaced, this, refresh);
    connect(&document_, &Document::changed, this, refresh);
    connect(&document_, &Document::saved, this, refresh);
    counts->hide();
}

void MainWindow::showDocument() {
    pages_->setCurrentIndex(document_.isOpen() ? 1 : 0);
    if (document_.isOpen()) {
        document_.select(firstLocation(document_));
    }
    workspaces_->followDocument();
    toolBar_->setVisible(document_.isOpen());
}

void MainWindow::raisePreviewForDialogue() {
    if (document_.selection().key.type == "dialogues" && playtest_->playtest().game() == nullptr) {
        preview_->raise();
    }
}

void MainWindow::refreshTitle() {
    const QString name = qt(document_.project().name()).replace("[*]", "[*][*]") +
                         (copyWarning_->isHidden() ? "" : " (recorded copy)");
    setWindowTitle(document_.isOpen() ? name + "[*] – Playbench" : "Playbench[*]");
    setWindowModified(document_.isModified());
}

} // namespace playbench::editor::ui
