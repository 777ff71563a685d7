#include "runtime/player/input/keyboard.h"

#include <SDL.h>

#include <algorithm>
#include <array>

namespace playbench::player {
namespace {

constexpr std::string_view digitRow = "1234567890";

bool isPartOfWord(std::string_view text, std::size_t position) {
    const auto byte = static_cast<unsigned char>(position < text.size() ? text[position] : ' ');
    return byte >= 0x80 || SDL_isalnum(byte) != 0;
}

} // namespace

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

std::optional<Key> keyOfXkbCode(int code) {
    // The code of each row's first key, which is Linux's plus 8.
    constexpr std::array<std::pair<int, std::string_view>, 4> rows = {
        {{10, digitRow}, {24, "QWERTYUIOP"}, {38, "ASDFGHJKL"}, {52, "ZXCVBNM,."}}};
    for (const auto& [first, row] : rows) {
        if (code >= first && code < first + std::ssize(row)) {
            return Key{row[code - first]};
        }
    }
    return std::nullopt;
}

std::optional<Binding> bindingOf(Key key) {
    static const std::map<Key, Binding> byKey = {
        {Key{'W'}, {Button::Up}},        {Key::Up, {Button::Up, 1}},
        {Key{'S'}, {Button::Down}},      {Key::Down, {Button::Down, 1}},
        {Key{'A'}, {Button::Left}},      {Key::Left, {Button::Left, 1}},
        {Key{'D'}, {Button::Right}},     {Key::Right, {Button::Right, 1}},
        {Key::Space, {Button::Dash}},    {Key::Shift, {Button::Dash}},
        {Key{','}, {Button::Dash, 1}},   {Key{'F'}, {Button::Attack}},
        {Key{'.'}, {Button::Attack, 1}}, {Key::Enter, {Button::Confirm, 1}},
        {Key::Escape, {Button::Pause}},  {Key{'P'}, {Button::Pause}},
        {Key{'E'}, {Button::Interact}},  {Key{'I'}, {Button::Inventory}},
        {Key{'H'}, {Button::Shapes}}};
    if (key >= Key{'1'} && key <= Key{'6'}) {
        return Binding{cardButton(static_cast<int>(key) - '1')};
    }
    const auto found = byKey.find(key);
    return found != byKey.end() ? std::optional(found->second) : std::nullopt;
}

bool isTyped(Key key) {
    return (key >= Key{'0'} && key <= Key{'9'}) || key == Key::Backspace;
}

KeyLabels KeyLabels::ofSdl() {
    KeyLabels labels;
    for (int scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_PERIOD; ++scancode) {
        if (const auto key = keyOfSdlScancode(scancode, false)) {
            labels.set(*key, SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(scancode)));
        }
    }
    return labels;
}

KeyLabels KeyLabels::ofXServer() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_VideoInit("x11") != 0) {
        return {};
    }
    KeyLabels labels = ofSdl();
    SDL_VideoQuit();
    return labels;
}

void KeyLabels::set(Key key, int character) {
    if (character > ' ' && character <= '~') {
        labels_[key] = static_cast<char>(SDL_toupper(character));
    }
}

char KeyLabels::labelAt(char place) const {
    const auto found = labels_.find(Key{place});
    return found != labels_.end() ? found->second : place;
}

std::string KeyLabels::hint(std::string_view text) const {
    // A alone is left as it is, being also a word and a gamepad's button.
    constexpr std::array<std::string_view, 9> names = {"W A S D", "WASD", "E", "F",    "H",
                                                       "I",       "P",    ".", "comma"};
    std::string shown;
    for (std::size_t at = 0; at < text.size();) {
        const auto* name = std::ranges::find_if(names, [&](std::string_view one) {
            return text.substr(at).starts_with(one) && !isPartOfWord(text, at - 1) &&
                   !isPartOfWord(text, at + one.size());
        });
        if (name == names.end()) {
            shown += text[at++];
            continue;
        }
        if (*name == "comma") {
            shown += labelAt(',') == ',' ? std::string(*name) : std::string(1, labelAt(','));
        } else {
            std::ranges::transform(*name, std::back_inserter(shown),
                                   [&](char place) { return labelAt(place); });
        }
        at += name->size();
    }
    return shown;
}

} // namespace playbench::player
