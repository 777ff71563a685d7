#pragma once

#include "runtime/player/input/input_event.h"

/// SDL's events and keys, in the player's terms.
namespace playbench::player {

/// The next event of SDL's queue that means something to a game.
std::optional<InputEvent> pollEvent();

std::optional<Key> keyOfSdlScancode(int scancode, bool isNumLockOn);

/// SDL's video must be running.
KeyLabels keyLabelsOfSdl();
/// For a program whose window is not SDL's. Empty without an X server.
KeyLabels keyLabelsOfXServer();

} // namespace playbench::player
