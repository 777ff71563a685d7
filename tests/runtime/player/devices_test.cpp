#include "runtime/player/game/game.h"
#include "runtime/player/sdl/events.h"
#include "runtime/player/sdl/gamepads.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <SDL.h>

namespace playbench::tests {
namespace {

using player::Key;

/// SDL's virtual gamepads, before some seats.
class PadTable {
public:
    explicit PadTable(std::size_t seats) : seats_(seats) {}
    PadTable(const PadTable&) = delete;
    PadTable& operator=(const PadTable&) = delete;
    ~PadTable() {
        while (!pads_.empty()) {
            unplug(pads_.begin()->first);
        }
    }

    void plug(char pad, const char* model) {
        SDL_VirtualJoystickDesc description{};
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        description.naxes = SDL_CONTROLLER_AXIS_MAX;
        description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        description.name = model;
        pads_[pad] = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
        gamepads_.poll(seats_);
    }

    void unplug(char pad) {
        const SDL_JoystickID instance = SDL_JoystickInstanceID(pads_.at(pad));
        SDL_JoystickClose(pads_.extract(pad).mapped());
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (SDL_JoystickGetDeviceInstanceID(device) == instance) {
                SDL_JoystickDetachVirtual(device);
            }
        }
        gamepads_.poll(seats_);
    }

    /// For each seat the pad whose press arrives there, or '-'.
    std::string seating() {
        std::string found(seats_.size(), '-');
        for (const auto& [name, pad] : pads_) {
            for (const std::uint8_t state : {1, 0}) {
                SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, state);
                gamepads_.poll(seats_);
            }
            for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
                found[seat] = seats_[seat].takePresses().empty() ? found[seat] : name;
            }
        }
        return found;
    }

private:
    player::Gamepads gamepads_;
    std::vector<player::Controls> seats_;
    std::map<char, SDL_Joystick*> pads_;
};

class DevicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unpluggingAPadMovesNobodyAndItComesBackToItsSeat() {
        PadTable table(4);
        table.plug('a', "First");
        table.plug('b', "Second");
        table.plug('c', "Third");
        QCOMPARE(table.seating(), "-cba");
        table.unplug('b');
        table.unplug('a');
        QCOMPARE(table.seating(), "-c--");
        table.plug('b', "Second");
        QCOMPARE(table.seating(), "-cb-");
        table.plug('d', "A spare");
        QCOMPARE(table.seating(), "-cbd");
    }

    void ofLikePadsTheOneThatLeftLastIsTakenToBeBack() {
        PadTable table(3);
        for (const char pad : {'a', 'b', 'c'}) {
            table.plug(pad, "Alike");
        }
        table.unplug('a');
        table.unplug('b');
        table.plug('b', "Alike");
        QCOMPARE(table.seating(), "cb-");
    }

    void shiftWithADigitTakesThatCard() {
        player::Game game(must(sim::Simulation::start(contentOf(survivors()), {})));
        for (int frame = 0; frame < 10; ++frame) {
            game.advance(0.1);
        }
        for (const int scancode : {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_3}) {
            game.handle(player::KeyEvent{*player::keyOfSdlScancode(scancode, false), true});
            game.advance(0);
        }
        const sim::Frame& frame = game.simulation().frame();
        QCOMPARE(frame.content->idOf(frame.players[0].character),
                 frame.content->idOf(frame.content->poolOf(frame.rules().characters).at(2)));
    }

    void hintsNameTheKeysOfThePlayersLayout() {
        player::KeyLabels azerty;
        for (const char* pair : {"Wz", "Aq", ",;", ".:"}) {
            azerty.set(Key{pair[0]}, pair[1]);
        }
        azerty.set(Key{'S'}, U'ы');
        QCOMPARE(azerty.hint("Move: W A S D or a gamepad's A. Walk."),
                 "Move: Z Q S D or a gamepad's A. Walk.");
        QCOMPARE(azerty.hint("arrows, . to attack, comma to dash"),
                 "arrows, : to attack, ; to dash");
        QCOMPARE(player::KeyLabels().hint("E: Talk, comma to dash"), "E: Talk, comma to dash");
    }
};

const Suite<DevicesTest> devicesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "devices_test.moc"
