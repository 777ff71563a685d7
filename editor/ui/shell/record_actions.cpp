#include "editor/ui/shell/record_actions.h"

#include "editor/dialogue/manuscript.h"
#include "editor/project/refactor/rename.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/widgets/dialogs/delete_dialog.h"
#include "editor/ui/widgets/dialogs/prompts.h"
#include "runtime/base/wording.h"

#include <QAction>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

/// Returns whether a dialogue's line is selected. Those keep their jumps only through a manuscript.
bool changeLine(Document& document, const std::string& label,
                dialogue::Row (dialogue::Manuscript::*change)(dialogue::Row)) {
    const Location selection = document.selection();
    const auto line = selection.key.type == "dialogues"
                          ? dialogue::Row::at(inspectedPointerOf(document, selection))
                          : std::nullopt;
    if (line) {
        auto script = dialogue::Manuscript::open(document.project(), selection.key);
        const dialogue::Row next = script ? (*script.*change)(*line) : *line;
        document.apply(script ? Edit(script->finish(label, *line)) : script.error());
        document.select({selection.key, next.pointer()});
        if (script && !script->notice().empty()) {
            Q_EMIT document.notified(qt(script->notice()));
        }
    }
    return line.has_value();
}

} // namespace

RecordActions::RecordActions(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      create_(makeAction(this, "newRecord", "New", icon("plus-lg"), QKeySequence::New)),
      duplicate_(makeAction(this, "duplicate", "Duplicate", icon("files"), Qt::CTRL | Qt::Key_D)),
      rename_(
          makeAction(this, "rename", "Rename", icon("input-cursor-text"), Qt::CTRL | Qt::Key_R)),
      remove_(makeAction(this, "delete", "Delete", icon("trash"), Qt::CTRL | Qt::Key_Delete)) {
    connect(create_, &QAction::triggered, this, &RecordActions::create);
    connect(duplicate_, &QAction::triggered, this, &RecordActions::duplicate);
    connect(rename_, &QAction::triggered, this, &RecordActions::rename);
    connect(remove_, &QAction::triggered, this, &RecordActions::remove);
    connect(&document, &Document::replaced, this, &RecordActions::refresh);
    connect(&document, &Document::changed, this, &RecordActions::refresh);
    connect(&document, &Document::selectionChanged, this, &RecordActions::refresh);
    refresh();
}

void RecordActions::refresh() {
    const Location& selection = document_.selection();
    const std::string row = rowPointerOf(document_, selection);
    const bool hasRecords = document_.project().catalog().find(selection.key.type) != nullptr &&
                            selection.key.type != RecordKey::project().type;
    QString noun =
        hasRecords ? qt(document_.project().catalog().singular(selection.key.type)) : "record";
    rename_->setText("Rena&me " + plainCaption(noun) + "…");
    rename_->setIconText("Rename");
    if (!row.empty()) {
        noun = qt(document_.nodeAt({selection.key, row})->title).toLower();
    }
    noun = plainCaption(noun);
    const std::string part = inspectedPointerOf(document_, selection);
    const QString partNoun =
        part.empty() ? noun
                     : plainCaption(qt(document_.nodeAt({selection.key, part})->title).toLower());
    const std::size_t selected = document_.selectedRows().size();
    const QString asks = row.empty() ? "…" : "";
    create_->setText("&New " + noun + asks);
    create_->setIconText("New " + noun);
    duplicate_->setText("D&uplicate " + partNoun + (part.empty() ? "…" : ""));
    duplicate_->setIconText("Duplicate");
    remove_->setText("&Delete " + (selected == 0 ? partNoun : qt(countOf(selected, "row"))));
    remove_->setIconText("Delete");
    create_->setEnabled(hasRecords);
    duplicate_->setEnabled(hasRecords && !selection.key.id.empty());
    rename_->setEnabled(duplicate_->isEnabled());
    remove_->setEnabled(duplicate_->isEnabled());
}

void RecordActions::create() {
    const Location selection = document_.selection();
    const Project& project = document_.project();
    if (const std::string row = rowPointerOf(document_, selection); !row.empty()) {
        const std::size_t after = stepIndex(lastStep(row)).value_or(0) + 1;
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
        if (document_.selection().key.type == "dialogues") {
            Q_EMIT document_.revealed();
        }
    }
}

void RecordActions::duplicate() {
    document_.settle();
    const Location selection = document_.selection();
    if (changeLine(document_, "duplicate a line", &dialogue::Manuscript::duplicate)) {
        return;
    }
    if (const std::string row = inspectedPointerOf(document_, selection); !row.empty()) {
        applyAndSelect(duplicateEntry(document_.project(), selection.key, row));
    } else if (const auto id = askForId("Duplicate " + qt(selection.key.id), selection.key)) {
        applyAndSelect(duplicateRecord(document_.project(), selection.key, *id));
    }
}

void RecordActions::rename() {
    document_.settle();
    const RecordKey key = document_.selection().key;
    const ResolvedProject& project = document_.analysis().resolved();
    const std::size_t uses = usesOf(project, key).size();
    const std::string question =
        uses == 0
            ? "New id:"
            : "New id. " +
                  countOf(uses, "place that names it follows", "places that name it follow") + ":";
    const auto id = askForName(window_, "Rename " + qt(key.id), qt(question), qt(key.id),
                               [&](const QString& typed) -> Status {
                                   const Edit edit =
                                       typed == qt(key.id)
                                           ? Error{" "}
                                           : renameRecord(project, key, typed.toStdString());
                                   return edit ? Status(Done{}) : edit.error();
                               });
    if (id) {
        applyAndSelect(renameRecord(project, key, id->toStdString()));
    }
}

void RecordActions::remove() {
    document_.settle();
    if (changeLine(document_, "delete a line", &dialogue::Manuscript::remove)) {
        return;
    }
    const Location& selection = document_.selection();
    std::vector<Location> rows = document_.selectedRows();
    if (rows.empty()) {
        rows = {{selection.key, inspectedPointerOf(document_, selection)}};
    }
    if (!rows.front().pointer.empty()) {
        removeEntries(std::move(rows));
        return;
    }
    std::vector<RecordKey> keys(rows.size());
    std::ranges::transform(rows, keys.begin(), &Location::key);
    if (const auto edit = askToDelete(window_, document_, keys); edit && document_.apply(*edit)) {
        Q_EMIT document_.notified(qt(
            "Deleted " + (keys.size() == 1 ? keys.front().name() : countOf(keys.size(), "record")) +
            ". Ctrl+Z takes that back."));
    }
}

void RecordActions::removeEntries(std::vector<Location> entries) {
    const auto indexOf = [](const Location& entry) {
        return stepIndex(lastStep(entry.pointer)).value_or(0);
    };
    std::ranges::sort(entries, std::greater(), indexOf);
    const Location first = entries.back();
    if (!document_.apply(setOrRemove(document_.project(), entries, std::nullopt))) {
        return;
    }
    // Otherwise a second Delete after the last row would take the whole record.
    if (const bool wasLast = document_.resolved(first) == nullptr && indexOf(first) > 0;
        wasLast || entries.size() > 1) {
        document_.select({first.key, childPointer(parentPointer(first.pointer),
                                                  indexOf(first) - (wasLast ? 1 : 0))});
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

void RecordActions::addTo(ActionRegistry& registry) const {
    const QList<QAction*> actions = {create_, duplicate_, rename_, remove_};
    registry.add({ActionList::EditMenu, 20, 10}, actions);
    registry.add({ActionList::RecordMenu, 10, 10}, actions);
    registry.add({ActionList::ToolBar, 50, 10}, actions);
}

} // namespace playbench::editor::ui
