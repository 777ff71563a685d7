#pragma once

#include "runtime/sim/command.h"

#include <optional>
#include <set>
#include <utility>

namespace playbench::player {

/// What a key, a mouse button or a gamepad's button means.
enum class Button : std::uint8_t {
    Up,
    Down,
    Left,
    Right,
    Dash,
    Confirm,
    Pause,
    Interact,
    Inventory,
    /// The main mouse button: clicks in a menu, and walks towards the pointer while held.
    Pointer,
    /// The keys 1 to 6.
    FirstCard,
    SecondCard,
    ThirdCard,
    FourthCard,
    FifthCard,
    SixthCard,
};

/// `index` counts from 0.
constexpr Button cardButton(int index) {
    return static_cast<Button>(static_cast<int>(Button::FirstCard) + index);
}

/// What one person is holding and has just pressed, whatever the device and the window system.
class Controls {
public:
    /// `source` tells apart the keys that mean the same button.
    void set(Button button, bool isDown, int source = 0);
    /// For when the window loses the keyboard, and will not hear of the releases.
    void releaseAll() { held_.clear(); }

    /// In pixels from the picture's top left corner.
    void movePointer(Vec2 position);
    void setSticks(Vec2 move, Vec2 aim);

    std::vector<Button> takePresses() { return std::exchange(presses_, {}); }
    bool takePointerMoved() { return std::exchange(pointerMoved_, false); }
    std::optional<Vec2> pointer() const { return pointer_; }

    /// For a player who is drawn at `body`, in pixels.
    sim::Input input(Vec2 body) const;

private:
    bool isHeld(Button button) const;

    std::set<std::pair<Button, int>> held_;
    std::vector<Button> presses_;
    std::optional<Vec2> pointer_;
    bool pointerMoved_ = false;
    Vec2 moveStick_;
    Vec2 aimStick_;
};

} // namespace playbench::player
