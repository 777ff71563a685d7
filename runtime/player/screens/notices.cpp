#include "runtime/player/screens/notices.h"

namespace playbench::player {

namespace {

constexpr double fadeSeconds = 0.25;

} // namespace

float Notices::Notice::opacity() const {
    return static_cast<float>(
        std::clamp(std::min(age, hold + 2 * fadeSeconds - age) / fadeSeconds, 0.0, 1.0));
}

void Notices::observe(const sim::World& world) {
    const content::PhrasesDef& words = phrasesOf(world);
    for (const sim::Event& event : world.events) {
        if (event.quest) {
            const bool starts = event.kind == sim::EventKind::QuestStart;
            post(world,
                 {say(starts ? words.questStarted : words.questComplete, world[event.quest].title),
                  starts ? palette::gold : palette::good});
        } else if (event.item && !event.enemy) {
            const std::string name =
                world[event.item].name +
                (event.amount > 1 ? " ×" + std::to_string(wholePart(event.amount)) : "");
            post(world,
                 event.kind == sim::EventKind::ItemGain
                     ? Line{say(words.itemGained, name), rarityOf(*world.content, event.item)}
                     : Line{say(words.bagFull, name), palette::bad});
        } else if (event.synergy) {
            post(world, {say(words.synergy, world[event.synergy].name) + "\n" +
                             world[event.synergy].description,
                         palette::accent});
        } else if (event.kind == sim::EventKind::Unlock) {
            post(world, {say(words.unlocked, world[event.weapon].name), palette::gold});
        } else if (event.kind == sim::EventKind::GateOpen) {
            post(world, {words.gateOpens, palette::gold});
        }
    }
}

void Notices::post(const sim::World& world, Line line) {
    constexpr std::size_t mostAtOnce = 5;
    if (notices_.size() == mostAtOnce) {
        notices_.pop_front();
    }
    notices_.push_back({std::move(line), world.rules().story.noticeTime});
}

void Notices::advance(double seconds) {
    for (Notice& notice : notices_) {
        notice.age += seconds;
    }
    std::erase_if(notices_,
                  [](const Notice& notice) { return notice.age >= notice.hold + 2 * fadeSeconds; });
}

void Notices::skipFadeIn() {
    for (Notice& notice : notices_) {
        notice.age = std::max(notice.age, fadeSeconds);
    }
}

void Notices::draw(Canvas& canvas) const {
    const Box screen = canvas.visible();
    float y = screen.height * 0.17F;
    for (const Notice& notice : notices_) {
        const TextStyle style = {15, notice.line.color.faded(notice.opacity()), Align::Centre, true,
                                 true};
        const Box box = {
            screen.width / 2 - 190, y, 380,
            static_cast<float>(canvas.wrap(notice.line.text, style, 360).size()) * 20.25F + 9};
        canvas.fill(box, palette::night.faded(0.85F * notice.opacity()));
        canvas.paragraph({box.x + 10, y + 4, 360, box.height}, notice.line.text, style);
        y += box.height + 3;
    }
}

} // namespace playbench::player
