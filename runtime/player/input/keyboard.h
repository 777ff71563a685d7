#pragma once

#include "runtime/player/input/controls.h"

#include <map>
#include <string_view>

namespace playbench::player {

/// A key by its place, so that W A S D lie together on any layout. One that types a character has
/// the value of what a US keyboard shows there: Key{'W'}, Key{'1'}.
enum class Key : char {
    Up = 1,
    Down,
    Left,
    Right,
    Enter,
    Shift,
    Backspace = '\b',
    Escape = '\x1b',
    Space = ' ',
};

/// The keys above the letters, from left to right.
constexpr std::string_view digitRow = "1234567890";

/// For the key codes of X11 and Wayland. It knows only the keys that type a character.
std::optional<Key> keyOfXkbCode(int code);

std::optional<Binding> bindingOf(Key key);

/// Whether it serves to type a seed: a digit, or Backspace.
bool isTyped(Key key);

/// What the keys show on the player's own keyboard.
class KeyLabels {
public:
    /// Keyboards for other scripts show the US letters too, so only ASCII counts.
    void set(Key key, int character);

    /// A hint that is written for a US keyboard, with the names of this one's keys:
    /// "Move: W A S D" gives "Move: Z Q S D".
    std::string hint(std::string_view text) const;

private:
    char labelAt(char place) const;

    std::map<Key, char> labels_;
};

} // namespace playbench::player
