#include "runtime/player/game/input_router.h"

#include "runtime/sim/api/command.h"
#include "runtime/sim/api/offer.h"

namespace playbench::player {

void InputRouter::handle(const InputEvent& event) {
    std::visit([this](const auto& one) { on(one); }, event);
}

void InputRouter::on(const KeyEvent& event) {
    if (isTyped(event.key) && event.isDown) {
        seats_.of(0).type(static_cast<char>(event.key));
    }
    // On some layouts Shift is held for the digits, so on a screen it must not choose.
    const bool isModifier = event.key == Key::Shift && event.isDown && menus_.current();
    if (const auto binding = bindingOf(event.key); binding && !event.isRepeat && !isModifier) {
        seats_.of(binding->seat).set(binding->button, event.isDown, static_cast<int>(event.key));
    }
}

void InputRouter::on(const MouseButtonEvent& event) {
    seats_.of(0).set(event.isPrimary ? Button::Pointer : Button::Dash, event.isDown);
}

void InputRouter::on(const MouseMoveEvent& event) {
    seats_.of(0).movePointer(event.position);
}

void InputRouter::on(const FocusLostEvent& /*event*/) {
    if (!menus_.current()) {
        playback_.setPaused(true);
    }
}

void InputRouter::on(const CloseEvent& /*event*/) {
    menus_.quit();
}

void InputRouter::dispatch() {
    menus_.typeSeed(seats_.of(0).takeTyped());
    for (int player = 0; player < std::ssize(seats_.all()); ++player) {
        for (const Button button : seats_.all()[player].takePresses()) {
            press(player, button);
        }
    }
}

void InputRouter::press(int player, Button button) {
    const std::optional<Menu> open = menus_.current();
    const bool isPaused = playback_.isPaused();
    const sim::Offer* offer = isPaused ? nullptr : session_.simulation().offerOf(menus_.decider());
    // The mouse and Enter, and before the run the directions, serve whoever decides.
    const bool mayDecide = offer == nullptr || player == menus_.decider() ||
                           button == Button::Pointer || button == Button::Confirm ||
                           (isDirection(button) && !session_.frame().hasBegun);
    if (button == Button::Shapes) {
        overlays_.shapes = !overlays_.shapes;
    } else if (session_.run().isInThePast()) {
        if (button == Button::Pause) {
            isPaused ? playback_.setPaused(false) : playback_.freeze();
        }
    } else if (menus_.isPrompting()) {
        button == Button::Pause ? menus_.cancelPrompt() : menus_.press(*open, button);
    } else if (menus_.isEnteringSeed() && button == Button::Pause) {
        menus_.cancelSeed();
    } else if (open && offer != nullptr && sim::listsTheBag(offer->kind) && mayDecide &&
               (button == Button::Pause || button == Button::Inventory)) {
        // The last entry closes such a screen.
        menus_.activate(*open, open->entryCount() - 1);
    } else if (button == Button::Pause) {
        playback_.setPaused(!isPaused);
    } else if (open && mayDecide) {
        menus_.press(*open, button);
    } else if (!open && !isPaused) {
        pressInPlay(player, button);
    }
}

void InputRouter::pressInPlay(int player, Button button) {
    if (button == Button::Dash) {
        seats_.bufferDash(player);
    } else if (button == Button::Attack || button == Button::Pointer) {
        seats_.bufferAttack(player);
    } else if (button == Button::Inventory) {
        // Refused in a mode without one.
        [[maybe_unused]] const Status opened = session_.apply(sim::OpenInventory{player});
    } else if ((button == Button::Interact || button == Button::Confirm) &&
               session_.apply(sim::Interact{player})) {
        menus_.restartSpeech();
    }
}

} // namespace playbench::player
