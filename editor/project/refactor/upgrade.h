#pragma once

#include "editor/project/editing/edits.h"

#include <span>

namespace playbench::editor {

/// Takes what a record's file holds from one project format to the next.
using Upgrade = void (*)(const RecordKey& key, Json& value);

/// The first is from format 1 to 2. A new format adds one here, and raises `projectFormat`.
std::span<const Upgrade> upgrades();

/// Brings a project to the format after the last of `steps`. It fails if a file does not parse,
/// because that one would stay behind.
Edit upgradeProject(const Project& project, std::span<const Upgrade> steps = upgrades());

} // namespace playbench::editor
