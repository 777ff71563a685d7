#pragma once

#include "editor/ui/base/document/document.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;
class QToolBar;

namespace playbench::editor::ui {

class BalancePanel;
class Panel;
class PlaytestPanel;
class PreviewPanel;
class ProjectActions;
class Workspaces;

/// Puts the panels and their actions together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }
    ProjectActions& projects() { return *projects_; }
    PlaytestPanel& playtestPanel() { return *playtest_; }

    /// Beside the open project or, if there is none, a copy of the recording's content.
    Status openRecording(const QString& path);

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;

private:
    /// The actions that the window's parts bring.
    struct Commands {
        QList<QAction*> records;
        QList<QAction*> schemas;
        QList<QAction*> sheets;
        QList<QAction*> table;
        QList<QAction*> finding;
        QList<QAction*> steps;
    };

    std::vector<Panel*> panels() const;
    void addMenus(const Commands& commands);
    void fillToolBar(const QList<QAction*>& history, const Commands& commands);
    void addViewMenu();
    void addWorkspaces();
    void fillStatusBar();
    void showDocument();
    void raisePreviewForDialogue();
    void refreshTitle();

    Document document_;
    ProjectActions* projects_;
    QStackedWidget* pages_;
    QToolBar* toolBar_;
    PlaytestPanel* playtest_;
    PreviewPanel* preview_;
    Panel* browser_ = nullptr;
    Panel* inspector_;
    Panel* problems_;
    Panel* search_ = nullptr;
    Panel* changes_;
    Panel* profile_;
    Panel* live_;
    Panel* cheats_;
    Panel* tests_;
    BalancePanel* balance_;
    Workspaces* workspaces_ = nullptr;
    QLabel* copyWarning_ = nullptr;
};

} // namespace playbench::editor::ui
