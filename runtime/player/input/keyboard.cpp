#include "runtime/player/input/keyboard.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace playbench::player {
namespace {

bool isPartOfWord(std::string_view text, std::size_t position) {
    const auto byte = static_cast<unsigned char>(position < text.size() ? text[position] : ' ');
    return byte >= 0x80 || std::isalnum(byte) != 0;
}

} // namespace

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

void KeyLabels::set(Key key, int character) {
    if (character > ' ' && character <= '~') {
        labels_[key] = static_cast<char>(std::toupper(character));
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
