#pragma once

#include "runtime/sim/api/command.h"

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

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
    Attack,
    /// Shows or hides the hit shapes.
    Shapes,

    /// The main mouse button: clicks in a menu, and while held attacks or else walks towards the
    /// pointer.
    Pointer,
    /// The keys 1 to 6.
    FirstCard,
    SecondCard,
    ThirdCard,
    FourthCard,
    FifthCard,
    SixthCard,
};

constexpr bool isDirection(Button button) {
    return button == Button::Up || button == Button::Down || button == Button::Left ||
           button == Button::Right;
}

/// `index` counts from 0.
constexpr Button cardButton(int index) {
    return static_cast<Button>(static_cast<int>(Button::FirstCard) + index);
}

/// What a key means, and for whom. The second player's keys are the first's while nobody else
/// plays.
struct Binding {
    Button button = Button::Confirm;
    int seat = 0;
};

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
    /// A digit, or '\b' to take one back.
    void type(char character) { typed_ += character; }
    std::string takeTyped() { return std::exchange(typed_, {}); }

    std::vector<Button> takePresses() { return std::exchange(presses_, {}); }
    bool takePointerMoved() { return std::exchange(pointerMoved_, false); }
    std::optional<Vec2> pointer() const { return pointer_; }

    /// For a player who is drawn at `body`, in pixels.
    sim::Input input(Vec2 body, bool attacksByHand = false) const;

private:
    bool isHeld(Button button) const;

    std::set<std::pair<Button, int>> held_;
    std::vector<Button> presses_;
    std::string typed_;
    std::optional<Vec2> pointer_;
    bool pointerMoved_ = false;
    Vec2 moveStick_;
    Vec2 aimStick_;
};

} // namespace playbench::player
