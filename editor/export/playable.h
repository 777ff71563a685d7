#pragma once

#include "editor/checks/analysis.h"
#include "runtime/content/content.h"

/// From a project to what the runtime loads. Playtests, bots and bundles all come through here.
namespace playbench::editor {

/// Resolved, and without editor-only fields. The value is null if the record is gone.
content::ResolvedRecord playableRecord(const ResolvedProject& project, const RecordKey& key);

/// These leave scenarios out.
std::vector<content::ResolvedRecord> playableRecords(const ResolvedProject& project,
                                                     const std::set<RecordKey>& keys);

/// Fails while the project has errors.
Result<std::vector<content::ResolvedRecord>> playableRecords(const Analysis& analysis);

Result<content::ContentPtr> playableContent(const Analysis& analysis);

} // namespace playbench::editor
