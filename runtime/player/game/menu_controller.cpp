#include "runtime/player/game/menu_controller.h"

#include "runtime/sim/api/simulation.h"

#include <algorithm>
#include <charconv>

namespace playbench::player {
namespace {

/// A dash that was meant for the game should not answer a screen that has only just opened, nor a
/// double click give up a save.
constexpr double readingSeconds = 0.3;

} // namespace

std::optional<Menu> MenuController::current() const {
    const sim::Frame& frame = session_.frame();
    if (isPrompting()) {
        return quitFailure_
                   ? quitUnsavedMenu(frame, quitFailure_->message)
                   : replaceSaveMenu(frame, session_.saves().found(), isConfirmingOverwrite_);
    }
    if (typedSeed_) {
        return seedMenu(frame, *typedSeed_);
    }
    std::optional<Menu> open = menuFor(session_.simulation(), decider(),
                                       playback_.isPaused() && !playback_.isFrozen(), context());
    if (const double speed = frame.rules().story.textSpeed; open && speed > 0) {
        open->typed = static_cast<std::size_t>(forgivingFloor(speechSeconds_ * speed));
    }
    return open;
}

MenuContext MenuController::context() const {
    const sim::Simulation& simulation = session_.simulation();
    return {simulation.frame().rules().saving.byHand && session_.saves().canSave(simulation),
            session_.saves().canResume(simulation),
            soundtrack_ != nullptr ? std::optional(soundtrack_->mixer().volumes()) : std::nullopt,
            selected_, seats_.keyLabels()};
}

int MenuController::decider() const {
    const std::span<const sim::Offer> offers = session_.simulation().offers();
    return offers.empty() ? 0 : offers.front().player;
}

bool MenuController::isPrompting() const {
    return !session_.run().isInThePast() &&
           (quitFailure_ || isConfirmingOverwrite_ || session_.needsOverwriteAnswer());
}

Vec2 MenuController::pixelOfEntry(int index) const {
    const std::optional<Menu> open = current();
    return open ? viewport_.screenToPixel(
                      layOut(*open, viewport_.screen(), selected_).entries.at(index).centre())
                : Vec2{};
}

std::optional<int> MenuController::entryUnderPointer(const Menu& menu) const {
    const Vec2 point = viewport_.pixelToScreen(seats_.pointer().value_or(Vec2{-1, -1}));
    const std::vector<Box> boxes = layOut(menu, viewport_.screen(), selected_).entries;
    const auto box = std::ranges::find_if(boxes, [&](Box one) { return one.contains(point); });
    return box != boxes.end() ? std::optional(static_cast<int>(box - boxes.begin())) : std::nullopt;
}

void MenuController::advance(double seconds, bool hasPointerMoved) {
    speechSeconds_ += playback_.isPaused() ? 0 : seconds;
    // A bot never gives up a person's save.
    if (playback_.hasBot() && session_.needsOverwriteAnswer()) {
        session_.allowOverwrite(false);
    }
    const std::optional<Menu> open = current();
    openSeconds_ = open ? openSeconds_ + seconds : 0;
    selected_ = open ? std::min(selected_, open->entryCount() - 1) : 0;
    if (hasPointerMoved && open) {
        selected_ = entryUnderPointer(*open).value_or(selected_);
    }
}

void MenuController::press(const Menu& menu, Button button) {
    const bool isSpeech = menu.style == MenuStyle::Speech;
    if (menu.isTyping()) {
        if (!isDirection(button)) {
            skipSpeech();
        }
    } else if (isDirection(button)) {
        selected_ = neighbourOf(menu, selected_, button);
    } else if (button == Button::Confirm ||
               (button == Button::Interact && menu.style != MenuStyle::Cards) ||
               (button == Button::Pointer && isSpeech && menu.entryCount() == 1) ||
               (button == Button::Dash && openSeconds_ > readingSeconds)) {
        activate(menu, selected_);
    } else if (const auto entry = entryUnderPointer(menu); button == Button::Pointer && entry) {
        activate(menu, *entry);
    } else if (const int card = static_cast<int>(button) - static_cast<int>(Button::FirstCard);
               card >= 0 && card < (isSpeech ? menu.entryCount() : std::ssize(menu.cards)) &&
               menu.style != MenuStyle::List) {
        activate(menu, card);
    }
}

void MenuController::activate(const Menu& menu, int index) {
    switch (const Intent intent = menu.entry(index).intent) {
    case Intent::Choose:
        return choose(menu, index);
    case Intent::Resume:
        return playback_.setPaused(false);
    case Intent::Retry:
        request_ = intent;
        return;
    case Intent::Quit:
        return quit();
    case Intent::Save:
        return saveByHand();
    case Intent::Continue:
        if (session_.loadSave()) {
            playback_.setPaused(false);
        }
        return;
    case Intent::Character:
    case Intent::Players:
    case Intent::Seed:
    case Intent::UseSeed:
        return changeSetup(intent);
    case Intent::MusicVolume:
        return cycleVolume(&Volumes::music);
    case Intent::EffectsVolume:
        return cycleVolume(&Volumes::effects);
    case Intent::Cancel:
        return cancelPrompt();
    case Intent::PlayUnsaved:
    case Intent::ReplaceSave:
    case Intent::QuitUnsaved:
        if (openSeconds_ > readingSeconds) {
            answerPrompt(intent);
        }
        return;
    }
}

void MenuController::choose(const Menu& menu, int index) {
    const MenuEntry& entry = menu.entry(index);
    if (!entry.enabled || !session_.apply(sim::Choose{decider(), entry.option, menu.offer})) {
        return;
    }
    const std::optional<Menu> next = current();
    // A shop or a list stays open after a choice, and keeps its selection.
    const bool isSameScreen = next && next->style != MenuStyle::Speech &&
                              next->title.text == menu.title.text &&
                              (next->style == MenuStyle::List || !next->facts.empty());
    selected_ = isSameScreen ? std::min(index, next->entryCount() - 1) : 0;
    restartSpeech();
    if (isPrompting()) {
        openPrompt();
    }
}

void MenuController::changeSetup(Intent intent) {
    sim::RunSetup next = session_.setup();
    const std::optional<std::string> typed = std::exchange(typedSeed_, std::nullopt);
    selected_ = intent == Intent::Players ? selected_ : 0;
    if (intent == Intent::Seed) {
        typedSeed_ = typed ? std::nullopt : std::optional<std::string>("");
        return;
    }
    if (intent == Intent::UseSeed) {
        std::from_chars(typed->data(), typed->data() + typed->size(), next.seed);
    } else if (intent == Intent::Players) {
        next.characters.resize(
            next.characters.size() % session_.frame().rules().player.mostPlayers + 1);
    } else {
        std::ranges::fill(next.characters, "");
    }
    session_.restart(next);
}

void MenuController::cycleVolume(int Volumes::* channel) {
    Volumes volumes = soundtrack_->mixer().volumes();
    int& volume = volumes.*channel;
    volume = volume == 0 ? 100 : volume - 25;
    soundtrack_->mixer().setVolumes(volumes);
}

void MenuController::typeSeed(std::string_view characters) {
    // Any number of this many digits fits a seed.
    constexpr std::size_t mostDigits = 19;
    for (const char typed : characters) {
        if (typedSeed_ && typed == '\b' && !typedSeed_->empty()) {
            typedSeed_->pop_back();
        } else if (typedSeed_ && typed >= '0' && typed <= '9' && typedSeed_->size() < mostDigits) {
            *typedSeed_ += typed;
        }
    }
}

void MenuController::skipSpeech() {
    constexpr double longerThanAnyLine = 1e6;
    speechSeconds_ = longerThanAnyLine;
}

void MenuController::quit() {
    if (const Status saved = quitFailure_ ? Done{} : session_.flushSaves(Intent::Quit); !saved) {
        quitFailure_ = saved.error();
        return openPrompt();
    }
    request_ = Intent::Quit;
}

void MenuController::saveByHand() {
    isConfirmingOverwrite_ = session_.saves().wouldReplaceOtherSave();
    isConfirmingOverwrite_ ? openPrompt() : session_.save();
}

void MenuController::openPrompt() {
    selected_ = 0;
    openSeconds_ = 0;
}

void MenuController::answerPrompt(Intent intent) {
    const bool wasByHand = std::exchange(isConfirmingOverwrite_, false);
    quitFailure_.reset();
    selected_ = 0;
    if (intent == Intent::QuitUnsaved) {
        request_ = Intent::Quit;
    } else if (intent != Intent::Cancel) {
        session_.allowOverwrite(intent == Intent::ReplaceSave);
        wasByHand ? session_.save() : session_.syncSaves();
    }
}

} // namespace playbench::player
