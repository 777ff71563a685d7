#pragma once

#include "editor/checks/analysis.h"
#include "editor/project/resolved_project.h"
#include "editor/story/model/finding.h"
#include "runtime/content/content.h"

#include <atomic>

namespace playbench::editor::story {

/// The most work for one mode, in the search's own units. All modes together get twice that.
constexpr std::int64_t usualBudget = 150'000'000;

/// Searches each mode's story. docs/story.md says what it finds, and what it takes for granted.
std::vector<Finding> checkStory(const content::Content& all,
                                const std::atomic_bool* isCancelled = nullptr,
                                std::int64_t budget = usualBudget);

/// Whether there is anything to check: a quest, a dialogue, an NPC, a key item, a goal to be met,
/// or a reward that might be had without end.
bool hasStory(const ResolvedProject& project);

/// With the file and the position that supplied each one's place. Consequences are left out, so
/// that their causes stand out.
std::vector<Diagnostic> diagnosticsOf(const ResolvedProject& project,
                                      const std::vector<Finding>& findings);

/// Runs the check, if the project has a story and no errors, and adds what it finds.
void addStoryCheck(Analysis& analysis);

} // namespace playbench::editor::story
