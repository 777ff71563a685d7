#include "editor/ui/shell/record_actions.h"

#include "editor/ui/look/icons.h"
#include "editor/ui/look/text.h"
#include "editor/ui/shell/panel.h"
#include "editor/ui/shell/prompts.h"
#include "runtime/base/wording.h"

#include <QAction>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

RecordActions::RecordActions(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      create_(makeAction(this, "newRecord", "New", icon("plus-lg"), QKeySequence::New)),
      duplicate_(makeAction(this, "duplicate", "Duplicate", icon("files"), Qt::CTRL | Qt::Key_D)),
      remove_(makeAction(this, "delete", "Delete", icon("trash"), Qt::CTRL | Qt::Key_Delete)) {
    connect(create_, &QAction::triggered, this, &RecordActions::create);
    connect(duplicate_, &QAction::triggered, this, &RecordActions::duplicate);
    connect(remove_, &QAction::triggered, this, &RecordActions::remove);
    connect(&document, &Document::replaced, this, &RecordActions::refresh);
    connect(&document, &Document::changed, this, &RecordActions::refresh);
    connect(&document, &Document::selectionChanged, this, &RecordActions::refresh);
    refresh();
}

void RecordActions::refresh() {
    const Location& selection = document_.selection();
    const std::string row = rowPointerOf(document_, selection);
    const bool hasRecords =
        !selection.key.type.empty() && selection.key.type != RecordKey::project().type;
    QString noun =
        hasRecords ? qt(document_.project().catalog().singular(selection.key.type)) : "record";
    if (!row.empty()) {
        noun = qt(document_.nodeAt({selection.key, row})->title).toLower();
    }
    const QString asks = row.empty() ? "…" : "";
    create_->setText("&New " + noun + asks);
    create_->setIconText("New " + noun);
    duplicate_->setText("D&uplicate " + noun + asks);
    duplicate_->setIconText("Duplicate");
    remove_->setText("&Delete " + noun);
    remove_->setIconText("Delete");
    create_->setEnabled(hasRecords);
    duplicate_->setEnabled(hasRecords && !selection.key.id.empty());
    remove_->setEnabled(duplicate_->isEnabled());
}

void RecordActions::create() {
    const Location selection = document_.selection();
    const Project& project = document_.project();
    if (const std::string row = rowPointerOf(document_, selection); !row.empty()) {
        const std::size_t after = stepIndex(pointerSteps(row).back()).value_or(0) + 1;
        applyAndSelect(
            insertEntry(project, selection.key, parentPointer(row), after,
                        startingValue(project, *document_.nodeAt({selection.key, row}))));
        return;
    }
    const std::string& type = selection.key.type;
    const QString noun = qt(project.catalog().singular(type));
    if (const auto id = askForId("New " + noun,
                                 {type, QString("new_" + noun).replace(' ', '_').toStdString()})) {
        applyAndSelect(createRecord(project, {type, *id}));
    }
}

void RecordActions::duplicate() {
    const Location selection = document_.selection();
    if (const std::string row = rowPointerOf(document_, selection); !row.empty()) {
        applyAndSelect(duplicateEntry(document_.project(), selection.key, row));
    } else if (const auto id = askForId("Duplicate " + qt(selection.key.id), selection.key)) {
        applyAndSelect(duplicateRecord(document_.project(), selection.key, *id));
    }
}

void RecordActions::remove() {
    const Location selection = document_.selection();
    const std::string row = rowPointerOf(document_, selection);
    if (row.empty() && !confirmDeleting(selection.key)) {
        return;
    }
    const Edit edit = row.empty() ? deleteRecord(document_.project(), selection.key)
                                  : removeField(document_.project(), selection.key, row);
    if (!document_.apply(edit)) {
        return;
    }
    // Otherwise a second Delete after the last row would take the whole record.
    if (const auto index = row.empty() ? std::nullopt : stepIndex(pointerSteps(row).back());
        index && *index > 0 && document_.resolved({selection.key, row}) == nullptr) {
        document_.select({selection.key, childPointer(parentPointer(row), *index - 1)});
    }
    Q_EMIT document_.notified("Deleted. Ctrl+Z brings it back.");
}

void RecordActions::applyAndSelect(const Edit& edit) {
    if (document_.apply(edit)) {
        document_.select({edit->patches.front().key, edit->pointer});
    }
}

std::optional<std::string> RecordActions::askForId(const QString& title, const RecordKey& wish) {
    const auto id =
        askForName(window_, title,
                   "Id, which is also the name of its file:", qt(freeId(document_.project(), wish)),
                   [&](const QString& typed) {
                       return checkNewKey(document_.project(), {wish.type, typed.toStdString()});
                   });
    return id ? std::optional(id->toStdString()) : std::nullopt;
}

bool RecordActions::confirmDeleting(const RecordKey& key) {
    std::vector<std::string> users;
    for (const RecordKey& user : document_.analysis().resolved().usersOf(key)) {
        if (user != key) {
            users.push_back(user.name());
        }
    }
    return users.empty() ||
           confirm(window_,
                   qt(inQuotes(key.id) + " is used by " + countOf(users.size(), "record") +
                      ", which will have errors without it:"),
                   users, "Delete");
}

} // namespace playbench::editor::ui
