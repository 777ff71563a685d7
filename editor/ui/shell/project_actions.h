#pragma once

#include "editor/ui/document/document.h"

class QAction;
class QMenu;
class QWidget;

namespace playbench::editor::ui {

/// The File menu: making, opening, saving, exporting and closing a project.
class ProjectActions : public QObject {
    Q_OBJECT

public:
    ProjectActions(Document& document, QWidget* window);

    void fill(QMenu& menu);
    QAction* saveAction() const { return save_; }
    QAction* exportAction() const { return export_; }

    /// Folders, the latest first.
    static QStringList recentProjects();

    /// Opens without asking about unsaved edits, and remembers the folder.
    Status load(const QString& folder);
    void open(const QString& folder);
    void chooseAndOpen();
    void createFrom(const std::string& sample);

    /// Offers to save if there are unsaved edits. False if the person would rather stay.
    bool mayLeave();

private:
    bool save();
    void exportBundle();

    Document& document_;
    QWidget* window_;
    QAction* save_;
    QAction* export_;
    QAction* close_;
};

} // namespace playbench::editor::ui
