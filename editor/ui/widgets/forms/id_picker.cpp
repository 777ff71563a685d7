#include "editor/ui/widgets/forms/id_picker.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

QStringList idsOf(const Project& project, const std::string& type) {
    QStringList ids;
    for (const RecordPtr& record : project.records(type)) {
        ids += qt(record->key.id);
    }
    for (const std::string& id : builtInIds(type)) {
        ids += qt(id);
    }
    ids.sort(Qt::CaseInsensitive);
    ids.removeDuplicates();
    return ids;
}

void attachPicker(QLineEdit* line, const std::function<QStringList()>& choices,
                  const std::function<void()>& onPicked) {
    auto* model = new QStringListModel(line);
    auto* completer = new QCompleter(model, line);
    completer->setWidget(line);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setMaxVisibleItems(14);
    const auto offer = [=](const QString& typed) {
        model->setStringList(choices());
        completer->setCompletionPrefix(typed);
        completer->complete();
        // Enter then takes the exact match, or else the first.
        if (QAbstractItemView* list = completer->popup(); !typed.isEmpty()) {
            const QModelIndex first = list->model()->index(0, 0);
            list->setCurrentIndex(list->model()
                                      ->match(first, Qt::DisplayRole, typed, 1, Qt::MatchExactly)
                                      .value(0, first));
        }
    };
    QAction* open =
        line->addAction(icon("chevron-down", &Theme::muted), QLineEdit::TrailingPosition);
    open->setObjectName("pick");
    open->setToolTip("Choose from a list (Alt+Down)");
    open->setShortcut(Qt::ALT | Qt::Key_Down);
    open->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(open, &QAction::triggered, line, [=] {
        line->setFocus();
        offer({});
    });
    QObject::connect(line, &QLineEdit::textEdited, line, offer);
    QObject::connect(completer, qOverload<const QString&>(&QCompleter::activated), line,
                     [=](const QString& picked) {
                         line->setText(picked);
                         onPicked();
                     });
}

QStringList keysFor(const Project& project, const schema::Node& map) {
    const schema::Node* names = map.propertyNames;
    if (names == nullptr || !names->choices) {
        return names != nullptr ? idsOf(project, names->ref) : QStringList();
    }
    QStringList keys;
    for (const Json& choice : *names->choices) {
        keys += qt(choice.is_string() ? choice.get<std::string>() : choice.dump());
    }
    return keys;
}

} // namespace playbench::editor::ui
