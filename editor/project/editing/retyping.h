#pragma once

#include "editor/project/editing/edits.h"

#include <functional>

namespace playbench::editor {

/// A value that is typed key by key. Each key's edit starts from the project as it was before the
/// first, so a half-typed name or size leaves no trace on what depends on it.
class Retyping {
public:
    /// An edit of `project` that takes back the keys so far and does `make` instead. If anything
    /// else has changed those records meanwhile, it starts from them as they are.
    Edit next(const Project& project, const std::function<Edit(const Project&)>& make);
    void restart() { typed_ = {}; }

private:
    ChangeSet typed_;
};

} // namespace playbench::editor
