#include "runtime/player/drawing/line_breaks.h"
#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/frame.h"

namespace playbench::player {

namespace {

constexpr float answerPitch = 34;
constexpr int answersPerPage = 6;

Box panelOf(Box screen) {
    const float width = std::min(screen.width - 32, 720.0F);
    return {(screen.width - width) / 2, screen.height - 150, width, 132};
}

/// The largest size at which all of the words fit.
TextStyle styleFor(Canvas& canvas, const std::string& words, Box box) {
    TextStyle style{16};
    while (style.size > 9 &&
           static_cast<float>(canvas.wrap(words, style, box.width).size()) * style.size * 1.35F >
               box.height) {
        style.size -= 1;
    }
    return style;
}

bool hasChoices(const Menu& menu) {
    return !menu.buttons.front().tag.text.empty();
}

} // namespace

Menu dialogueMenu(const sim::Frame& frame, const sim::Offer& offer) {
    const content::DialogueDef& dialogue = frame[offer.dialogue];
    const content::LineDef& line = dialogue.lines[offer.line];
    const std::string speaker = line.speaker.value_or(dialogue.speaker);
    Menu menu{
        .title = {speaker.empty() && !line.speaker && offer.npc ? frame[offer.npc].name : speaker,
                  palette::gold},
        .subtitle = {line.text},
        .style = MenuStyle::Speech};
    for (const sim::Option& option : offer.options) {
        const int index = menu.entryCount();
        menu.buttons.push_back(button(
            Intent::Choose,
            option.choice < 0 ? phrasesOf(frame).goOn : line.choices[option.choice].text, index));
        menu.buttons.back().tag.text = option.choice < 0 ? "" : std::to_string(index + 1);
    }
    return menu;
}

MenuLayout layOutSpeech(const Menu& menu, Box screen, int selected) {
    const Box panel = panelOf(screen);
    MenuLayout layout{{panel.x + 16, panel.y + 20}, {}, std::vector<Box>(menu.buttons.size())};
    const int first = selected / answersPerPage * answersPerPage;
    const int shown = std::min(answersPerPage, menu.entryCount() - first);
    for (int index = 0; index < shown; ++index) {
        layout.entries[first + index] =
            hasChoices(menu) ? Box{panel.x + panel.width * 0.25F,
                                   panel.y - answerPitch * static_cast<float>(shown - index) - 2,
                                   panel.width * 0.75F, answerPitch - 4}
                             : panel;
    }
    return layout;
}

void drawSpeech(Canvas& canvas, const Menu& menu, int selected) {
    const Box panel = panelOf(canvas.visible());
    const MenuLayout layout = layOutSpeech(menu, canvas.visible(), selected);
    canvas.panel(panel, palette::panel, palette::border, 1.5F);
    canvas.text(layout.title, menu.title.text, {15, menu.title.color, Align::Left, true},
                panel.width - 120);
    const Box box = {panel.x + 16, panel.y + 34, panel.width - 32, panel.height - 42};
    const std::string& words = menu.subtitle.text;
    const TextStyle style = styleFor(canvas, words, box);
    // Wrapped whole, so that a word does not jump to the next line as it is typed.
    const std::string_view typed = firstCharacters(words, menu.typed);
    float y = box.y + style.size * 0.7F;
    for (const std::string_view line : canvas.wrap(words, style, box.width)) {
        canvas.text(
            {box.x, y},
            line.substr(0, std::max<std::ptrdiff_t>(0, typed.data() + typed.size() - line.data())),
            style, box.width);
        y += style.size * 1.35F;
    }
    for (int index = 0; index < menu.entryCount() && !menu.isTyping(); ++index) {
        const MenuEntry& answer = menu.entry(index);
        if (const Box row = layout.entries[index]; !hasChoices(menu)) {
            canvas.text({panel.right() - 16, layout.title.y}, answer.caption.name,
                        {12, palette::muted, Align::Right});
        } else if (row.width > 0) {
            const bool isLit = index == selected;
            canvas.panel(row, isLit ? palette::accent : palette::raised,
                         isLit ? palette::accent : palette::border);
            canvas.text({row.x + 12, row.centre().y}, answer.tag.text,
                        {12, isLit ? palette::night : palette::muted});
            canvas.text({row.x + 32, row.centre().y}, answer.caption.name,
                        {14, isLit ? palette::night : palette::text, Align::Left, true},
                        row.width - 42);
        }
    }
    if (menu.entryCount() > answersPerPage) {
        canvas.text({panel.right() - 16, layout.title.y},
                    std::to_string(selected + 1) + " / " + std::to_string(menu.entryCount()),
                    {12, palette::muted, Align::Right});
    }
}

} // namespace playbench::player
