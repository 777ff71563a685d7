#pragma once

#include "editor/exchange/links/link.h"
#include "editor/merge/merge.h"
#include "editor/project/compare/difference.h"

/// Bringing a linked file's changes into the project. The file is imported into the link's
/// baseline, and the result is merged with the project: the project is "ours", the file "theirs".
namespace playbench::editor {

/// What a linked file says now.
struct LinkPlan {
    /// The project that it is for.
    Project project = Project();
    /// Of the records whose rows have got another id. The rest is planned on top of them.
    ChangeSet renames = {};
    FileLink link = {};
    /// The next baseline, still with the waves whose rows are gone. Empty if there are errors.
    LinkedRecords records = {};
    /// The baseline's records whose rows are gone.
    std::vector<RecordKey> removed = {};
    /// Where a row that is gone, of a record or of one of its waves, may still stand in the file
    /// without being read, such as "row 2 of the sheet 'Fliers'".
    std::map<RecordKey, std::string> unread = {};
    /// The names of the sheets or lists that were read.
    std::set<std::string> tables = {};
    /// What the import brings besides: schemas, and records that rows refer to.
    std::vector<Patch> others = {};
    std::vector<Diagnostic> diagnostics = {};

    std::size_t errorCount() const;
};

/// Fails if the link is broken, or its file is missing or is no table.
Result<ImportFile> openLinkedFile(const std::filesystem::path& projectFolder, const Record& link,
                                  const Progress& progress = {});

Result<LinkPlan> planLink(const Project& project, const RecordKey& key, const ImportFile& file,
                          const Progress& progress = {});

/// The file's changes and the link's next baseline, as one step. Fails if the file has errors.
Edit mergeLink(const LinkPlan& plan, const Chooser& choose);

/// What `mergeLink` would do, before any conflict is decided.
struct LinkDifferences {
    /// Changed only in the file.
    std::vector<RecordDifference> taken = {};
    std::vector<Conflict> conflicts = {};
    /// Whether the baseline would move, as it also does where both sides made the same change.
    bool hasFileChanged = false;

    bool isEmpty() const { return taken.empty() && conflicts.empty(); }
    /// "3 changes and 1 conflict"
    std::string summary() const;
};

Result<LinkDifferences> differencesOfLink(const LinkPlan& plan);

/// The differences that these patches make to content, which a link is not.
std::vector<RecordDifference> contentDifferences(std::vector<Patch> patches);

} // namespace playbench::editor
