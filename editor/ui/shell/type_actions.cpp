#include "editor/ui/shell/type_actions.h"

#include "editor/project/cells/cell_text.h"
#include "editor/schema/compiling/team_schemas.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/widgets/dialogs/extract_dialog.h"
#include "editor/ui/widgets/dialogs/prompts.h"
#include "editor/ui/widgets/dialogs/type_dialog.h"
#include "runtime/base/wording.h"

#include <QAction>

namespace playbench::editor::ui {

TypeActions::TypeActions(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      create_(makeAction(this, "newType", "New &type…", icon("node-plus"))),
      editFields_(makeAction(this, "editFields", "Edit &fields…", icon("ui-checks"))),
      remove_(makeAction(this, "deleteType", "Delete type…", icon("node-minus"))),
      extract_(makeAction(this, "extract", "E&xtract sheet or map…", icon("box-arrow-up"),
                          Qt::CTRL | Qt::SHIFT | Qt::Key_E)),
      strings_(makeAction(this, "extractStrings", "Extract strings for trans&lators…",
                          icon("translate"))) {
    editFields_->setIconText("Fields");
    extract_->setIconText("Extract");
    connect(strings_, &QAction::triggered, this,
            [this] { askToExtract(window_, document_, true); });
    connect(create_, &QAction::triggered, this, &TypeActions::create);
    connect(editFields_, &QAction::triggered, this,
            [this] { editFields(std::string(document_.selection().key.type)); });
    connect(remove_, &QAction::triggered, this, &TypeActions::remove);
    connect(extract_, &QAction::triggered, this,
            [this] { askToExtract(window_, document_, false); });
    connect(&document, &Document::replaced, this, &TypeActions::refresh);
    connect(&document, &Document::selectionChanged, this, &TypeActions::refresh);
    refresh();
}

void TypeActions::refresh() {
    const std::string& type = document_.selection().key.type;
    const bool hasType = document_.project().catalog().find(type) != nullptr;
    create_->setEnabled(document_.isOpen());
    strings_->setEnabled(document_.isOpen());
    editFields_->setEnabled(hasType);
    extract_->setEnabled(hasType);
    remove_->setEnabled(hasType && !schema::Catalog::isBuiltIn(type));
}

void TypeActions::create() {
    const auto name =
        askForName(window_, "New type", "What is a list of them called? Such as: factions",
                   "new_things", [&](const QString& typed) -> Status {
                       const std::string type = keyFromTitle(typed.toStdString());
                       const auto isNamesake = [&](const schema::Property& other) {
                           return folded(other.key) == folded(type);
                       };
                       return std::ranges::any_of(document_.project().catalog().types(), isNamesake)
                                  ? Error{"There is such a type already."}
                                  : schema::checkTypeName(type);
                   });
    if (name) {
        editFields(keyFromTitle(name->toStdString()));
    }
}

void TypeActions::editFields(const std::string& type) {
    auto outline = outlineOfType(document_.project(), type);
    if (!outline) {
        showError(window_, "The fields cannot be edited here.", qt(outline.error().message));
        document_.reveal({RecordKey::schemaFor(type)});
        return;
    }
    if (document_.project().catalog().find(type) == nullptr) {
        outline->fields.push_back({.key = "name", .title = "Name", .isLocalized = true});
    }
    TypeDialog dialog(window_, document_.project(), *outline);
    if (dialog.exec() == QDialog::Accepted && document_.apply(dialog.changes()) &&
        document_.selection().key.type != type) {
        document_.select({{type, ""}});
    }
}

void TypeActions::remove() {
    const std::string type = document_.selection().key.type;
    std::vector<std::string> consequences;
    for (const RecordPtr& record : document_.project().records(type)) {
        const auto& users = document_.analysis().resolved().usersOf(record->key);
        const auto others =
            std::ranges::count_if(users, [&](const RecordKey& user) { return user.type != type; });
        consequences.push_back(
            record->key.id +
            (others == 0 ? "" : ", which breaks " + countOf(others, "other record")));
    }
    if (confirm(window_,
                qt("Delete the type " + inQuotes(type) + " and its " +
                   countOf(consequences.size(), "record") + "?"),
                consequences, "Delete")) {
        document_.apply(deleteType(document_.project(), type));
    }
}

void TypeActions::addTo(ActionRegistry& registry) const {
    registry.add({ActionList::EditMenu, 30, 10}, {create_, editFields_, remove_});
    registry.add({ActionList::TypeMenu, 10, 10}, {create_, editFields_, remove_});
    registry.add({ActionList::FileMenu, 10, 20}, {extract_, strings_});
    registry.add({ActionList::TableBar, 10, 10}, {editFields_});
    registry.add({ActionList::TableBar, 10, 30}, {extract_});
}

} // namespace playbench::editor::ui
