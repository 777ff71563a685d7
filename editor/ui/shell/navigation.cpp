#include "editor/ui/shell/navigation.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/widgets/dialogs/palette.h"

#include <QAction>
#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace playbench::editor::ui {

Navigation::Navigation(Document& document, QMainWindow* window)
    : QObject(window), document_(document),
      back_(makeAction(this, "back", "&Back", icon("arrow-left"), Qt::ALT | Qt::Key_Left)),
      forward_(
          makeAction(this, "forward", "&Forward", icon("arrow-right"), Qt::ALT | Qt::Key_Right)),
      goTo_(makeAction(this, "goTo", "&Go to anything…", icon("signpost-split"),
                       Qt::CTRL | Qt::Key_P)),
      commands_(makeAction(this, "commands", "&Command palette…", icon("command"),
                           Qt::CTRL | Qt::SHIFT | Qt::Key_P)) {
    goTo_->setIconText("Go to");
    connect(back_, &QAction::triggered, this, [this] { step(-1); });
    connect(forward_, &QAction::triggered, this, [this] { step(1); });
    for (QAction* action : {goTo_, commands_}) {
        connect(action, &QAction::triggered, this, [this, window, action] {
            (new Palette(window, document_, window->menuBar()->actions(),
                         action == commands_ ? ">" : ""))
                ->show();
        });
    }
    connect(&document, &Document::selectionChanged, this, &Navigation::noteVisit);
    connect(&document, &Document::replaced, this, [this] {
        visits_.clear();
        current_ = -1;
        refresh();
    });
    qApp->installEventFilter(this);
    refresh();
}

bool Navigation::eventFilter(QObject* watched, QEvent* event) {
    const bool isPress =
        event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const Qt::MouseButton button =
        isPress ? static_cast<QMouseEvent*>(event)->button() : Qt::NoButton;
    if ((button != Qt::BackButton && button != Qt::ForwardButton) ||
        QApplication::activeModalWidget() != nullptr) {
        return QObject::eventFilter(watched, event);
    }
    (button == Qt::BackButton ? back_ : forward_)->trigger();
    return true;
}

void Navigation::noteVisit() {
    constexpr int mostVisits = 200;
    const Location& here = document_.selection();
    if (isStepping_) {
        return;
    }
    // Moving about a table is one visit, or Back would retrace every row.
    const bool isInTable = document_.wasSelectedInTable();
    const RecordKey last = current_ >= 0 ? visits_[current_].key : RecordKey();
    if (current_ >= 0 && last.type == here.key.type &&
        (isInTable || last.id.empty() || last == here.key)) {
        visits_[current_] = here;
        return;
    }
    visits_.resize(current_ + 1);
    visits_.erase(visits_.begin(), visits_.begin() + std::max(0, current_ + 1 - mostVisits));
    visits_.push_back(here);
    current_ = static_cast<int>(visits_.size()) - 1;
    refresh();
}

void Navigation::step(int direction) {
    const QScopedValueRollback stepping(isStepping_, true);
    // A record that has been deleted or renamed since is passed over.
    for (int index = current_ + direction; index >= 0 && index < std::ssize(visits_);
         index += direction) {
        if (const RecordKey& key = visits_[index].key;
            key.id.empty() || document_.project().find(key)) {
            current_ = index;
            document_.select(visits_[index]);
            break;
        }
    }
    refresh();
}

void Navigation::refresh() {
    back_->setEnabled(current_ > 0);
    forward_->setEnabled(current_ + 1 < std::ssize(visits_));
    goTo_->setEnabled(document_.isOpen());
}

void Navigation::addTo(ActionRegistry& registry) const {
    registry.add({ActionList::GoMenu, 10, 10}, {goTo_, commands_});
    registry.add({ActionList::GoMenu, 20, 10}, steps());
    registry.add({ActionList::ToolBar, 30, 10}, {back_, forward_, goTo_});
}

} // namespace playbench::editor::ui
