#pragma once

#include "editor/exchange/files/import.h"
#include "editor/project/edits.h"
#include "editor/project/store/link_files.h"

/// A link remembers a file that was imported, how it was read, and what it gave. With that, a later
/// version of the file can be merged with what was done in the project since.
namespace playbench::editor {

/// A record as the file last left it.
struct LinkedRecord {
    /// The whole of it, also the fields that have no column.
    JsonPtr value;
    /// As in `ImportPlan::filled`.
    std::vector<std::string> filled = {};
    /// The positions, in order, of the waves whose rows were deleted while later rows kept their
    /// numbers. `value` has an empty entry at each.
    std::vector<std::size_t> gaps = {};
};

using LinkedRecords = std::map<RecordKey, LinkedRecord>;

/// A table that shares its sheet, and that is found again by its order there when it has grown.
struct TableOrder {
    /// From 1; 0 for one that is read by its mapping alone.
    std::size_t number = 0;
    std::size_t count = 0;
};

struct FileLink {
    RecordKey key;
    /// From the project's folder, unless it is absolute.
    std::string file;
    Mapping mapping = {};
    /// For each of the mapping's `tables`, or for the mapping itself. Empty if all would be 0.
    std::vector<TableOrder> orders = {};
    /// From a record's key in the file to the id that it has got in the project.
    std::map<RecordKey, std::string> renamed = {};
    /// The baseline, under the ids that the file uses.
    LinkedRecords records = {};

    RecordKey keyInProject(const RecordKey& inFile) const;
};

Result<FileLink> readLink(const Record& record);
Result<RecordPtr> recordOfLink(const FileLink& link);

/// The `file` of a link, without reading the rest. Empty if the link is broken.
std::string linkedFileOf(const Record& link);

/// The changes of an import that has no errors, and in the same step a link to its file. That
/// replaces any link to the same records of the same file.
Edit linkedImport(const Project& project, const std::filesystem::path& projectFolder,
                  const std::filesystem::path& path, const ImportFile& file, const Mapping& mapping,
                  const ImportPlan& plan);

/// The records stay.
Edit unlinkFile(const Project& project, const RecordKey& key);

/// For a file that has moved. The baseline stays.
Edit relocateLink(const Project& project, const std::filesystem::path& projectFolder,
                  const RecordKey& key, const std::filesystem::path& path);

/// The link's mapping, with the ranges that its tables have in this version of the file.
Result<Mapping> presentMapping(const Project& project, const FileLink& link,
                               const ImportFile& file);

/// Whether the link reads a range that has a last row or column, and that does not grow.
bool hasFixedRange(const FileLink& link);

/// What the plan's tables say about each record, in the project that has the plan's changes.
/// Translations have no rows of their own, and are left out.
LinkedRecords rowsOfPlan(const ImportPlan& plan, const Project& after);
bool importsStrings(const ImportPlan& plan);

} // namespace playbench::editor
