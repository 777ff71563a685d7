#include "runtime/player/game.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/players/profiles.h"

#include <algorithm>
#include <charconv>

// How a game's screens take input.

namespace playbench::player {
namespace {

/// A dash that was meant for the game should not answer a screen that has only just opened, nor a
/// double click give up a save.
constexpr double readingSeconds = 0.3;

} // namespace

int Game::decider() const {
    const auto& offers = simulation().world().offers;
    return offers.empty() ? 0 : offers.front().player;
}

Surroundings Game::surroundings() const {
    const sim::World& world = simulation().world();
    return {world.rules().saving.byHand && keeper_.canSave(world), keeper_.canResume(world),
            soundtrack_ != nullptr ? std::optional(soundtrack_->mixer().volumes()) : std::nullopt,
            selected_, keyLabels_};
}

void Game::setKey(Key key, bool isDown, bool isRepeat) {
    if (isTyped(key) && isDown) {
        controls().type(static_cast<char>(key));
    }
    // On some layouts Shift is held for the digits, so on a screen it must not choose.
    if (const auto binding = bindingOf(key);
        binding && !isRepeat && (key != Key::Shift || !isDown || !menu())) {
        controls(binding->seat).set(binding->button, isDown, static_cast<int>(key));
    }
}

void Game::takeTyped() {
    // Any number of this many digits fits a seed.
    constexpr std::size_t mostDigits = 19;
    for (const char typed : seats_[0].takeTyped()) {
        if (typedSeed_ && typed == '\b' && !typedSeed_->empty()) {
            typedSeed_->pop_back();
        } else if (typedSeed_ && typed >= '0' && typed <= '9' && typedSeed_->size() < mostDigits) {
            *typedSeed_ += typed;
        }
    }
}

std::optional<Menu> Game::menu() const {
    if (isAsking()) {
        return question();
    }
    if (typedSeed_) {
        return seedMenu(simulation().world(), *typedSeed_);
    }
    std::optional<Menu> open =
        menuFor(simulation().world(), decider(), isPaused_ && !isFrozen_, surroundings());
    if (const double speed = simulation().world().rules().story.textSpeed; open && speed > 0) {
        open->typed = static_cast<std::size_t>(forgivingFloor(speechSeconds_ * speed));
    }
    return open;
}

Vec2 Game::pixelOfEntry(int index) const {
    const std::optional<Menu> open = menu();
    return open ? layOut(*open, screen(), selected_).entries.at(index).centre() *
                      screenScale(pixelSize_)
                : Vec2{};
}

void Game::press(int player, Button button) {
    const sim::World& world = simulation().world();
    const std::optional<Menu> open = menu();
    const sim::Offer* offer = isPaused_ ? nullptr : sim::openOffer(world, decider());
    // The mouse and Enter, and before the run the directions, serve whoever decides.
    const bool mayDecide = offer == nullptr || player == decider() || button == Button::Pointer ||
                           button == Button::Confirm ||
                           (button <= Button::Right && !sim::hasBegun(world));
    if (button == Button::Shapes) {
        overlays_.shapes = !overlays_.shapes;
    } else if (run_.isInThePast()) {
        if (button == Button::Pause) {
            isPaused_ ? setPaused(false) : freeze();
        }
    } else if (isAsking()) {
        button == Button::Pause ? answer(Intent::Cancel) : pressInMenu(*open, button);
    } else if (typedSeed_ && button == Button::Pause) {
        typedSeed_.reset();
    } else if (open && offer != nullptr && offer->kind >= sim::OfferKind::Inventory && mayDecide &&
               (button == Button::Pause || button == Button::Inventory)) {
        activate(*open, open->entryCount() - 1);
    } else if (button == Button::Pause) {
        setPaused(!isPaused_);
    } else if (open && mayDecide) {
        pressInMenu(*open, button);
    } else if (!open && !isPaused_) {
        pressInPlay(player, button);
    }
}

void Game::pressInPlay(int player, Button button) {
    if (button == Button::Dash) {
        tapped_.at(player).dash = true;
    } else if (button == Button::Attack || button == Button::Pointer) {
        tapped_.at(player).attack = true;
    } else if (button == Button::Inventory) {
        // Refused in a mode without one.
        [[maybe_unused]] const Status opened = apply(sim::OpenInventory{player});
    } else if ((button == Button::Interact || button == Button::Confirm) &&
               apply(sim::Interact{player})) {
        speechSeconds_ = 0;
    }
}

void Game::pressInMenu(const Menu& menu, Button button) {
    const bool isSpeech = menu.style == MenuStyle::Speech;
    if (menu.isTyping()) {
        constexpr double longEnough = 1e6;
        speechSeconds_ = button > Button::Right ? longEnough : speechSeconds_;
    } else if (button <= Button::Right) {
        selected_ = neighbourOf(menu, selected_, button);
    } else if (button == Button::Confirm ||
               (button == Button::Interact && menu.style != MenuStyle::Cards) ||
               (button == Button::Pointer && isSpeech && menu.entryCount() == 1) ||
               (button == Button::Dash && menuSeconds_ > readingSeconds)) {
        activate(menu, selected_);
    } else if (const auto entry = entryUnderPointer(menu); button == Button::Pointer && entry) {
        activate(menu, *entry);
    } else if (const int card = static_cast<int>(button) - static_cast<int>(Button::FirstCard);
               card >= 0 && card < (isSpeech ? menu.entryCount() : std::ssize(menu.cards)) &&
               menu.style != MenuStyle::List) {
        activate(menu, card);
    }
}

std::optional<int> Game::entryUnderPointer(const Menu& menu) const {
    const Vec2 point = seats_[0].pointer().value_or(Vec2{-1, -1}) * (1 / screenScale(pixelSize_));
    const std::vector<Box> boxes = layOut(menu, screen(), selected_).entries;
    const auto box = std::ranges::find_if(boxes, [&](Box one) { return one.contains(point); });
    return box != boxes.end() ? std::optional(static_cast<int>(box - boxes.begin())) : std::nullopt;
}

void Game::activate(const Menu& menu, int index) {
    const MenuEntry& entry = menu.entry(index);
    if (entry.intent == Intent::Resume) {
        setPaused(false);
    } else if (entry.intent == Intent::Save) {
        saveByHand();
    } else if (entry.intent == Intent::Quit) {
        quit();
    } else if (entry.intent >= Intent::Cancel) {
        if (entry.intent == Intent::Cancel || menuSeconds_ > readingSeconds) {
            answer(entry.intent);
        }
    } else if (entry.intent == Intent::Continue) {
        continueSaved();
    } else if (entry.intent >= Intent::Character && entry.intent <= Intent::UseSeed) {
        changeSetUp(entry.intent);
    } else if (entry.intent >= Intent::MusicVolume) {
        Volumes volumes = soundtrack_->mixer().volumes();
        int& volume = entry.intent == Intent::MusicVolume ? volumes.music : volumes.effects;
        volume = volume == 0 ? 100 : volume - 25;
        soundtrack_->mixer().setVolumes(volumes);
    } else if (entry.intent != Intent::Choose) {
        request_ = entry.intent;
    } else if (entry.enabled && apply(sim::Choose{decider(), entry.option})) {
        const std::optional<Menu> next = this->menu();
        speechSeconds_ = 0;
        selected_ = next && next->style != MenuStyle::Speech &&
                            next->title.text == menu.title.text &&
                            (next->style == MenuStyle::List || !next->facts.empty())
                        ? std::min(index, next->entryCount() - 1)
                        : 0;
        if (isAsking()) {
            openQuestion();
        }
    }
}

void Game::changeSetUp(Intent intent) {
    sim::RunSetup next = setup();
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
            next.characters.size() % simulation().world().rules().player.mostPlayers + 1);
    } else {
        std::ranges::fill(next.characters, "");
    }
    startOver(next);
}

} // namespace playbench::player
