#pragma once

#include "editor/ui/base/document/document.h"

class QAction;
class QMenu;
class QWidget;

namespace playbench::editor::ui {

class ActionRegistry;
class CrashRecovery;
class ExternalChanges;

/// The File menu: making, opening, saving, exporting and closing a project.
class ProjectActions : public QObject {
    Q_OBJECT

public:
    ProjectActions(Document& document, QWidget* window);

    /// `otherActions` go between saving and closing.
    void fill(QMenu& menu, const QList<QAction*>& otherActions);
    /// For the status bar: conflicts, read errors and other editors in the project's folder.
    QWidget* folderWarning() const;
    void addTo(ActionRegistry& registry) const;

    /// Folders, the latest first.
    static QStringList recentProjects();

    /// Opens without asking about unsaved edits, and remembers the folder.
    Status load(const QString& folder);
    void open(const QString& folder);
    void chooseAndOpen();
    void createFrom(const std::string& sample);

    /// Offers to save if there are unsaved edits. False if the user cancels.
    bool mayLeave();
    /// As mayLeave, and also deletes the recovery file.
    bool mayQuit();

private:
    bool save();
    /// With the story check's findings. Empty if there are errors, of which it shows the first.
    std::optional<Analysis> checkedForExport();
    void reportExport(const Analysis& analysis, const QString& news);
    void exportBundle();
    void exportForTester();

    Document& document_;
    QWidget* window_;
    ExternalChanges* externalChanges_;
    CrashRecovery* recovery_;
    QAction* save_;
    QAction* export_;
    QAction* forTester_;
    QAction* close_;
};

} // namespace playbench::editor::ui
