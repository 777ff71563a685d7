#pragma once

#include "runtime/sim/api/questions/story_progress.h"

namespace playbench::editor::story {

/// Follows a shortest way to a quest, up to where it is about to start. If it starts on arriving
/// somewhere, or with the deed that completes a prerequisite, that is included. Empty if nothing
/// has to happen first, or if no way was found.
std::optional<sim::StoryProgress> storyBefore(const content::Content& all,
                                              content::Ref<content::ModeDef> mode,
                                              content::Ref<content::CharacterDef> character,
                                              content::Ref<content::QuestDef> quest);

} // namespace playbench::editor::story
