#include "runtime/player/screens/notices.h"

#include "runtime/sim/api/event.h"
#include "runtime/sim/api/frame.h"

namespace playbench::player {

namespace {

constexpr double fadeSeconds = 0.25;

} // namespace

float Notices::Notice::opacity() const {
    return static_cast<float>(
        std::clamp(std::min(age, hold + 2 * fadeSeconds - age) / fadeSeconds, 0.0, 1.0));
}

void Notices::observe(const sim::Frame& frame, std::span<const sim::Event> events) {
    const content::PhrasesDef& words = phrasesOf(frame);
    for (const sim::Event& event : events) {
        if (event.quest) {
            const bool starts = event.kind == sim::EventKind::QuestStart;
            post(frame,
                 {say(starts ? words.questStarted : words.questComplete, frame[event.quest].title),
                  starts ? palette::gold : palette::good});
        } else if (event.item && !event.enemy) {
            const std::string name =
                frame[event.item].name +
                (event.amount > 1 ? " ×" + std::to_string(wholePart(event.amount)) : "");
            post(frame,
                 event.kind == sim::EventKind::ItemGain
                     ? Line{say(words.itemGained, name), rarityOf(*frame.content, event.item)}
                     : Line{say(words.bagFull, name), palette::bad});
        } else if (event.synergy) {
            post(frame, {say(words.synergy, frame[event.synergy].name) + "\n" +
                             frame[event.synergy].description,
                         palette::accent});
        } else if (event.kind == sim::EventKind::Unlock) {
            post(frame, {say(words.unlocked, frame[event.weapon].name), palette::gold});
        } else if (event.kind == sim::EventKind::GateOpen) {
            post(frame, {words.gateOpens, palette::gold});
        }
    }
}

void Notices::post(const sim::Frame& frame, Line line) {
    constexpr std::size_t mostAtOnce = 5;
    if (notices_.size() == mostAtOnce) {
        notices_.pop_front();
    }
    notices_.push_back({std::move(line), frame.rules().story.noticeTime});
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
