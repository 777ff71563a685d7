#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/questions/offer_details.h"

namespace playbench::player {

namespace {

constexpr int rowsPerPage = 12;
constexpr float rowPitch = 29;
constexpr float listWidth = 330;
constexpr float pageWidth = 730;

Line actionOf(const content::PhrasesDef& words, const sim::Option& option) {
    switch (option.kind) {
    case sim::OptionKind::Use:
        return {option.isAvailable ? words.use : "", palette::good};
    case sim::OptionKind::Equip:
        return {words.equip, palette::accent};
    case sim::OptionKind::Unequip:
        return {words.unequip, palette::muted};
    case sim::OptionKind::Sell:
        return {say(words.sell, option.price), palette::good};
    default:
        return {say(words.buy, option.price), option.isAvailable ? palette::gold : palette::bad};
    }
}

void drawRow(Canvas& canvas, const MenuEntry& entry, Box box, bool isSelected) {
    const float y = box.centre().y;
    canvas.panel(box, isSelected ? palette::raised : palette::panel,
                 isSelected ? palette::accent : palette::border);
    canvas.look({box.x + 16, y}, entry.caption.look, {7});
    canvas.text({box.x + 32, y}, entry.caption.name, {13, entry.frame, Align::Left, true},
                box.width - 140);
    canvas.text({box.right() - 10, y}, entry.footer.text, {12, entry.footer.color, Align::Right},
                100);
}

/// Two to a row. Returns the height that they take.
float drawSlots(Canvas& canvas, const std::vector<Slot>& slots, Box sheet) {
    constexpr float pitch = 68;
    for (int index = 0; index < std::ssize(slots); ++index) {
        const Slot& slot = slots[index];
        const int row = index / 2;
        const Box box = {sheet.x + 8 + static_cast<float>(index % 2) * 84,
                         sheet.y + 22 + static_cast<float>(row) * pitch, 80, 46};
        canvas.text({box.centre().x, box.y - 9}, slot.label, {11, palette::muted, Align::Centre},
                    box.width);
        canvas.panel(box, palette::night, slot.isChanged ? palette::accent : palette::border,
                     slot.isChanged ? 2 : 1);
        if (slot.look.sprite) {
            canvas.look(box.centre(), slot.look, {15});
        } else {
            const TextStyle style = {11, palette::text, Align::Centre, true};
            const bool isLong = canvas.wrap(slot.item, style, box.width - 6).size() > 1;
            canvas.paragraph({box.x + 3, box.y + (isLong ? 8.0F : 15.0F), box.width - 6, 32},
                             slot.item, style);
        }
    }
    const std::size_t rows = (slots.size() + 1) / 2;
    return pitch * static_cast<float>(rows);
}

} // namespace

Menu itemsMenu(const sim::Simulation& simulation, const sim::Offer& offer) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    const sim::PlayerView& player = frame.players[offer.player];
    std::string summary = say(words.purse, player.gold);
    if (const int slots = frame.rules().player.inventorySlots; slots > 0) {
        summary += "   ·   " + say(words.slots, sim::slotsInUse(simulation, player.body), slots);
    }
    Menu menu{.title = {offer.npc ? frame[offer.npc].name : words.inventory},
              .subtitle = {summary, palette::gold},
              .facts = statsOf(simulation, player),
              .style = MenuStyle::List};
    for (int index = 0; index + 1 < std::ssize(offer.options); ++index) {
        const sim::Option& option = offer.options[index];
        const content::Ref<content::ItemDef> item{option.source.slot};
        MenuEntry row{Intent::Choose,
                      index,
                      captionOf(*frame.content, option.source),
                      {},
                      actionOf(words, option),
                      rarityOf(*frame.content, item),
                      option.isAvailable};
        row.tag = {frame[item].tier ? frame[*frame[item].tier].name : "", row.frame};
        row.caption.name += option.level > 1 ? " ×" + std::to_string(option.level) : "";
        row.caption.name += option.kind == sim::OptionKind::Unequip ? " (" + words.worn + ")" : "";
        menu.cards.push_back(std::move(row));
    }
    menu.buttons = {button(Intent::Choose, words.close, static_cast<int>(menu.cards.size()))};
    return menu;
}

MenuLayout layOutList(const Menu& menu, Box screen, int selected) {
    const int rows = static_cast<int>(menu.cards.size());
    const float left = (screen.width - pageWidth) / 2;
    const float top = std::max(8.0F, (screen.height - 480) / 2);
    const float height = rowsPerPage * rowPitch - 3;
    MenuLayout layout{{screen.width / 2, top + 18},
                      {left + pageWidth - 180, top + 72, 180, height},
                      std::vector<Box>(menu.entryCount())};
    const int first = std::max(0, std::min(selected, rows - 1)) / rowsPerPage * rowsPerPage;
    for (int index = 0; index < std::min(rowsPerPage, rows - first); ++index) {
        layout.entries[first + index] = {left, top + 72 + rowPitch * static_cast<float>(index),
                                         listWidth, rowPitch - 3};
    }
    const auto buttons = static_cast<float>(menu.buttons.size());
    const float pitch = std::min(180.0F, (pageWidth + 10) / buttons);
    for (int index = rows; index < menu.entryCount(); ++index) {
        layout.entries[index] = {screen.width / 2 + 5 +
                                     pitch * (static_cast<float>(index - rows) - buttons / 2),
                                 top + 84 + height, pitch - 10, 42};
    }
    return layout;
}

void drawList(Canvas& canvas, const Menu& menu, const MenuLayout& layout, int selected) {
    const int rows = static_cast<int>(menu.cards.size());
    const Box facts = layout.facts;
    for (int index = 0; index < rows; ++index) {
        if (layout.entries[index].width > 0) {
            drawRow(canvas, menu.cards[index], layout.entries[index], index == selected);
        }
    }
    if (selected < rows) {
        MenuEntry card = menu.cards[selected];
        card.enabled = true;
        drawCard(canvas, card, {facts.x - 210, facts.y, 200, facts.height}, INT_MAX, false);
    }
    if (rows > rowsPerPage) {
        canvas.text({facts.right() - pageWidth, facts.bottom() + 14},
                    std::to_string(std::min(selected + 1, rows)) + " / " + std::to_string(rows),
                    {12, palette::muted});
    }
    canvas.panel(facts, palette::panel, palette::border);
    const float used = drawSlots(canvas, menu.slots, facts);
    const float pitch =
        std::min(21.0F, (facts.height - used - 16) / static_cast<float>(menu.facts.size()));
    float y = facts.y + used + 8 + pitch / 2;
    for (const Fact& fact : menu.facts) {
        canvas.text({facts.x + 12, y}, fact.label, {13, palette::muted},
                    facts.width - 28 - 6.5F * static_cast<float>(characterCount(fact.value)));
        canvas.text({facts.right() - 12, y}, fact.value, {13, fact.color, Align::Right, true});
        y += pitch;
    }
}

} // namespace playbench::player
