#pragma once

#include "editor/exchange/files/import.h"
#include "editor/project/editing/edits.h"
#include "editor/project/link_files.h"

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
    /// In the same order, the sorted fields that had a column in a range that was marked by hand.
    /// Empty if there is no such range.
    std::vector<std::vector<std::string>> fields = {};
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

/// What a link to this file has as its `file`.
Result<std::string> linkPathOf(const std::filesystem::path& projectFolder,
                               const std::filesystem::path& path);

/// The links to this file, which need not exist.
std::vector<RecordPtr> linksToFile(const Project& project,
                                   const std::filesystem::path& projectFolder,
                                   const std::filesystem::path& path);

/// The records stay.
Edit unlinkFile(const Project& project, const RecordKey& key);

/// For a file that has moved. The baseline stays.
Edit relocateLink(const Project& project, const std::filesystem::path& projectFolder,
                  const RecordKey& key, const std::filesystem::path& path);

/// Its parts, or the plan itself if it is of one table.
std::span<const ImportPlan> tablesOfPlan(const ImportPlan& plan);

/// What the plan's tables say about each record, in the project that has the plan's changes. A
/// language is among them if the file has a translation for it.
LinkedRecords rowsOfPlan(const ImportPlan& plan, const Project& after);
bool importsStrings(const ImportPlan& plan);

} // namespace playbench::editor
