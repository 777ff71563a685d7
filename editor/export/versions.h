#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

namespace playbench::editor {

/// Two versions to compare. Each name is a project, a bundle or "git:REV", which means the other
/// name's folder, or else the current one, at that revision. Beside a bundle, a project has its
/// resolved values too.
Result<std::pair<Project, Project>> loadVersions(const std::string& older,
                                                 const std::string& newer);

/// One of them.
Result<Project> loadVersion(const std::string& name, const std::string& other);

} // namespace playbench::editor
