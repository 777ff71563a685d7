#pragma once

#include "editor/exchange/links/link.h"

/// A linked file keeps using the ids that records had before they were renamed in the project.
namespace playbench::editor {

using RecordsByKey = std::map<RecordKey, RecordPtr>;

/// The project's own record if that holds the same value, so that nothing is written out twice.
RecordPtr recordWithValue(const Project& project, const RecordKey& key, const Json& value);

/// The records with these ids changed all at once: their own, and wherever they name one.
Result<RecordsByKey> withIdsRenamed(const Project& project, RecordsByKey records,
                                    const std::map<RecordKey, std::string>& renamed);

/// The project with the ids that the file uses. A renamed record is there under its present id too,
/// which the file may have taken over.
struct ProjectInFileIds {
    Project project;
    /// Leads back. It also has the spare ids of records whose own ids mean others in the file.
    std::map<RecordKey, std::string> renamed;
};

Result<ProjectInFileIds> withFileIds(const Project& project,
                                     const std::map<RecordKey, std::string>& renamed);

/// Forgets the renames that nothing in the baseline needs.
void dropUnusedRenames(FileLink& link);

/// Brings the baseline up to the new ids that the file's `rows` have taken over. Returns whether
/// there were any.
Result<bool> catchUpWithRenames(const Project& project, FileLink& link, const LinkedRecords& rows);

/// Renames the project's records whose rows have another id and the same values as before.
ChangeSet renamesInFile(const Project& project, const FileLink& link, const LinkedRecords& rows);

} // namespace playbench::editor
