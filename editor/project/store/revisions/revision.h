#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

#include <filesystem>

namespace playbench::editor {

/// What to do about a record whose bytes cannot be had, such as one that Git LFS has not fetched.
enum class IfUnreadable : std::uint8_t { Fail, KeepAsFault };

/// The project in `folder` as a checkout of a revision would have it. Its assets are read when they
/// are asked for. Nothing is fetched, and the working tree and the index stay as they are.
Result<Project> loadRevision(const std::filesystem::path& folder, const std::string& revision,
                             IfUnreadable ifUnreadable = IfUnreadable::Fail);

} // namespace playbench::editor
