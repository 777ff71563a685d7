#pragma once

#include "editor/schema/node.h"

#include <functional>
#include <span>

namespace playbench::editor {

/// A field of a row, as a column of a table or a sheet.
struct Column {
    /// From the row.
    std::string pointer;
    /// For a field of a variant, that of the first kind that has it. For `kind`, the variant's.
    const schema::Node* node = nullptr;
    /// "Look › Color"
    std::string title;
    /// Whether it is a group, a variant or a map, whose fields could be columns.
    bool canExpand = false;
    bool isKind = false;

    friend bool operator==(const Column&, const Column&) = default;
};

struct ColumnChoices {
    /// Is asked about each field that can expand, by pointer.
    std::function<bool(const std::string&)> expands;
    /// The values of the rows, which may be null, for the keys of a map. Is asked only if one
    /// expands.
    std::function<std::vector<const Json*>()> rows;
};

std::vector<Column> columnsOf(const schema::Node& row, const ColumnChoices& choices);

/// The same, with a column for every value that the rows hold, whether or not the schema lists its
/// field. A group that holds such a value does not expand.
std::vector<Column> columnsHoldingAll(const schema::Node& row, const ColumnChoices& choices);

} // namespace playbench::editor
