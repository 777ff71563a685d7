#include "runtime/player/sdl/gamepads.h"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <memory>

namespace playbench::player {
namespace {

constexpr std::array padButtons = {
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_UP, PadButton::Up},
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_DOWN, PadButton::Down},
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_LEFT, PadButton::Left},
    std::pair{SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PadButton::Right},
    std::pair{SDL_CONTROLLER_BUTTON_A, PadButton::A},
    std::pair{SDL_CONTROLLER_BUTTON_B, PadButton::B},
    std::pair{SDL_CONTROLLER_BUTTON_X, PadButton::X},
    std::pair{SDL_CONTROLLER_BUTTON_Y, PadButton::Y},
    std::pair{SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PadButton::RightShoulder},
    std::pair{SDL_CONTROLLER_BUTTON_BACK, PadButton::Back},
    std::pair{SDL_CONTROLLER_BUTTON_START, PadButton::Start},
};

} // namespace

struct Gamepads::Device {
    std::shared_ptr<SDL_GameController> handle;
    SDL_JoystickID instance = -1;
    PadIdentity identity;

    PadState state() const {
        const auto axis = [&](SDL_GameControllerAxis which) {
            return static_cast<float>(SDL_GameControllerGetAxis(handle.get(), which)) / INT16_MAX;
        };
        PadState pad = {instance,
                        identity,
                        {axis(SDL_CONTROLLER_AXIS_LEFTX), axis(SDL_CONTROLLER_AXIS_LEFTY)},
                        {axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY)},
                        axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)};
        for (const auto& [code, button] : padButtons) {
            if (SDL_GameControllerGetButton(handle.get(), code) != 0) {
                pad.held.insert(button);
            }
        }
        return pad;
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
    devices_.clear();
    if (isAvailable_) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

void Gamepads::poll(std::span<Controls> seats) {
    if (!isAvailable_) {
        return;
    }
    SDL_GameControllerUpdate();
    std::erase_if(devices_, [](const Device& device) {
        return SDL_GameControllerGetAttached(device.handle.get()) == SDL_FALSE;
    });
    openNewDevices();
    std::vector<PadState> pads(devices_.size());
    std::ranges::transform(devices_, pads.begin(), &Device::state);
    seating_.update(pads, seats);
}

void Gamepads::openNewDevices() {
    const auto textOrNone = [](const char* text) { return text != nullptr ? text : ""; };
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(index);
        if (std::ranges::count(devices_, instance, &Device::instance) != 0 ||
            SDL_IsGameController(index) == SDL_FALSE) {
            continue;
        }
        if (SDL_GameController* handle = SDL_GameControllerOpen(index)) {
            const SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(index);
            devices_.push_back({{handle, SDL_GameControllerClose},
                                instance,
                                {{std::begin(guid.data), std::end(guid.data)},
                                 textOrNone(SDL_GameControllerGetSerial(handle)),
                                 textOrNone(SDL_GameControllerPath(handle))}});
        }
    }
}

} // namespace playbench::player
