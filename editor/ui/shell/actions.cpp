#include "editor/ui/shell/actions.h"

#include <QAction>

namespace playbench::editor::ui {

QAction* makeAction(QObject* owner, const QString& id, const QString& text, const QIcon& icon,
                    const QKeySequence& shortcut) {
    auto* action = new QAction(icon, text, owner);
    action->setObjectName(id);
    action->setShortcut(shortcut);
    if (!shortcut.isEmpty()) {
        action->setToolTip(action->toolTip() + " (" + shortcut.toString(QKeySequence::NativeText) +
                           ")");
    }
    return action;
}

QAction* makeSeparator(QObject* owner) {
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    return separator;
}

void ActionRegistry::add(const ActionPlace& place, const QList<QAction*>& actions) {
    actions_[{place.list, place.section, place.order}] += actions;
}

QList<QAction*> ActionRegistry::actionsIn(ActionList list, QObject* separatorOwner) const {
    QList<QAction*> sorted;
    int previousSection = 0;
    for (const auto& [place, actions] : actions_) {
        if (std::get<ActionList>(place) != list) {
            continue;
        }
        const int section = std::get<1>(place);
        if (!sorted.empty() && section != previousSection) {
            sorted += makeSeparator(separatorOwner);
        }
        sorted += actions;
        previousSection = section;
    }
    return sorted;
}

} // namespace playbench::editor::ui
