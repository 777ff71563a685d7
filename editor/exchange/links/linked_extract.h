#pragma once

#include "editor/exchange/links/linked_import.h"

/// Extracting onto a file that is linked.
namespace playbench::editor {

/// Fails if the file has changes that the project has not taken in, or may have, or if it has
/// cells that none of its links reads. It must have a link.
Status checkTakenIn(const Project& project, std::span<const RecordPtr> links,
                    const Result<ImportFile>& file);

/// Replaces the file's links by one that has the extracted `bytes` as its baseline. It has no patch
/// if the file is not linked.
Edit linkAfterExtract(const Project& project, const LinkPaths& paths,
                      const std::vector<RecordKey>& subjects, const std::string& bytes);

/// Writes what was extracted, and has `store` keep the changes to the file's links. Refuses to
/// replace changes that were not taken in. If anything fails, the file stays as it was.
Status writeExtracted(const Project& project, const LinkPaths& paths,
                      const std::vector<RecordKey>& subjects, const std::string& bytes,
                      const std::function<Status(const ChangeSet&)>& store);

} // namespace playbench::editor
