#pragma once

#include "runtime/base/wording.h"
#include "runtime/player/drawing/canvas.h"
#include "runtime/player/input/controls.h"
#include "runtime/player/screens/captions.h"

/// Every screen that waits for a decision is a Menu, so one layout and one input path serve all.
namespace playbench::player {

enum class Intent : std::uint8_t {
    Choose,
    Resume,
    Retry,
    Quit,
    Save,
    Continue,
    Character,
    Players,
    Seed,
    UseSeed,
    MusicVolume,
    EffectsVolume,
    /// Answers to a question about saving.
    Cancel,
    PlayUnsaved,
    ReplaceSave,
    QuitUnsaved,
};

struct MenuEntry {
    Intent intent = Intent::Choose;
    /// For Choose: the position in the offer.
    int option = 0;
    Caption caption;
    /// Above a card's picture: "Level 2".
    Line tag = {};
    /// At its foot: "40 gold".
    Line footer = {};
    Rgba frame = palette::border;
    bool enabled = true;
};

struct Fact {
    std::string label;
    std::string value;
    Rgba color = palette::text;
};

/// A place for equipment, on a character sheet.
struct Slot {
    std::string label;
    /// Empty if nothing is in it.
    std::string item = {};
    content::LookDef look = {};
    /// Whether the selected entry would change it.
    bool isChanged = false;
};

enum class MenuStyle : std::uint8_t {
    Cards,
    List,   ///< The cards are rows, and the selected one is shown beside them.
    Speech, ///< The title is the speaker, the subtitle the words, and the buttons the answers.
};

struct Menu {
    Line title;
    Line subtitle = {};
    std::vector<MenuEntry> cards = {};
    std::vector<Fact> facts = {};
    std::vector<MenuEntry> buttons = {};
    MenuStyle style = MenuStyle::Cards;
    /// Above the facts of a list.
    std::vector<Slot> slots = {};
    /// Lines at the foot of the screen.
    std::vector<std::string> hints = {};
    /// The characters of a speech that have been typed.
    std::size_t typed = SIZE_MAX;
    /// The serial number of the offer that it shows, or 0.
    std::uint32_t offer = 0;

    bool isTyping() const {
        return style == MenuStyle::Speech && typed < characterCount(subtitle.text);
    }

    /// Cards come first, then buttons.
    int entryCount() const { return static_cast<int>(cards.size() + buttons.size()); }
    const MenuEntry& entry(int index) const {
        return index < std::ssize(cards) ? cards[index] : buttons[index - cards.size()];
    }
};

struct MenuLayout {
    Vec2 title;
    Box facts;
    /// By entry. A card on another page than the selected one has an empty box.
    std::vector<Box> entries;
};

/// Pixels to one unit of the screens.
float screenScale(Vec2 pixelSize);
/// The same for the HUD, which needs less height and so stays readable in a low dock.
float hudScale(Vec2 pixelSize);

MenuLayout layOut(const Menu& menu, Box screen, int selected);

void drawMenu(Canvas& canvas, const Menu& menu, int selected);

/// The entry that a direction button leads to.
int neighbourOf(const Menu& menu, int selected, Button direction);

/// For the styles' own files.
void drawCard(Canvas& canvas, const MenuEntry& card, Box box, int number, bool isSelected);
MenuLayout layOutList(const Menu& menu, Box screen, int selected);
void drawList(Canvas& canvas, const Menu& menu, const MenuLayout& layout, int selected);
MenuLayout layOutSpeech(const Menu& menu, Box screen, int selected);
void drawSpeech(Canvas& canvas, const Menu& menu, int selected);

} // namespace playbench::player
