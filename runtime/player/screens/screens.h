#pragma once

#include "runtime/player/input/keyboard.h"
#include "runtime/player/screens/menu.h"
#include "runtime/player/sound/mixer.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// What the screens offer besides the run.
struct MenuContext {
    bool canSave = false;
    bool hasSave = false;
    /// Empty without sound.
    std::optional<Volumes> volumes = {};
    /// The entry that a character sheet previews.
    int selected = 0;
    KeyLabels keys = {};
};

/// The screen that stands in front of the game for a player, if any: pause, results or an offer.
std::optional<Menu> menuFor(const sim::Simulation& simulation, int player, bool isPaused,
                            const MenuContext& context = {});

MenuEntry button(Intent intent, const std::string& label, int option = 0);

std::vector<Fact> statsOf(const sim::Simulation& simulation, const sim::PlayerView& player);

Menu dialogueMenu(const sim::Frame& frame, const sim::Offer& offer);

/// For an inventory or a trade.
Menu itemsMenu(const sim::Simulation& simulation, const sim::Offer& offer);

Menu campMenu(const sim::Simulation& simulation, const sim::Offer& offer, int selected);
Menu resultsMenu(const sim::Simulation& simulation);
Menu seedMenu(const sim::Frame& frame, const std::string& digits);

/// Asks whether this run may take the place of a saved one: as it begins, or on saving by hand.
Menu replaceSaveMenu(const sim::Frame& frame, const Result<sim::SavedGame>& saved, bool isByHand);
Menu quitUnsavedMenu(const sim::Frame& frame, const std::string& cause);

/// The wave as players count it, and how many there are; 0 for no end. On a floor it counts from
/// the first there.
std::pair<int, int> shownWave(const sim::Frame& frame);

} // namespace playbench::player
