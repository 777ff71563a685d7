#pragma once

#include <QIcon>
#include <QKeySequence>
#include <QList>

#include <cstdint>
#include <map>
#include <tuple>

class QAction;
class QObject;

namespace playbench::editor::ui {

/// An action with a stable id, by which tests and key maps find it.
QAction* makeAction(QObject* owner, const QString& id, const QString& text, const QIcon& icon,
                    const QKeySequence& shortcut = {});

QAction* makeSeparator(QObject* owner);

/// The menus and bars that take actions from any part of the window.
enum class ActionList : std::uint8_t {
    /// The part of the File menu between exporting and closing.
    FileMenu,
    EditMenu,
    TableMenu,
    GoMenu,
    PlayMenu,
    ToolBar,
    /// The context menu of a record, wherever records are listed.
    RecordMenu,
    /// Follows the record's actions where types are listed too.
    TypeMenu,
    /// The buttons above a type's table.
    TableBar,
};

/// Sorts after every order that the built-in features use.
constexpr int lastInOrder = 1000;

/// A list is sorted by section and then by order, and has a separator between two sections.
struct ActionPlace {
    ActionList list;
    int section = lastInOrder;
    int order = lastInOrder;
};

/// Gathers the actions of each list. It does not own them.
class ActionRegistry {
public:
    /// Actions with the same place stay in the order in which they were added.
    void add(const ActionPlace& place, const QList<QAction*>& actions);
    /// With new separators, which belong to `separatorOwner`.
    QList<QAction*> actionsIn(ActionList list, QObject* separatorOwner) const;

private:
    std::map<std::tuple<ActionList, int, int>, QList<QAction*>> actions_;
};

} // namespace playbench::editor::ui
