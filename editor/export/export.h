#pragma once

#include "editor/checks/analysis.h"
#include "runtime/bundle/bundle.h"

namespace playbench::editor {

struct ExportSummary {
    std::string contentHash;
    std::size_t records = 0;
    std::size_t bytes = 0;
};

/// The same content gives the same bytes. On any failure, a file that is there stays as it is.
Result<ExportSummary> exportBundle(const Analysis& analysis, const std::filesystem::path& file);

/// A bundle's records as a project, so that the same checks can run on them.
Project projectOf(const bundle::Bundle& bundle);

} // namespace playbench::editor
