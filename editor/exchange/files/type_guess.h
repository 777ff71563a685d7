#pragma once

#include "editor/exchange/sheets/sheet.h"
#include "editor/project/project.h"

/// What a table's name and its headers tell about its type.
namespace playbench::editor {

/// The type as the project spells it, if it has it.
std::string typeAsSpelled(const Project& project, const std::string& name);

/// Whether a sheet's or list's name stands for the type: "Enemy" and "data.enemies" do for
/// "enemies".
bool namesType(const Project& project, const std::string& name, const std::string& type);

/// The project's type that the name stands for; empty if there is none.
std::string typeNamedBy(const Project& project, const std::string& name);

/// How well a table's columns suit a type.
struct ColumnFit {
    /// Not counting the id.
    std::size_t fields = 0;
    /// Those that are no field.
    std::size_t strangers = 0;
};

/// No fields if the table cannot be read.
ColumnFit fitOf(const Project& project, const Table& table, const Mapping& mapping,
                const std::string& type);

/// Whether the table has the header of translations, and its columns do not suit the type better.
bool holdsStringsRatherThan(const Project& project, const Table& table, const Mapping& mapping,
                            const std::string& type);

/// The one type that has a field for every column; empty if there is none, or several.
Result<std::string> typeFittingColumns(const Project& project, const Table& table,
                                       const Mapping& mapping);

} // namespace playbench::editor
