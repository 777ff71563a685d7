#pragma once

#include "editor/project/record.h"
#include "runtime/sim/api/simulation.h"

/// "Play from here": from a place in the content to the set-up of a run.
namespace playbench::editor {

/// Whether a run can start at records of this type.
bool canPlayFrom(std::string_view type);

/// The mode that plays a level or a wave table, or has a shop: `preferred` if it does, or if none
/// does.
std::string modeUsing(const content::Content& all, const RecordKey& key,
                      const std::string& preferred);

/// `setup` moved to the wave or floor at `pointer`, to an enemy's first wave with that enemy in
/// sight, or to the middle of the run with a character that suits a recipe. It is a trial, names a
/// character, and has no head start yet.
Result<sim::RunSetup> setupAt(const content::Content& all, const RecordKey& key,
                              const std::string& pointer, sim::RunSetup setup);

/// What a bot has by the set-up's wave. For a recipe, with its ingredients and not its result.
Result<sim::HeadStart> typicalStartAt(const content::ContentPtr& all, const RecordKey& key,
                                      const sim::RunSetup& setup);

/// For a quest, `setup` as a game that has been played up to there, with the quests, items and
/// flags of the way and without what that has used up. It takes in the head start, so it comes
/// last. For any other record, `setup` as it is.
Result<sim::RunSetup> withStorySoFar(const content::ContentPtr& all, const RecordKey& key,
                                     sim::RunSetup setup);

} // namespace playbench::editor
