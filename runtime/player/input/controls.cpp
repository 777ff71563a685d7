#include "runtime/player/input/controls.h"

#include <algorithm>

namespace playbench::player {

void Controls::set(Button button, bool isDown, int source) {
    if (!isDown) {
        held_.erase({button, source});
    } else if (held_.emplace(button, source).second) {
        presses_.push_back(button);
    }
}

void Controls::movePointer(Vec2 position) {
    pointerMoved_ = pointerMoved_ || pointer_ != position;
    pointer_ = position;
}

void Controls::setSticks(Vec2 move, Vec2 aim) {
    moveStick_ = move;
    aimStick_ = aim;
}

sim::Input Controls::input(Vec2 body, bool attacksByHand) const {
    const auto axis = [&](Button less, Button more) {
        return static_cast<float>(isHeld(more)) - static_cast<float>(isHeld(less));
    };
    const Vec2 toPointer = pointer_.value_or(body) - body;
    Vec2 move = {axis(Button::Left, Button::Right), axis(Button::Up, Button::Down)};
    if (moveStick_ != Vec2{}) {
        move = moveStick_;
    } else if (constexpr float arrived = 8;
               !attacksByHand && isHeld(Button::Pointer) && length(toPointer) > arrived) {
        move = normalised(toPointer);
    }
    // Whoever attacks by key has no hand on the mouse, and strikes where they face.
    const Vec2 pointed = isHeld(Button::Attack) ? Vec2() : normalised(toPointer);
    return {sim::Stick::of(move), sim::Stick::of(aimStick_ != Vec2{} ? aimStick_ : pointed), false,
            attacksByHand && (isHeld(Button::Attack) || isHeld(Button::Pointer))};
}

bool Controls::isHeld(Button button) const {
    return std::ranges::count(held_, button, &std::pair<Button, int>::first) != 0;
}

} // namespace playbench::player
