#pragma once

#include "editor/exchange/sheets/layout.h"
#include "editor/exchange/sheets/sheet.h"
#include "editor/project/cells/number_text.h"

namespace playbench::editor {

/// A sheet whose columns have been matched to a type's fields.
struct Matching {
    /// With the new type, if there is one.
    Project project;
    /// Makes that type.
    std::optional<Patch> schema;
    SheetLayout layout;
    /// One for each column.
    std::vector<SheetLayout::Target> targets = {};
    /// The column that gives records their ids. It may hold a field as well.
    std::optional<std::size_t> idColumn = {};
    NumberStyle style = NumberStyle::PointOnly;
    /// Whether the user has named the decimal mark.
    bool isStyleGiven = false;

    /// The first column with that role and, for a field, pointer.
    std::optional<std::size_t> columnOf(SheetLayout::Target::Role role,
                                        const std::string& pointer = {}) const;
    /// The column of the field "name" or else "title".
    std::optional<std::size_t> nameColumn() const;
};

/// Takes the group off a header such as "Stats.max_health", where it would make a key of a map
/// out of what is a field by itself.
void preferFieldsToKeys(const SheetLayout& layout, Sheet& sheet);

/// For a type that does not exist, infers one. What is left out or unclear goes into `diagnostics`.
Result<Matching> matchColumns(const Project& project, const std::string& type, const Sheet& sheet,
                              const Mapping& mapping, std::vector<Diagnostic>& diagnostics);

} // namespace playbench::editor
