#pragma once

#include "editor/project/editing/edits.h"

/// What a project makes of warnings and advice: `checks` in project.json gives a code another
/// severity, and `silence` in a record hides it there. An error stays one, because the content
/// could not be played.
namespace playbench::editor {

/// Empty if the project has switched the check off.
std::optional<Severity> severityIn(const Project& project, const std::string& code, Severity usual);

/// Changes their severities, and removes those that are off or silenced.
void applySeverities(const Project& project, std::vector<Diagnostic>& diagnostics);

/// Whether the patch changes what `applySeverities` does.
bool changesSeverities(const Patch& patch);

/// Whether the project turns any warning or advice into an error.
bool raisesToError(const Project& project);

bool isAdjustable(const std::string& code);

Edit silence(const Project& project, const RecordKey& key, const std::string& code);

} // namespace playbench::editor
