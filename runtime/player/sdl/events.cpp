#include "runtime/player/sdl/events.h"

#include <SDL.h>

namespace playbench::player {
namespace {

std::optional<InputEvent> translate(const SDL_Event& event) {
    if (event.type == SDL_QUIT) {
        return CloseEvent{};
    }
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        const SDL_Keysym& pressed = event.key.keysym;
        if (const auto key = keyOfSdlScancode(pressed.scancode, (pressed.mod & KMOD_NUM) != 0)) {
            return KeyEvent{*key, event.type == SDL_KEYDOWN, event.key.repeat != 0};
        }
    }
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        return MouseButtonEvent{event.button.button == SDL_BUTTON_LEFT,
                                event.type == SDL_MOUSEBUTTONDOWN};
    }
    if (event.type == SDL_MOUSEMOTION) {
        return MouseMoveEvent{
            {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)}};
    }
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        return FocusLostEvent{};
    }
    return std::nullopt;
}

} // namespace

std::optional<InputEvent> pollEvent() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (const auto translated = translate(event)) {
            return translated;
        }
    }
    return std::nullopt;
}

std::optional<Key> keyOfSdlScancode(int scancode, bool isNumLockOn) {
    static const std::map<int, Key> others = {
        {SDL_SCANCODE_UP, Key::Up},         {SDL_SCANCODE_DOWN, Key::Down},
        {SDL_SCANCODE_LEFT, Key::Left},     {SDL_SCANCODE_RIGHT, Key::Right},
        {SDL_SCANCODE_RETURN, Key::Enter},  {SDL_SCANCODE_KP_ENTER, Key::Enter},
        {SDL_SCANCODE_LSHIFT, Key::Shift},  {SDL_SCANCODE_BACKSPACE, Key::Backspace},
        {SDL_SCANCODE_ESCAPE, Key::Escape}, {SDL_SCANCODE_SPACE, Key::Space},
        {SDL_SCANCODE_COMMA, Key{','}},     {SDL_SCANCODE_PERIOD, Key{'.'}}};
    if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_Z) {
        return static_cast<Key>('A' + scancode - SDL_SCANCODE_A);
    }
    if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0) {
        return Key{digitRow[scancode - SDL_SCANCODE_1]};
    }
    if (isNumLockOn && scancode >= SDL_SCANCODE_KP_1 && scancode <= SDL_SCANCODE_KP_0) {
        return Key{digitRow[scancode - SDL_SCANCODE_KP_1]};
    }
    const auto found = others.find(scancode);
    return found != others.end() ? std::optional(found->second) : std::nullopt;
}

KeyLabels keyLabelsOfSdl() {
    KeyLabels labels;
    for (int scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_PERIOD; ++scancode) {
        if (const auto key = keyOfSdlScancode(scancode, false)) {
            labels.set(*key, SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(scancode)));
        }
    }
    return labels;
}

KeyLabels keyLabelsOfXServer() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_VideoInit("x11") != 0) {
        return {};
    }
    KeyLabels labels = keyLabelsOfSdl();
    SDL_VideoQuit();
    return labels;
}

} // namespace playbench::player
