#include "runtime/player/screens/menu.h"

#include <algorithm>

namespace playbench::player {
namespace {

constexpr float gap = 14;
constexpr float headingHeight = 72;
constexpr float buttonHeight = 42;
constexpr float factWidth = 176;
constexpr float factHeight = 21;
constexpr int cardsPerPage = 6;

int factColumns(const Menu& menu, float width) {
    const int most = std::max(1, static_cast<int>(width / factWidth));
    return menu.facts.size() <= 5 ? 1 : std::min(most, menu.cards.empty() ? 2 : 4);
}

/// Room for the card with the most effects, and three lines of description.
float tallestCard(const Menu& menu) {
    std::size_t effects = 2;
    for (const MenuEntry& card : menu.cards) {
        effects = std::max(effects, card.caption.effects.size());
    }
    return 222 + 18 * static_cast<float>(effects);
}

/// Boxes of one size, side by side around the screen's middle.
Box inRow(Box screen, int index, int count, float widest, float y, float height) {
    const auto boxes = static_cast<float>(count);
    const float pitch = std::min(widest + gap, (screen.width - gap) / boxes);
    return {(screen.width - pitch * boxes + gap) / 2 + pitch * static_cast<float>(index), y,
            pitch - gap, height};
}

void drawButton(Canvas& canvas, const MenuEntry& button, Box box, bool isSelected) {
    const bool isLit = isSelected && button.enabled;
    canvas.panel(box, isLit ? palette::accent : palette::raised,
                 isSelected ? palette::accent : palette::border);
    const Rgba label = button.enabled ? palette::text : palette::muted;
    canvas.text(box.centre(), button.caption.name,
                {15, isLit ? palette::night : label, Align::Centre, true}, box.width - 12);
}

void drawFacts(Canvas& canvas, const Menu& menu, Box box) {
    canvas.panel(box, palette::panel, palette::border);
    const int columns = factColumns(menu, canvas.visible().width - 2 * gap);
    const float width = box.width / static_cast<float>(columns);
    for (int index = 0; index < std::ssize(menu.facts); ++index) {
        const Fact& fact = menu.facts[index];
        const int row = index / columns;
        const Vec2 start = {box.x + width * static_cast<float>(index % columns) + 12,
                            box.y + 8 + factHeight * (static_cast<float>(row) + 0.5F)};
        canvas.text(start, fact.label, {13, palette::muted}, width - 66);
        canvas.text(start + Vec2{width - 24, 0}, fact.value, {13, fact.color, Align::Right, true});
    }
}

} // namespace

void drawCard(Canvas& canvas, const MenuEntry& card, Box box, int number, bool isSelected) {
    const Rgba highlight = card.frame == palette::border ? palette::accent : card.frame;
    canvas.panel(box, isSelected ? palette::raised : palette::panel,
                 isSelected ? highlight.mixed(palette::white, 0.25F) : card.frame,
                 isSelected ? 3 : 1.5F);
    const Box inner = box.grown(-12);
    const float middle = box.centre().x;
    const Caption& caption = card.caption;
    if (number <= cardsPerPage) {
        canvas.text({inner.x, inner.y + 6}, std::to_string(number), {12, palette::muted});
    }
    canvas.text({inner.right(), inner.y + 6}, card.tag.text,
                {12, card.tag.color, Align::Right, true}, inner.width - 16);
    canvas.look({middle, inner.y + 46}, caption.look, {22});
    canvas.text({middle, inner.y + 90}, caption.name, {17, palette::text, Align::Centre, true},
                inner.width);
    canvas.text({middle, inner.bottom() - 8}, card.footer.text,
                {15, card.footer.color, Align::Centre, true}, inner.width);
    const float bottom = inner.bottom() - (card.footer.text.empty() ? 0.0F : 20.0F);
    float y = inner.y + 106;
    for (const Line& line : caption.effects) {
        y += canvas.paragraph({inner.x, y, inner.width, bottom - y}, line.text,
                              {13, line.color, Align::Centre, true});
    }
    canvas.paragraph({inner.x, y + 6, inner.width, bottom - y - 6}, caption.description,
                     {12.5F, palette::muted, Align::Centre});
    if (!card.enabled) {
        canvas.panel(box.grown(-3), palette::night.faded(0.4F), palette::night.faded(0.4F));
    }
}

MenuLayout layOut(const Menu& menu, Box screen, int selected) {
    if (menu.style != MenuStyle::Cards) {
        return menu.style == MenuStyle::List ? layOutList(menu, screen, selected)
                                             : layOutSpeech(menu, screen, selected);
    }
    constexpr int buttonsInRow = 4;
    const int cards = static_cast<int>(menu.cards.size());
    const int buttons = static_cast<int>(menu.buttons.size());
    const int columns = factColumns(menu, screen.width - 2 * gap);
    const int rows = (static_cast<int>(menu.facts.size()) + columns - 1) / columns;
    const float factsHeight = rows == 0 ? 0 : static_cast<float>(rows) * factHeight + 16 + gap;
    const int buttonRows = (buttons + buttonsInRow - 1) / buttonsInRow;
    const float others = headingHeight + factsHeight +
                         static_cast<float>(buttonRows) * (buttonHeight + 8) -
                         (buttons == 0 ? 0 : 8);
    const float cardsHeight =
        cards == 0 ? 0 : std::clamp(screen.height - others - 30, 190.0F, tallestCard(menu));
    const float top = std::max(8.0F, (screen.height - others - cardsHeight) / 2);

    MenuLayout layout{{screen.width / 2, top + 18}, {}, std::vector<Box>(cards + buttons)};
    const int first = std::min(selected, cards - 1) / cardsPerPage * cardsPerPage;
    const int shown = std::min(cardsPerPage, cards - first);
    for (int index = 0; index < shown; ++index) {
        layout.entries[first + index] =
            inRow(screen, index, shown, 200, top + headingHeight, cardsHeight - gap);
    }
    const float y = top + headingHeight + cardsHeight;
    layout.facts = inRow(screen, 0, 1, std::max(260.0F, factWidth * static_cast<float>(columns)), y,
                         factsHeight - gap);
    for (int index = 0; index < buttons; ++index) {
        const int row = index / buttonsInRow;
        layout.entries[cards + index] = inRow(
            screen, index % buttonsInRow, std::min(buttonsInRow, buttons - row * buttonsInRow), 170,
            y + factsHeight + static_cast<float>(row) * (buttonHeight + 8), buttonHeight);
    }
    return layout;
}

void drawMenu(Canvas& canvas, const Menu& menu, int selected) {
    if (menu.style == MenuStyle::Speech) {
        return drawSpeech(canvas, menu, selected);
    }
    const Box screen = canvas.visible();
    const MenuLayout layout = layOut(menu, screen, selected);
    canvas.fill(screen, palette::night.faded(0.78F));
    canvas.text(layout.title, menu.title.text, {30, menu.title.color, Align::Centre, true},
                screen.width - 2 * gap);
    std::string subtitle = menu.subtitle.text;
    if (const int cards = static_cast<int>(menu.cards.size());
        cards > cardsPerPage && menu.style == MenuStyle::Cards) {
        subtitle += "  (" + std::to_string(std::min(selected + 1, cards)) + " / " +
                    std::to_string(cards) + ")";
    }
    canvas.text(layout.title + Vec2{0, 32}, subtitle, {15, menu.subtitle.color, Align::Centre},
                screen.width - 2 * gap);
    float hintY = screen.height - 18 * static_cast<float>(menu.hints.size());
    for (const std::string& hint : menu.hints) {
        canvas.text({screen.width / 2, hintY}, hint, {13, palette::muted, Align::Centre},
                    screen.width - 2 * gap);
        hintY += 18;
    }
    if (menu.style == MenuStyle::List) {
        drawList(canvas, menu, layout, selected);
    } else if (!menu.facts.empty()) {
        drawFacts(canvas, menu, layout.facts);
    }
    for (int index = 0; index < menu.entryCount(); ++index) {
        if (index >= std::ssize(menu.cards)) {
            drawButton(canvas, menu.entry(index), layout.entries[index], index == selected);
        } else if (layout.entries[index].width > 0 && menu.style == MenuStyle::Cards) {
            drawCard(canvas, menu.entry(index), layout.entries[index], index + 1,
                     index == selected);
        }
    }
}

int neighbourOf(const Menu& menu, int selected, Button direction) {
    const int cards = static_cast<int>(menu.cards.size());
    const int count = menu.entryCount();
    // Across the run of the cards lie the buttons.
    const bool isVertical = direction == Button::Up || direction == Button::Down;
    if (cards != 0 && cards != count && menu.style == MenuStyle::Cards && isVertical) {
        return selected < cards ? count - 1 : 0;
    }
    if (selected < cards && menu.style == MenuStyle::List && !isVertical) {
        return count - 1;
    }
    return (selected + (direction == Button::Left || direction == Button::Up ? count - 1 : 1)) %
           count;
}

float screenScale(Vec2 pixelSize) {
    // Screens are laid out for at least this many units.
    constexpr Vec2 smallestScreen = {760, 520};
    const float fitting = std::min(pixelSize.x / smallestScreen.x, pixelSize.y / smallestScreen.y);
    return fitting > 1 ? 1 + (fitting - 1) * 0.7F : fitting;
}

float hudScale(Vec2 pixelSize) {
    return std::max(screenScale(pixelSize),
                    std::min({pixelSize.x / 760, pixelSize.y / 330, 0.85F}));
}

} // namespace playbench::player
