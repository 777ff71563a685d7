#pragma once

#include "editor/project/project.h"
#include "editor/project/store/transaction.h"

#include <filesystem>

namespace playbench::editor {

/// What importing a Tiled map or an LDtk project would do.
struct MapPlan {
    ChangeSet changes = {};
    /// The images to copy into the project.
    std::vector<FileChange> images = {};
    /// What is missing, left out, or kept without being used. None is an error.
    std::vector<Diagnostic> diagnostics = {};
    /// Ids of levels.
    std::vector<std::string> created = {};
    std::vector<std::string> updated = {};
    std::size_t unchanged = 0;
    /// How many things were changed both in the file and in Playbench. `diagnostics` names them.
    std::size_t conflicts = 0;

    /// "2 levels created, 1 updated, 0 unchanged"
    std::string summary() const;
};

struct MapOptions {
    /// The project's. Imported records remember their files by the path from there.
    std::filesystem::path folder = {};
    /// Whether the file wins where it and Playbench have both changed the same thing.
    bool prefersFile = false;
};

} // namespace playbench::editor
