#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

/// The files that link a project to workbooks; exchange/links/link.h says what they hold. They are
/// edited, undone and saved like records, but they are no content: `Project::allRecords` leaves
/// them out, so that no check, search or bundle sees them.
namespace playbench::editor {

/// A link is mappings/NAME.link.json.
constexpr std::string_view linkFolder = "mappings";
constexpr std::string_view linkSuffix = ".link";

inline bool isLink(const RecordKey& key) {
    return key.type == linkFolder;
}

/// Writes each linked record on a line of its own. Fails past the limits for a file.
Result<RecordPtr> makeLinkRecord(const RecordKey& key, Json value);

/// Whether the id stands in the text as a whole word.
bool mentionsId(std::string_view text, std::string_view id);

/// Tells the links that a record has another id now, while their files still use the former one.
std::vector<Patch> noteRenameInLinks(const Project& project, const RecordKey& key,
                                     const std::string& id);

} // namespace playbench::editor
