#include "editor/ui/widgets/dialogs/change_list.h"

#include "editor/project/import_mark.h"
#include "editor/project/link_files.h"
#include "editor/schema/phrases.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"

#include <QHeaderView>
#include <QPainter>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

using Kind = RecordDifference::Kind;

constexpr std::size_t mostFields = 100;
/// Up to this many, the fields of all records are unfolded.
constexpr std::size_t few = 30;

QTreeWidgetItem* lineOf(const QString& text) {
    auto* item = new QTreeWidgetItem({text.simplified()});
    item->setToolTip(0, plainToolTip(text));
    return item;
}

QTreeWidgetItem* restOf(std::size_t count) {
    QTreeWidgetItem* item = lineOf(QString("and %1 more").arg(count));
    item->setFlags(Qt::NoItemFlags);
    return item;
}

/// The other half of a field's change of name: one went, and one came with the same value.
const FieldDifference* partnerOf(const FieldDifference& field,
                                 std::span<const FieldDifference> all) {
    const auto isPartner = [&](const FieldDifference& other) {
        const auto& [gone, come] = field.before ? std::tie(field, other) : std::tie(other, field);
        return !gone.after && !come.before && !gone.isEntry && !come.isEntry &&
               *gone.before == *come.after;
    };
    return std::ranges::count_if(all, isPartner) == 1 ? &*std::ranges::find_if(all, isPartner)
                                                      : nullptr;
}

/// A new language has a line for each translation, in place of one for the list.
std::vector<FieldDifference> fieldsOfNew(const Record& record) {
    std::vector<FieldDifference> fields = fieldDifferences(Json::object(), *record.value);
    const Json* strings = findValue(*record.value, "/strings");
    if (record.key.type == "languages" && strings != nullptr && strings->is_array()) {
        std::erase_if(fields, [](const FieldDifference& one) {
            return one.pointer == "/strings" ||
                   parentPointer(one.pointer) == childPointer("", importField);
        });
        for (std::size_t index = 0; index < strings->size(); ++index) {
            fields.push_back({"/strings/" + std::to_string(index), nullptr,
                              JsonPtr(record.value, &(*strings)[index]), true});
        }
    }
    return fields;
}

/// "KEY: text" for a translation that is added; empty for anything else.
std::string addedTranslation(const RecordKey& key, const FieldDifference& field) {
    const bool isOne = key.type == "languages" && field.isEntry && !field.before && field.after &&
                       field.after->is_object() && field.after->contains("key");
    if (!isOne) {
        return {};
    }
    const Json& entry = *field.after;
    const bool isFuzzy = entry.contains("fuzzy") && entry["fuzzy"] == true;
    return textOf(entry, "key") + (isFuzzy ? " (fuzzy): " : ": ") + textOf(entry, "text");
}

QTreeWidgetItem* itemOf(const Project& project, RecordDifference& difference) {
    const Patch& patch = difference.patch;
    if (difference.kind == Kind::Added && patch.after->isEditable() && !isLink(patch.key)) {
        difference.fields = fieldsOfNew(*patch.after);
    }
    const std::string former =
        difference.kind == Kind::Renamed ? patch.before->key.name() + " → " : "";
    QTreeWidgetItem* item = lineOf(qt(former + (former.empty() ? patch.key.name() : patch.key.id)));
    item->setIcon(0, iconOfKind(difference.kind));
    item->setToolTip(0, plainToolTip(readable(nameOf(difference.kind)) + ": " + item->text(0)));
    const auto shown =
        std::span(difference.fields).first(std::min(difference.fields.size(), mostFields));
    const auto placeOf = [&](const FieldDifference& field) {
        return schema::describePlace(project.schemaOf(patch.key.type), *patch.after->value,
                                     field.pointer);
    };
    for (const FieldDifference& field : shown) {
        const FieldDifference* partner = partnerOf(field, shown);
        const std::string change = difference.kind == Kind::Added ? briefly(field.after)
                                   : partner != nullptr && !field.after
                                       ? "moved to " + placeOf(*partner)
                                       : describe(field);
        const std::string translation = addedTranslation(patch.key, field);
        QTreeWidgetItem* line =
            lineOf(qt(translation.empty() ? placeOf(field) + ": " + change : translation));
        if (!field.after) {
            line->setForeground(0, partner != nullptr ? theme().muted : theme().error);
        }
        item->addChild(line);
    }
    if (difference.fields.size() > mostFields) {
        item->addChild(restOf(difference.fields.size() - mostFields));
    }
    return item;
}

} // namespace

QIcon iconOfKind(Kind kind) {
    if (kind == Kind::Added || kind == Kind::Removed) {
        return kind == Kind::Added ? icon("plus-circle", &Theme::good)
                                   : icon("dash-circle", &Theme::error);
    }
    return icon(kind == Kind::Renamed ? "input-cursor-text" : "pencil", &Theme::accent);
}

ChangeList::ChangeList() {
    setObjectName("changeList");
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setIconSize({14, 14});
    setTextElideMode(Qt::ElideMiddle);
}

void ChangeList::showChanges(const Project& project, const std::vector<Patch>& patches,
                             std::size_t more) {
    clear();
    differences_ = differencesIn(patches);
    if (listsNewLast_) {
        std::ranges::stable_partition(
            differences_, [](const RecordDifference& one) { return one.kind != Kind::Added; });
    }
    const std::size_t count = differences_.size() + more;
    differences_.resize(std::min(differences_.size(), mostRecords));
    for (RecordDifference& difference : differences_) {
        QTreeWidgetItem* item = itemOf(project, difference);
        addTopLevelItem(item);
        const bool isTelling = difference.kind == Kind::Changed && !difference.patch.key.isSchema();
        item->setExpanded(isTelling ? topLevelItemCount() <= static_cast<int>(few)
                                    : topLevelItemCount() == 1 && difference.kind == Kind::Added);
    }
    if (count > differences_.size()) {
        addTopLevelItem(restOf(count - differences_.size()));
    }
}

void ChangeList::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

const RecordDifference* ChangeList::currentRecord() const {
    const QModelIndex line = currentIndex();
    const int row = line.parent().isValid() ? line.parent().row() : line.row();
    return row >= 0 && row < std::ssize(differences_) ? &differences_[row] : nullptr;
}

const FieldDifference* ChangeList::currentField() const {
    const RecordDifference* record = currentRecord();
    return record != nullptr && currentIndex().parent().isValid()
               ? &record->fields[currentIndex().row()]
               : nullptr;
}

void ChangeList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect().adjusted(10, 0, -10, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
}

} // namespace playbench::editor::ui
