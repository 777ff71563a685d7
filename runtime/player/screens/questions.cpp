#include "runtime/base/ticks.h"
#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/frame.h"
#include "runtime/sim/api/saved_game.h"

// The first answer to each is the one that loses nothing.

namespace playbench::player {

Menu replaceSaveMenu(const sim::Frame& frame, const Result<sim::SavedGame>& saved, bool isByHand) {
    const content::PhrasesDef& words = phrasesOf(frame);
    Menu menu{.title = {words.hasSave}, .subtitle = {words.replacesSave, palette::gold}};
    if (saved) {
        const auto character = frame.content->find<content::CharacterDef>(saved->character);
        menu.facts = {{words.character, character ? frame[character].name : saved->character},
                      {words.time, clockText(saved->ticks / ticksPerSecond)},
                      {words.level, std::to_string(saved->playerLevel)},
                      {words.gold, std::to_string(saved->gold)}};
    } else {
        menu.subtitle = {saved.error().message, palette::bad};
    }
    if (isByHand) {
        menu.buttons.push_back(button(Intent::Cancel, words.cancel));
    } else {
        if (saved) {
            menu.buttons.push_back(button(Intent::Continue, words.loadSave));
        }
        menu.buttons.push_back(button(Intent::PlayUnsaved, words.playUnsaved));
    }
    menu.buttons.push_back(button(Intent::ReplaceSave, words.replaceSave));
    return menu;
}

Menu quitUnsavedMenu(const sim::Frame& frame, const std::string& cause) {
    const content::PhrasesDef& words = phrasesOf(frame);
    return {.title = {words.notSaved, palette::bad},
            .subtitle = {cause},
            .buttons = {button(Intent::Cancel, words.cancel),
                        button(Intent::QuitUnsaved, words.quitAnyway)}};
}

} // namespace playbench::player
