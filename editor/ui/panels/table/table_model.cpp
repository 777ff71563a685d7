#include "editor/ui/panels/table/table_model.h"

#include "editor/ui/inspector/value_text.h"
#include "editor/ui/look/icons.h"
#include "editor/ui/look/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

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

std::vector<schema::Property> columnsOf(const schema::Node& row) {
    std::vector<schema::Property> columns = row.properties;
    std::erase_if(columns, [](const auto& column) { return column.key == "id"; });
    return columns;
}

} // namespace

TableModel::TableModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document) {}

void TableModel::show(const RecordKey& key) {
    const schema::Node* row = document_.project().catalog().find(key.type);
    const auto records = document_.project().records(key.type);
    RecordKey subject = {key.type, ""};
    std::vector<Location> rows;
    if (row != nullptr && !row->rows.empty() && !records.empty()) {
        subject = document_.project().find(key) ? key : records.front()->key;
        const std::string list = childPointer("", row->rows);
        const Json* entries = document_.resolved({subject, list});
        while (entries != nullptr && entries->is_array() && rows.size() < entries->size()) {
            rows.push_back({subject, childPointer(list, rows.size())});
        }
        row = schema::findProperty(row->properties, row->rows)->items;
    } else {
        for (const RecordPtr& record : records) {
            rows.push_back({record->key});
        }
    }
    if (subject != subject_ || rows != rows_) {
        beginResetModel();
        subject_ = subject;
        rows_ = std::move(rows);
        columns_ = row != nullptr ? columnsOf(*row) : std::vector<schema::Property>();
        endResetModel();
    } else if (!rows_.empty()) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        Q_EMIT headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

Location TableModel::locationOf(const QModelIndex& index) const {
    const Location& row = rows_[index.row()];
    return {row.key, childPointer(row.pointer, columns_[index.column()].key)};
}

std::pair<int, int> TableModel::cellOf(const Location& location) const {
    const auto row = std::ranges::find_if(rows_, [&](const Location& one) {
        return one.key == location.key && pointerIsWithin(location.pointer, one.pointer);
    });
    if (row == rows_.end()) {
        return {-1, -1};
    }
    const auto column = std::ranges::find_if(columns_, [&](const schema::Property& one) {
        return pointerIsWithin(location.pointer, childPointer(row->pointer, one.key));
    });
    return {row - rows_.begin(), column == columns_.end() ? -1 : column - columns_.begin()};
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
    const schema::Node& node = columnNode(index.column());
    const Location field = locationOf(index);
    const Shape shape = schema::shapeOf(node);
    const Json* value =
        schema::isCompound(shape) ? document_.resolved(field) : document_.shown(field);
    if (value == nullptr) {
        return {};
    }
    if (role == Qt::DecorationRole) {
        const QColor color = colorIn(node, *value);
        return color.isValid() ? swatch(color) : QVariant();
    }
    if (shape == Shape::Boolean && value->is_boolean()) {
        return role == Qt::CheckStateRole ? (*value == true ? Qt::Checked : Qt::Unchecked)
                                          : QVariant();
    }
    return role == Qt::DisplayRole ? summaryOf(&node, *value) : QVariant();
}

QVariant TableModel::look(const QModelIndex& index, int role) const {
    const Location field = locationOf(index);
    switch (role) {
    case Qt::ForegroundRole:
        return document_.authored(field) != nullptr ? theme().text : theme().muted;
    case Qt::BackgroundRole:
        if (const auto worst = problemsAt(document_, field, true).worst;
            worst && *worst != Severity::Advice) {
            QColor tint = theme().colorOf(*worst);
            tint.setAlphaF(0.25F);
            return tint;
        }
        return {};
    case Qt::TextAlignmentRole: {
        const Shape shape = schema::shapeOf(columnNode(index.column()));
        const bool isNumeric = shape == Shape::Number || shape == Shape::Formula;
        return static_cast<int>(Qt::AlignVCenter | (isNumeric ? Qt::AlignRight : Qt::AlignLeft));
    }
    case Qt::ToolTipRole:
        return plainToolTip((data(index, Qt::DisplayRole).toString() + "\n" +
                             previewOf(document_, field) +
                             problemsAt(document_, field, true).messages)
                                .trimmed());
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section >= (orientation == Qt::Horizontal ? columnCount() : rowCount())) {
        return {};
    }
    if (orientation == Qt::Horizontal) {
        const auto& [key, node] = columns_[section];
        if (role == Qt::ToolTipRole) {
            return plainToolTip(helpFor(*node));
        }
        return role == Qt::DisplayRole ? captionOf(*node, key) : QVariant();
    }
    const Location& row = rows_[section];
    if (role == Qt::DecorationRole) {
        const auto worst = problemsAt(document_, row, true).worst;
        return worst && *worst != Severity::Advice ? iconOf(*worst) : QVariant();
    }
    const schema::Node* entry = row.pointer.empty() ? nullptr : document_.nodeAt(row);
    const QString name =
        entry != nullptr ? qt(entry->title) + " " + QString::number(section + 1) : qt(row.key.id);
    return role == Qt::DisplayRole ? name : QVariant();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags plain = QAbstractTableModel::flags(index);
    const RecordPtr record =
        index.isValid() ? document_.project().find(rows_[index.row()].key) : nullptr;
    if (!record || !record->isEditable() || columnNode(index.column()).readOnly) {
        return plain;
    }
    const schema::Node& node = columnNode(index.column());
    const Shape shape = schema::shapeOf(node);
    if (shape == Shape::Boolean) {
        return plain | Qt::ItemIsUserCheckable;
    }
    const Json* value = document_.shown(locationOf(index));
    const bool hasLines = value != nullptr && value->is_string() &&
                          value->get_ref<const std::string&>().find('\n') != std::string::npos;
    const bool fitsACell = !schema::isCompound(shape) ||
                           (shape == Shape::Variant && value != nullptr && value->is_object());
    return !fitsACell || hasLines ? plain : plain | Qt::ItemIsEditable;
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Location field = locationOf(index);
    return role == Qt::CheckStateRole &&
           document_.apply(setField(document_.project(), field.key, field.pointer,
                                    value.toInt() == Qt::Checked));
}

} // namespace playbench::editor::ui
