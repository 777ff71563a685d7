#pragma once

#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/import_plan.h"
#include "editor/exchange/sheets/sheet.h"

/// Importing a file of tables or translations, whatever its format.
namespace playbench::editor {

struct CastleModel;

/// A file that has been read, and can be planned with any number of mappings.
struct ImportFile {
    /// Without its folder.
    std::string name;
    /// A workbook's sheets, a JSON file's lists, or the one table of a CSV file. A PO file has
    /// none.
    std::vector<Table> tables = {};
    /// Those of a PO file.
    std::string bytes = {};
    /// What a CastleDB file declares; null for any other.
    std::shared_ptr<const CastleModel> castle = {};
};

/// Of the mapping, only the encoding and the delimiter count.
Result<ImportFile> openImportFile(const std::string& fileName, const std::string& bytes,
                                  const Mapping& mapping, const Progress& progress = {});

/// Every table that the file seems to hold, as entries for `Mapping::tables`. A sheet with several
/// has an entry with a range for each. The type is empty where the table does not tell it.
std::vector<Mapping> suggestTables(const Project& project, const ImportFile& file,
                                   const Mapping& mapping);

/// The mapping with its `tables` spelled out: those that tell their type, and those that `types`
/// gives one by name, title or range. An empty type leaves a table out.
Result<Mapping> withTablesTyped(const Project& project, const ImportFile& file, Mapping mapping,
                                const std::vector<std::pair<std::string, std::string>>& types);

/// Imports the mapping's `tables`; or the table that its `table` or `type` picks; or else all those
/// that tell their type. Fails if the file is no table, or it is unclear what is meant.
Result<ImportPlan> planImport(const Project& project, const ImportFile& file,
                              const Mapping& mapping, const Progress& progress = {});

/// Opens the file, and plans it.
Result<ImportPlan> planImport(const Project& project, const std::string& fileName,
                              const std::string& bytes, const Mapping& mapping,
                              const Progress& progress = {});

} // namespace playbench::editor
