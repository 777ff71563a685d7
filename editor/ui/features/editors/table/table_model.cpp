#include "editor/ui/features/editors/table/table_model.h"

#include "editor/project/parallel.h"
#include "editor/ui/base/document/selection_edits.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/table/row_order.h"
#include "editor/ui/widgets/forms/value_text.h"

#include <QSettings>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace playbench::editor::ui {
namespace {

using schema::Shape;

/// The color that a field is, or that it holds one level down.
QColor colorIn(const schema::Node& node, const Json& value) {
    if (node.color && value.is_string()) {
        return {qt(value.get<std::string>())};
    }
    for (const auto& [key, field] : node.properties) {
        if (field->color) {
            return {qt(textOf(value, key))};
        }
    }
    return {};
}

template <class Visit>
void forEachSetting(const std::string& type, Visit visit) {
    const QString group = "columns/" + qt(type);
    visit(group + "/expanded", &ColumnSettings::expanded);
    visit(group + "/hidden", &ColumnSettings::hidden);
    visit(group + "/shaded", &ColumnSettings::shaded);
}

} // namespace

TableModel::TableModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document) {}

void TableModel::show(const RecordKey& key) {
    const Project& project = document_.project();
    RecordKey subject = {key.type, ""};
    if (const auto records = project.records(key.type);
        !project.schemaOf(key.type).rows.empty() && !records.empty()) {
        subject = project.find(key) ? key : records.front()->key;
    }
    if (subject.type != subject_.type) {
        filter_.clear();
        sortsByType_[subject_.type] = {sortPointer_, sortOrder_};
        std::tie(sortPointer_, sortOrder_) = sortsByType_[subject.type];
        forEachSetting(subject.type, [&](const QString& name, auto member) {
            settings_.*member = QSettings().value(name).toStringList();
        });
    }
    if (std::exchange(subject_, subject) != subject ||
        structureVersion_ != document_.structureVersion()) {
        rebuild();
    }
}

void TableModel::noteChanges(const std::set<RecordKey>& records) {
    const auto isNew = [&](const Column& column) {
        return std::ranges::count(columns_, column) == 0;
    };
    // A column stays when its last cell is cleared, so that it is not pulled from under the cursor.
    if (structureVersion_ != document_.structureVersion() ||
        (!subject_.id.empty() && std::ssize(allRows()) != totalRows_) ||
        std::ranges::any_of(visibleColumns(), isNew)) {
        rebuild();
        return;
    }
    for (const auto& [column, scale] : scales_) {
        measure(column, [&](const Location& row) { return records.contains(row.key); });
    }
    if (!rows_.empty() && !columns_.empty()) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

const schema::Node* TableModel::rowSchema() const {
    const schema::Node* type = document_.project().catalog().find(subject_.type);
    return subject_.id.empty() || type == nullptr || type->rows.empty()
               ? type
               : schema::findProperty(type->properties, type->rows)->items;
}

std::vector<Location> TableModel::allRows() const {
    std::vector<Location> rows;
    if (subject_.id.empty()) {
        for (const RecordPtr& record : rowSchema() != nullptr
                                           ? document_.project().records(subject_.type)
                                           : std::span<const RecordPtr>()) {
            rows.push_back({record->key});
        }
        return rows;
    }
    const std::string list = childPointer("", document_.project().schemaOf(subject_.type).rows);
    const Json* entries = document_.resolved({subject_, list});
    while (entries != nullptr && entries->is_array() && rows.size() < entries->size()) {
        rows.push_back({subject_, childPointer(list, rows.size())});
    }
    return rows;
}

std::vector<Column> TableModel::visibleColumns() const {
    const ColumnChoices choices = {
        [&](const std::string& pointer) { return settings_.expanded.contains(qt(pointer)); },
        [&] {
            std::vector<const Json*> values(rows_.size());
            std::ranges::transform(rows_, values.begin(),
                                   [&](const Location& row) { return document_.resolved(row); });
            return values;
        }};
    std::vector<Column> columns =
        rowSchema() != nullptr ? columnsOf(*rowSchema(), choices) : std::vector<Column>();
    std::erase_if(columns, [&](const Column& column) {
        return column.node->drawn || (column.pointer == "/id" && !subject_.id.empty()) ||
               settings_.hidden.contains(qt(column.pointer));
    });
    return columns;
}

void TableModel::rebuild() {
    beginResetModel();
    structureVersion_ = document_.structureVersion();
    rows_ = allRows();
    totalRows_ = static_cast<int>(rows_.size());
    columns_ = visibleColumns();
    const Status filtered =
        rowSchema() != nullptr ? filterRows(document_, *rowSchema(), filter_, rows_) : Done{};
    filterFault_ = filtered ? "" : qt(filtered.error().message);
    if (!sortPointer_.empty()) {
        sortRows(document_, sortPointer_, sortOrder_, rows_);
    }
    scales_.clear();
    for (int column = 0; column < columnCount(); ++column) {
        if (settings_.shaded.contains(qt(columns_[column].pointer))) {
            measure(column, [](const Location& /*row*/) { return true; });
        }
    }
    endResetModel();
}

void TableModel::measure(int column, const std::function<bool(const Location&)>& isStale) {
    Scale& scale = scales_[column];
    scale.numbers.resize(rows_.size());
    forEachIndexInParallel(rows_.size(), [&](std::size_t row) {
        if (isStale(rows_[row])) {
            scale.numbers[row] = numberOfCell(
                document_, {rows_[row].key, rows_[row].pointer + columns_[column].pointer});
        }
    });
    scale.lowest = scale.highest = NAN;
    for (const double number : scale.numbers) {
        scale.lowest = std::fmin(scale.lowest, number);
        scale.highest = std::fmax(scale.highest, number);
    }
}

void TableModel::setFilter(const QString& filter) {
    if (std::exchange(filter_, filter) != filter) {
        rebuild();
    }
}

void TableModel::sort(int column, Qt::SortOrder order) {
    sortPointer_ = column >= 0 ? columns_[column].pointer : "";
    sortOrder_ = order;
    rebuild();
}

int TableModel::sortedColumn() const {
    const auto sorted = std::ranges::find(columns_, sortPointer_, &Column::pointer);
    return sorted != columns_.end() ? static_cast<int>(sorted - columns_.begin()) : -1;
}

void TableModel::setSettings(const ColumnSettings& settings) {
    settings_ = settings;
    forEachSetting(subject_.type, [&](const QString& name, auto member) {
        QSettings().setValue(name, settings_.*member);
    });
    rebuild();
}

Location TableModel::locationOf(const QModelIndex& index) const {
    const Location& row = rows_[index.row()];
    return {row.key, row.pointer + columns_[index.column()].pointer};
}

std::pair<int, int> TableModel::cellOf(const Location& location) const {
    const auto row = std::ranges::find_if(rows_, [&](const Location& one) {
        return one.key.id == location.key.id && pointerIsWithin(location.pointer, one.pointer);
    });
    if (row == rows_.end() || row->key != location.key) {
        return {-1, -1};
    }
    const std::string field = location.pointer.substr(row->pointer.size());
    const auto column = std::ranges::find_if(columns_, [&](const Column& one) {
        return pointerIsWithin(field, one.pointer) ||
               (!field.empty() && pointerIsWithin(one.pointer, field));
    });
    return {row - rows_.begin(), column == columns_.end() ? -1 : column - columns_.begin()};
}

bool TableModel::fitsACell(const QModelIndex& index) const {
    const Location cell = locationOf(index);
    const RecordPtr record = document_.project().find(cell.key);
    const schema::Node* node =
        columns_[index.column()].isKind ? columns_[index.column()].node : document_.nodeAt(cell);
    if (!record || !record->isEditable() || node == nullptr || node->readOnly) {
        return false;
    }
    const Json* value = document_.shown(cell);
    const bool hasLines = value != nullptr && value->is_string() &&
                          value->get_ref<const std::string&>().find('\n') != std::string::npos;
    const Shape shape = schema::shapeOf(*node);
    return !hasLines && shape != Shape::Boolean &&
           (!schema::isCompound(shape) || shape == Shape::Variant);
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (role != Qt::DisplayRole && role != Qt::CheckStateRole && role != Qt::DecorationRole) {
        return look(index, role);
    }
    const Column& column = columns_[index.column()];
    const Shape shape = column.isKind ? Shape::Text : schema::shapeOf(*column.node);
    if (role == Qt::CheckStateRole && shape != Shape::Boolean) {
        return {};
    }
    const Location field = locationOf(index);
    const Json* value = document_.resolved(field);
    if (shape == Shape::Boolean &&
        (value != nullptr ? value->is_boolean() : document_.nodeAt(field) != nullptr)) {
        return role == Qt::CheckStateRole
                   ? (value != nullptr && *value == true ? Qt::Checked : Qt::Unchecked)
                   : QVariant();
    }
    if (value == nullptr || role == Qt::CheckStateRole) {
        return {};
    }
    if (role == Qt::DecorationRole) {
        const QColor color = colorIn(*column.node, *value);
        return color.isValid() ? swatch(color) : QVariant();
    }
    return column.isKind && value->is_string() ? readable(value->get<std::string>())
                                               : summaryOf(column.node, *value);
}

QVariant TableModel::background(const QModelIndex& index) const {
    QColor tint;
    const auto scale = scales_.find(index.column());
    if (const auto worst = problemsAt(document_, locationOf(index), true).worst;
        worst && *worst != Severity::Advice) {
        tint = theme().colorOf(*worst);
        tint.setAlphaF(0.25F);
    } else if (scale != scales_.end() && !std::isnan(scale->second.numbers[index.row()])) {
        const auto& [numbers, lowest, highest] = scale->second;
        const double share =
            highest > lowest ? (numbers[index.row()] - lowest) / (highest - lowest) : 0;
        // Not the color of a selection, a warning or an error.
        tint = theme().good;
        tint.setAlphaF(static_cast<float>(0.04 + 0.42 * share));
    }
    return tint.isValid() ? QVariant(tint) : QVariant();
}

QVariant TableModel::look(const QModelIndex& index, int role) const {
    switch (role) {
    case Qt::ForegroundRole:
        return document_.authored(locationOf(index)) != nullptr ? theme().text : theme().muted;
    case Qt::BackgroundRole:
        return background(index);
    case Qt::TextAlignmentRole: {
        const Shape shape = schema::shapeOf(*columns_[index.column()].node);
        const bool isNumeric = shape == Shape::Number || shape == Shape::Formula;
        return static_cast<int>(Qt::AlignVCenter | (isNumeric ? Qt::AlignRight : Qt::AlignLeft));
    }
    case Qt::ToolTipRole: {
        const Location field = locationOf(index);
        QStringList lines = {data(index, Qt::DisplayRole).toString(),
                             inheritanceOf(document_, field).note, previewOf(document_, field),
                             problemsAt(document_, field, true).messages};
        lines.removeAll({});
        return plainToolTip(lines.join('\n'));
    }
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Horizontal ? columnCount() : rowCount())) {
        return {};
    }
    if (orientation == Qt::Horizontal) {
        const Column& column = columns_[section];
        if (role == Qt::ToolTipRole) {
            return plainToolTip(
                (qt(pathOfPointer(column.pointer)) + "\n" + helpFor(*column.node)).trimmed());
        }
        if (role == Qt::DecorationRole && section == sortedColumn()) {
            return icon(sortOrder_ == Qt::AscendingOrder ? "sort-down-alt" : "sort-down",
                        &Theme::accent);
        }
        return role == Qt::DisplayRole
                   ? qt(column.title +
                        (column.node->unit.empty() ? "" : " (" + column.node->unit + ")"))
                   : QVariant();
    }
    const Location& row = rows_[section];
    if (role == Qt::DecorationRole) {
        const auto worst = problemsAt(document_, row, true).worst;
        return worst && *worst != Severity::Advice ? iconOf(*worst) : QVariant();
    }
    return role != Qt::DisplayRole ? QVariant()
           : row.pointer.empty()   ? qt(row.key.id)
                                   : pathOf(document_, row);
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    // Qt asks this of every cell of a selected column, so the view asks fitsACell itself.
    const bool isBoolean =
        index.isValid() && columns_[index.column()].node->types == schema::types::boolean;
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable |
           (isBoolean ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    return role == Qt::CheckStateRole &&
           document_.apply(
               setInSelection(document_, locationOf(index), value.toInt() == Qt::Checked));
}

} // namespace playbench::editor::ui
