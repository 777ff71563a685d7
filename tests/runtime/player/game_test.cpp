#include "runtime/base/ticks.h"
#include "runtime/player/game/game.h"
#include "runtime/player/sdl/gamepads.h"
#include "runtime/player/sdl/picture.h"
#include "tests/support/suite.h"

#include <SDL.h>

namespace playbench::tests {
namespace {

using player::Button;
using player::Game;

Game newGame(const std::string& character) {
    return Game(must(sim::Simulation::start(contentOf(survivors()), {.characters = {character}})));
}

void tap(Game& game, Button button) {
    game.controls().set(button, true);
    game.controls().set(button, false);
    game.advance(secondsPerTick);
}

std::string characterOf(const Game& game) {
    const sim::Frame& frame = game.simulation().frame();
    return frame.players[0].character ? frame.content->idOf(frame.players[0].character) : "";
}

class GameTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCardIsChosenByArrowsByNumberOrByPointer() {
        Game byArrows = newGame("");
        tap(byArrows, Button::Right);
        tap(byArrows, Button::Confirm);
        QCOMPARE(characterOf(byArrows), "berserker");

        Game byNumber = newGame("");
        tap(byNumber, Button::ThirdCard);
        QCOMPARE(characterOf(byNumber), "warden");

        Game byPointer = newGame("");
        player::Picture picture(500, 400);
        byPointer.draw(picture.canvas());
        byPointer.controls().movePointer(byPointer.menus().pixelOfEntry(3));
        tap(byPointer, Button::Pointer);
        QCOMPARE(characterOf(byPointer), "arcanist");
    }

    void aDashDoesNotAnswerAScreenThatHasJustOpened() {
        Game game = newGame("");
        tap(game, Button::Dash);
        QVERIFY(game.menu());
    }

    void pauseStopsTimeAndOffersARestart() {
        Game game = newGame("sentinel");
        tap(game, Button::Pause);
        game.advance(0.1);
        QCOMPARE(game.simulation().tick(), 0);
        tap(game, Button::Right);
        tap(game, Button::Confirm);
        QCOMPARE(game.takeRequest(), player::Intent::Retry);
        tap(game, Button::Pause);
        QCOMPARE(game.simulation().tick(), 1);
    }

    void aGamepadChoosesMovesDashesAndPauses() {
        player::Gamepads gamepads;
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        SDL_Joystick* pad = SDL_JoystickOpen(device);
        Game game = newGame("");
        const auto frames = [&](int count) {
            for (int frame = 0; frame < count; ++frame) {
                gamepads.poll(game.seats());
                game.advance(secondsPerTick);
            }
        };
        const auto push = [&](SDL_GameControllerButton button) {
            for (const std::uint8_t state : {1, 0}) {
                SDL_JoystickSetVirtualButton(pad, button, state);
                frames(1);
            }
        };
        frames(30);
        push(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        push(SDL_CONTROLLER_BUTTON_A);
        QCOMPARE(characterOf(game), "berserker");
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MAX);
        frames(60);
        PLAYBENCH_NEAR(game.simulation().frame().bodies.y[0], 3240, 1);
        push(SDL_CONTROLLER_BUTTON_A);
        QVERIFY(game.simulation().frame().players[0].isDashing);
        push(SDL_CONTROLLER_BUTTON_START);
        QVERIFY(game.playback().isPaused());
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
    }

    void thePlayerIsDrawnInItsRecordsColor() {
        Game game(must(sim::Simulation::start(
            contentOf(with(survivors(), "characters/sentinel/look/color", Json("#00ff00").dump())),
            {.characters = {"sentinel"}})));
        player::Picture picture(1280, 720);
        game.draw(picture.canvas());
        const std::uint32_t pixel = picture.pixels()[360 * 1280 + 634];
        QVERIFY2((pixel >> 8U & 0xFFU) > 240 && (pixel & 0xFFU) < 16,
                 qPrintable(QString::number(pixel, 16)));
    }
};

const Suite<GameTest> gameSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "game_test.moc"
