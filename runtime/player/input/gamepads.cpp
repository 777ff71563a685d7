#include "runtime/player/input/gamepads.h"

#include <SDL.h>

#include <algorithm>
#include <array>

namespace playbench::player {
namespace {

constexpr std::array bindings = {
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_UP, Button::Up},
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_DOWN, Button::Down},
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_LEFT, Button::Left},
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Button::Right},
    std::pair{SDL_CONTROLLER_BUTTON_A, Button::Dash},
    std::pair{SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Button::Dash},
    std::pair{SDL_CONTROLLER_BUTTON_B, Button::Attack},
    std::pair{SDL_CONTROLLER_BUTTON_BACK, Button::Shapes},
    std::pair{SDL_CONTROLLER_BUTTON_X, Button::Interact},
    std::pair{SDL_CONTROLLER_BUTTON_Y, Button::Inventory},
    std::pair{SDL_CONTROLLER_BUTTON_START, Button::Pause},
};

} // namespace

struct Gamepads::Pad {
    /// Null once it is unplugged.
    std::shared_ptr<SDL_GameController> handle;
    SDL_JoystickID instance = -1;
    /// What it is known by when it comes back. Many pads have no serial number, and a path may
    /// change or go to another pad.
    std::string model;
    std::string serial;
    std::string path;

    /// Counts up with each pad that is unplugged.
    std::uint64_t leftAt = 0;

    /// The higher, the surer it is that `arrival` is this pad, come back. Among pads that cannot be
    /// told apart, that is the last to have gone.
    std::pair<int, std::uint64_t> likeness(const Pad& arrival) const {
        if (handle || model != arrival.model || serial != arrival.serial) {
            return {handle ? -1 : 0, 0};
        }
        return {path == arrival.path ? 2 : 1, leftAt};
    }

    /// Zero inside the dead zone.
    Vec2 stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) const {
        constexpr float deadZone = 0.2F;
        const auto axis = [&](SDL_GameControllerAxis which) {
            return static_cast<float>(SDL_GameControllerGetAxis(handle.get(), which)) / INT16_MAX;
        };
        const Vec2 raw = {axis(across), axis(down)};
        return normalised(raw) * std::clamp((length(raw) - deadZone) / (1 - deadZone), 0.0F, 1.0F);
    }
};

Gamepads::Gamepads() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // In the editor the window is Qt's, so SDL never sees it get the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    isAvailable_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    SDL_JoystickEventState(SDL_IGNORE);
    SDL_GameControllerEventState(SDL_IGNORE);
}

Gamepads::~Gamepads() {
    pads_.clear();
    if (isAvailable_) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

void Gamepads::poll(std::span<Controls> seats) {
    if (!isAvailable_) {
        return;
    }
    SDL_GameControllerUpdate();
    openNewPads();
    // Another number of players is dealt new seats, so no gap is kept for a pad that has gone.
    if (std::exchange(seatCount_, seats.size()) != seats.size()) {
        std::erase_if(pads_, [](const Pad& pad) { return !pad.handle; });
    }
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        pollSeat(seats, seat);
    }
}

void Gamepads::pollSeat(std::span<Controls> seats, std::size_t seat) const {
    Controls& controls = seats[seat];
    std::size_t turn = 0;
    Vec2 move;
    Vec2 aim;
    std::set<Button> held;
    for (const Pad& pad : pads_) {
        if (seats.size() - 1 - turn++ % seats.size() != seat || !pad.handle) {
            continue;
        }
        if (SDL_GameControllerGetAxis(pad.handle.get(), SDL_CONTROLLER_AXIS_TRIGGERRIGHT) >
            INT16_MAX * 3 / 4) {
            held.insert(Button::Attack);
        }
        move += pad.stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
        aim += pad.stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
        for (const auto& [padButton, button] : bindings) {
            if (SDL_GameControllerGetButton(pad.handle.get(), padButton) != 0) {
                held.insert(button);
            }
        }
    }
    // In menus, a stick that is pushed well over is a direction button.
    if (length(move) > 0.5F && std::fabs(move.x) > std::fabs(move.y)) {
        held.insert(move.x < 0 ? Button::Left : Button::Right);
    } else if (length(move) > 0.5F) {
        held.insert(move.y < 0 ? Button::Up : Button::Down);
    }
    constexpr int source = -1;
    for (const auto& [padButton, button] : bindings) {
        controls.set(button, held.contains(button), source);
    }
    controls.setSticks(move, aim);
}

void Gamepads::openNewPads() {
    for (Pad& pad : pads_) {
        if (pad.handle && SDL_GameControllerGetAttached(pad.handle.get()) == SDL_FALSE) {
            pad.handle.reset();
            pad.instance = -1;
            pad.leftAt = ++departures_;
        }
    }
    const auto textOrNone = [](const char* text) { return text != nullptr ? text : ""; };
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
        const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device);
        if (std::ranges::count(pads_, instance, &Pad::instance) != 0 ||
            SDL_IsGameController(device) == SDL_FALSE) {
            continue;
        }
        if (SDL_GameController* handle = SDL_GameControllerOpen(device)) {
            const SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(device);
            place({{handle, SDL_GameControllerClose},
                   instance,
                   {std::begin(guid.data), std::end(guid.data)},
                   textOrNone(SDL_GameControllerGetSerial(handle)),
                   textOrNone(SDL_GameControllerPath(handle))});
        }
    }
}

void Gamepads::place(Pad pad) {
    const auto left = std::ranges::max_element(
        pads_, {}, [&](const Pad& former) { return former.likeness(pad); });
    if (left != pads_.end() && !left->handle) {
        *left = std::move(pad);
    } else {
        pads_.push_back(std::move(pad));
    }
}

} // namespace playbench::player
