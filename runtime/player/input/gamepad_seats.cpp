#include "runtime/player/input/gamepad_seats.h"

#include <algorithm>
#include <array>

namespace playbench::player {
namespace {

constexpr std::array padBindings = {
    std::pair{PadButton::Up, Button::Up},       std::pair{PadButton::Down, Button::Down},
    std::pair{PadButton::Left, Button::Left},   std::pair{PadButton::Right, Button::Right},
    std::pair{PadButton::A, Button::Dash},      std::pair{PadButton::RightShoulder, Button::Dash},
    std::pair{PadButton::B, Button::Attack},    std::pair{PadButton::Back, Button::Shapes},
    std::pair{PadButton::X, Button::Interact},  std::pair{PadButton::Y, Button::Inventory},
    std::pair{PadButton::Start, Button::Pause},
};

Vec2 pastDeadZone(Vec2 stick) {
    constexpr float deadZone = 0.2F;
    return normalised(stick) * std::clamp((length(stick) - deadZone) / (1 - deadZone), 0.0F, 1.0F);
}

/// What the pads of one seat hold between them.
struct PadSum {
    Vec2 move;
    Vec2 aim;
    std::set<Button> held;

    void add(const PadState& pad) {
        if (pad.rightTrigger > 0.75F) {
            held.insert(Button::Attack);
        }
        move += pastDeadZone(pad.leftStick);
        aim += pastDeadZone(pad.rightStick);
        for (const auto& [padButton, button] : padBindings) {
            if (pad.held.contains(padButton)) {
                held.insert(button);
            }
        }
    }

    void passTo(Controls& controls) {
        // In menus, a stick that is pushed well over is a direction button.
        if (length(move) > 0.5F && std::fabs(move.x) > std::fabs(move.y)) {
            held.insert(move.x < 0 ? Button::Left : Button::Right);
        } else if (length(move) > 0.5F) {
            held.insert(move.y < 0 ? Button::Up : Button::Down);
        }
        constexpr int source = -1;
        for (const auto& [padButton, button] : padBindings) {
            controls.set(button, held.contains(button), source);
        }
        controls.setSticks(move, aim);
    }
};

} // namespace

/// The higher, the likelier it is that `arrival` is this slot's pad. Among pads that cannot be told
/// apart, that is the last to have been unplugged.
std::pair<int, std::uint64_t> GamepadSeats::Slot::likeness(const PadIdentity& arrival) const {
    if (connection || identity.model != arrival.model || identity.serial != arrival.serial) {
        return {connection ? -1 : 0, 0};
    }
    return {identity.path == arrival.path ? 2 : 1, leftAt};
}

void GamepadSeats::update(std::span<const PadState> pads, std::span<Controls> seats) {
    followConnections(pads);
    // With another number of players all seats are assigned anew, so no gap is kept.
    if (std::exchange(seatCount_, seats.size()) != seats.size()) {
        std::erase_if(slots_, [](const Slot& slot) { return !slot.connection; });
    }
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        PadSum sum;
        for (std::size_t slot = seats.size() - 1 - seat; slot < slots_.size();
             slot += seats.size()) {
            if (const std::optional<int> connection = slots_[slot].connection) {
                sum.add(*std::ranges::find(pads, *connection, &PadState::connection));
            }
        }
        sum.passTo(seats[seat]);
    }
}

void GamepadSeats::followConnections(std::span<const PadState> pads) {
    for (Slot& slot : slots_) {
        if (slot.connection &&
            std::ranges::count(pads, *slot.connection, &PadState::connection) == 0) {
            slot.connection.reset();
            slot.leftAt = ++departures_;
        }
    }
    for (const PadState& pad : pads) {
        if (std::ranges::count(slots_, std::optional(pad.connection), &Slot::connection) != 0) {
            continue;
        }
        const auto best = std::ranges::max_element(
            slots_, {}, [&](const Slot& slot) { return slot.likeness(pad.identity); });
        Slot& slot = best != slots_.end() && !best->connection ? *best : slots_.emplace_back();
        slot = {pad.connection, pad.identity};
    }
}

} // namespace playbench::player
