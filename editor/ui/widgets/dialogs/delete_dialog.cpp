#include "editor/ui/widgets/dialogs/delete_dialog.h"

#include "editor/project/refactor/rename.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "editor/ui/widgets/forms/id_picker.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace playbench::editor::ui {
namespace {

QListWidget* listOfUses(const Document& document, const std::vector<Location>& uses) {
    constexpr std::size_t mostShown = 500;
    auto* list = new QListWidget;
    list->setObjectName("uses");
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setSpacing(2);
    for (const Location& use : std::span(uses).first(std::min(uses.size(), mostShown))) {
        list->addItem(placeOf(document, use));
    }
    if (uses.size() > mostShown) {
        list->addItem(QString("and %1 more").arg(uses.size() - mostShown));
    }
    return list;
}

} // namespace

std::optional<Edit> askToDelete(QWidget* parent, const Document& document,
                                const std::vector<RecordKey>& keys) {
    const ResolvedProject& project = document.analysis().resolved();
    const std::set<RecordKey> doomed(keys.begin(), keys.end());
    std::vector<Location> uses;
    for (const RecordKey& key : keys) {
        std::ranges::copy_if(usesOf(project, key), std::back_inserter(uses),
                             [&](const Location& use) { return !doomed.contains(use.key); });
    }
    Edit edit = deleteRecords(project, keys);
    if (uses.empty() || !edit) {
        return edit;
    }
    const std::string& type = keys.front().type;
    const std::string subject =
        keys.size() == 1 ? inQuotes(keys.front().id) : countOf(keys.size(), "record");
    Dialog dialog(parent, qt("Delete " + subject), "Delete");
    dialog.resize(560, 400);
    auto* replacement = new QLineEdit;
    replacement->setObjectName("replacement");
    replacement->setPlaceholderText("Nothing: these places get errors");
    const auto refresh = [&] {
        const std::string id = replacement->text().trimmed().toStdString();
        edit = deleteRecords(project, keys, id);
        dialog.setObjection(edit ? "" : qt(edit.error().message));
        dialog.proceedButton()->setText(id.empty() ? "Delete anyway" : "Replace and delete");
    };
    attachPicker(
        replacement,
        [&] {
            QStringList ids = idsOf(project.project(), type);
            ids.removeIf(
                [&](const QString& id) { return doomed.contains({type, id.toStdString()}); });
            return ids;
        },
        refresh);
    QObject::connect(replacement, &QLineEdit::textChanged, &dialog, refresh);
    auto* form = new QFormLayout;
    form->addRow(
        plainLabel("Use this " + qt(project.project().catalog().singular(type)) + " instead"),
        replacement);
    dialog.body()->addWidget(paragraph(
        qt("Deleting " + subject + " would break " + countOf(uses.size(), "place") + ":")));
    dialog.body()->addWidget(listOfUses(document, uses));
    dialog.body()->addLayout(form);
    replacement->setFocus();
    refresh();
    return dialog.exec() == QDialog::Accepted ? std::optional(edit) : std::nullopt;
}

} // namespace playbench::editor::ui
