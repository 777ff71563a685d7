#pragma once

#include "editor/exchange/files/import.h"
#include "editor/ui/features/importing/tables/table_choices.h"

/// What the preview of a file of tables chooses where the user has not.
namespace playbench::editor::ui {

/// Null for a PO file, or if the file has no such table.
const Table* tableOfEntry(const ImportFile& file, const TableEntry& entry);

/// Finds the tables if that is needed, takes in a loaded mapping, and gives each ticked table a
/// type. `offeredType` is for a table that does not tell its own, if its columns suit that.
Status completeChoices(TableChoices& choices, const Project& project, const ImportFile& file,
                       const std::string& offeredType);

/// Gives the columns that the table's plan leaves out the fields that it suggests, if the entry
/// needs fields. Returns whether there were any.
bool takeSuggestedFields(TableEntry& entry, const ImportPlan& plan);

} // namespace playbench::editor::ui
