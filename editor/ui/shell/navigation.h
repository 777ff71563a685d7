#pragma once

#include "editor/ui/base/document/document.h"

class QAction;
class QMainWindow;

namespace playbench::editor::ui {

class ActionRegistry;

/// Back and forward through the records that were visited, go to anything, and the command palette.
class Navigation : public QObject {
    Q_OBJECT

public:
    Navigation(Document& document, QMainWindow* window);

    void addTo(ActionRegistry& registry) const;
    /// Back and forward.
    QList<QAction*> steps() const { return {back_, forward_}; }

protected:
    /// For the mouse's own back and forward buttons.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void noteVisit();
    void step(int direction);
    void refresh();

    Document& document_;
    QAction* back_;
    QAction* forward_;
    QAction* goTo_;
    QAction* commands_;
    std::vector<Location> visits_;
    int current_ = -1;
    bool isStepping_ = false;
};

} // namespace playbench::editor::ui
