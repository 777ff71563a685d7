#pragma once

#include "runtime/player/input/keyboard.h"
#include "runtime/player/screens/menu.h"
#include "runtime/player/sound/mixer.h"
#include "runtime/sim/core/state/world.h"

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
std::optional<Menu> menuFor(const sim::World& world, int player, bool isPaused,
                            const MenuContext& context = {});

MenuEntry button(Intent intent, const std::string& label, int option = 0);

std::vector<Fact> statsOf(const sim::World& world, const sim::Player& player);

Menu dialogueMenu(const sim::World& world, const sim::Offer& offer);

/// For an inventory or a trade.
Menu itemsMenu(const sim::World& world, const sim::Offer& offer);

Menu campMenu(const sim::World& world, const sim::Offer& offer, int selected);
Menu resultsMenu(const sim::World& world);
Menu seedMenu(const sim::World& world, const std::string& digits);

/// Asks whether this run may take the place of a saved one: as it begins, or on saving by hand.
Menu replaceSaveMenu(const sim::World& world, const Result<sim::SavedGame>& saved, bool isByHand);
Menu quitUnsavedMenu(const sim::World& world, const std::string& cause);

/// The wave as players count it, and how many there are; 0 for no end. On a floor it counts from
/// the first there.
std::pair<int, int> shownWave(const sim::World& world);

} // namespace playbench::player
