#pragma once

#include "runtime/player/game/game.h"

#include <algorithm>

/// Works a game as a person would.
namespace playbench::tests {

inline void tap(player::Game& game, player::Button button) {
    game.controls().set(button, true);
    game.controls().set(button, false);
    game.advance(0);
}

inline void wait(player::Game& game, int tenths) {
    for (int tenth = 0; tenth < tenths; ++tenth) {
        game.advance(0.1);
    }
}

/// Returns whether the open menu has such an entry.
inline bool activate(player::Game& game, player::Intent intent) {
    const player::Menu menu = *game.menu();
    const auto entry = std::ranges::find(menu.buttons, intent, &player::MenuEntry::intent);
    if (entry != menu.buttons.end()) {
        game.controls().movePointer(game.menus().pixelOfEntry(
            static_cast<int>(menu.cards.size()) + static_cast<int>(entry - menu.buttons.begin())));
        tap(game, player::Button::Pointer);
    }
    return entry != menu.buttons.end();
}

} // namespace playbench::tests
