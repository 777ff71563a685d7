#pragma once

#include "editor/balance/batch.h"

#include <filesystem>

namespace playbench::editor {

/// By the file's extension: a page that needs nothing else, a CSV row for each run, or JSON.
Status writeReport(const std::filesystem::path& file, const std::vector<Results>& all);

} // namespace playbench::editor
