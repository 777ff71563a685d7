#include "editor/ui/features/editors/modes/mode_systems.h"

namespace playbench::editor::ui {

const std::vector<ModeSystem>& modeSystems() {
    static const std::vector<ModeSystem> list = {
        {0, "Level", "Play begins in a drawn level.", "/level", "/level", "$", "", "levels"},
        {0, "Floors", "Generated, one below the other.", "/floors", "/floors",
         R"([{"generator": $}])", "[]", "generators"},
        {0, "Lanes", "Waves march along the level's lanes.", "/defense/lanes", "/defense"},
        {0, "Walls to defend", "The run is lost when one falls.", "/defense/walls", "/defense"},
        {0, "No body", "Players choose, and defenders fight.", "/player/has_body", "/player",
         "false", "true"},
        {1, "Waves", "From a table's rows or rules.", "/wave_table", "/waves", "$", "",
         "wave_tables"},
        {1, "Endless", "There is no last wave.", "/waves/endless", "/waves"},
        {1, "Clear each wave", "It ends when its enemies are dead.", "/waves/ends", "/waves",
         R"("when_cleared")", R"("on_timer")"},
        {1, "Director", "Build-up, peak and rest, by stress.", "/director/enabled", "/director"},
        {2, "Level-ups", "XP brings a choice of upgrades.", "/level_ups/choices", "/level_ups", "3",
         "0"},
        {2, "Picks", "An upgrade after each wave.", "/waves/picks", "/level_ups", "1", "0"},
        {2, "Shop", "Opens between waves.", "/shop", "/shop", "$", "", "shops"},
        {2, "Inventory", "A bag, and equipment to wear.", "/player/inventory_slots", "/player",
         "20", "0"},
        {2, "Synergies", "Tags add up to effects.", "/synergies", "/synergies"},
        {3, "Several players", "Each with a device and a purse.", "/player/most_players", "/player",
         "4", "1"},
        {3, "Profile", "A bank, a camp and a settlement.", "/profile/enabled", "/profile"},
        {3, "Loadout", "A choice of weapon before a run.", "/loadout/weapons", "/loadout", "[$]",
         "[]", "weapons"},
        {3, "Saving", "By hand, on travel or on quitting.", "/saving", "/saving",
         R"({"by_hand": true})",
         R"({"by_hand": false, "on_travel": false, "on_quit": false, "strict": false})"},
    };
    return list;
}

} // namespace playbench::editor::ui
