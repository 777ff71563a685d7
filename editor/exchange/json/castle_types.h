#pragma once

#include "editor/exchange/json/castle_model.h"
#include "editor/exchange/sheets/sheet.h"
#include "editor/project/project.h"

/// Between what a CastleDB file declares and a project's types.
namespace playbench::editor {

/// Makes the schema of a sheet's type, if the project lacks it. To one that was made so before, it
/// adds the columns, choices and cases that are new. Null if nothing changes. `types` has the type
/// of each sheet that a reference can name; any other reference becomes a text, with a note.
Result<RecordPtr> castleSchemaFor(const Project& project, const CastleModel& model,
                                  const Table& table, const Mapping& mapping,
                                  const std::map<std::string, std::string>& types,
                                  std::vector<Diagnostic>& notes);

/// The table as the mapping's type needs it. CastleDB has no lists of plain values, and no maps.
/// Where the type has one, it is read from a list of one column, or of two.
Table castleTableFor(const Project& project, const Table& table, const Mapping& mapping);

} // namespace playbench::editor
