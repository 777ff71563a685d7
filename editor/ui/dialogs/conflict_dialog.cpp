#include "editor/ui/dialogs/conflict_dialog.h"

#include "editor/project/compare/difference.h"
#include "editor/schema/phrases.h"
#include "editor/ui/dialogs/dialog.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

constexpr int oursColumn = 1;
constexpr int theirsColumn = 2;

void choose(QTreeWidgetItem& item, int column) {
    item.setCheckState(oursColumn, column == oursColumn ? Qt::Checked : Qt::Unchecked);
    item.setCheckState(theirsColumn, column == theirsColumn ? Qt::Checked : Qt::Unchecked);
}

QTreeWidgetItem* itemOf(const Project& project, const Conflict& conflict) {
    const auto& [key, pointer] = conflict.place;
    const RecordPtr record = project.find(key);
    const std::string field =
        record && record->value
            ? schema::describePlace(project.schemaOf(key.type), *record->value, pointer)
            : "";
    const auto shown = [&](const JsonPtr& value) { return qt(value ? briefly(value) : "Deleted"); };
    auto* item = new QTreeWidgetItem({qt(key.name() + (field.empty() ? "" : " › " + field)),
                                      shown(conflict.ours), shown(conflict.theirs),
                                      conflict.base ? shown(conflict.base) : "Not there"});
    for (int column = 0; column < item->columnCount(); ++column) {
        item->setToolTip(column, plainToolTip(item->text(column)));
    }
    item->setSizeHint(0, {0, 28});
    choose(*item, oursColumn);
    return item;
}

std::optional<std::vector<Side>> ask(QWidget* parent, const Project& project,
                                     const std::vector<Conflict>& conflicts,
                                     const QString& source) {
    Dialog dialog(parent, "Conflicting changes", "Keep the ticked values");
    dialog.resize(860, 360);
    dialog.findChild<QDialogButtonBox*>()
        ->button(QDialogButtonBox::Cancel)
        ->setText("Decide later");
    auto* list = new QTreeWidget;
    list->setObjectName("conflicts");
    list->setRootIsDecorated(false);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHeaderLabels({"Place", "In this editor", source, "Before"});
    list->header()->setDefaultSectionSize(180);
    list->setColumnWidth(0, 330);
    for (const Conflict& conflict : conflicts) {
        list->addTopLevelItem(itemOf(project, conflict));
    }
    QObject::connect(list, &QTreeWidget::itemChanged, list,
                     [list](QTreeWidgetItem* item, int column) {
                         const QSignalBlocker quiet(list);
                         choose(*item, item->checkState(column) == Qt::Checked
                                           ? column
                                           : oursColumn + theirsColumn - column);
                     });
    for (const int column : {oursColumn, theirsColumn}) {
        QPushButton* all =
            dialog.addSideButton(column == oursColumn ? "allOurs" : "allTheirs",
                                 "All " + list->headerItem()->text(column).toLower());
        QObject::connect(all, &QPushButton::clicked, list, [list, column] {
            for (int row = 0; row < list->topLevelItemCount(); ++row) {
                choose(*list->topLevelItem(row), column);
            }
        });
    }
    dialog.body()->addWidget(paragraph(
        qt(countOf(conflicts.size(), "place has", "places have")) +
        " been changed in two ways. Tick the value to keep. All other changes are merged."));
    dialog.body()->addWidget(list);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    std::vector<Side> sides;
    while (sides.size() < conflicts.size()) {
        sides.push_back(
            list->topLevelItem(static_cast<int>(sides.size()))->checkState(oursColumn) ==
                    Qt::Checked
                ? Side::Ours
                : Side::Theirs);
    }
    return sides;
}

} // namespace

std::optional<std::vector<Patch>> mergeAsking(QWidget* parent, const Project& ours,
                                              const std::vector<Patch>& theirs,
                                              const QString& source) {
    std::vector<Conflict> conflicts;
    std::vector<Patch> patches = mergeChanges(ours, theirs, [&](const Conflict& conflict) {
        conflicts.push_back(conflict);
        return Side::Ours;
    });
    if (conflicts.empty()) {
        return patches;
    }
    const auto sides = ask(parent, ours, conflicts, source);
    if (!sides) {
        return std::nullopt;
    }
    auto next = sides->begin();
    return mergeChanges(ours, theirs, [&](const Conflict& /*conflict*/) { return *next++; });
}

} // namespace playbench::editor::ui
