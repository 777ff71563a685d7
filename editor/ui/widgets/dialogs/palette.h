#pragma once

#include "editor/ui/base/document/document.h"

#include <QDialog>

class QAction;
class QLineEdit;
class QListWidget;

namespace playbench::editor::ui {

/// Finds a type, a record or a field of the selected one as one types, or after ">" a command.
class Palette : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    Palette(QWidget* window, Document& document, const QList<QAction*>& menus,
            const QString& start);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Entry {
        /// What a perfect match would be.
        QString name;
        QString detail;
        Location place = {};
        QAction* command = nullptr;
    };

    void addCommands(const QList<QAction*>& actions, const QString& path);
    void addPlaces();
    void showMatches();
    void choose();

    Document& document_;
    std::vector<Entry> commands_;
    std::vector<Entry> places_;
    std::vector<const Entry*> shown_;
    QLineEdit* line_;
    QListWidget* list_;
};

} // namespace playbench::editor::ui
