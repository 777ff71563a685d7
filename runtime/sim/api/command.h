#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/content.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// What goes into a running simulation, from people, bots, replays and the editor alike: an Input
/// for each player and tick, and a Command for all else.
namespace playbench::sim {

/// A direction in 127ths, so that a recording holds exactly what the simulation saw.
struct Stick {
    std::int8_t x = 0;
    std::int8_t y = 0;
    PLAYBENCH_STATE(x, y)

    static Stick of(Vec2 direction) {
        const Vec2 steps = capped(direction, 1) * 127;
        return {static_cast<std::int8_t>(std::round(steps.x)),
                static_cast<std::int8_t>(std::round(steps.y))};
    }

    /// No longer than one.
    Vec2 direction() const {
        return capped({static_cast<float>(x) / 127, static_cast<float>(y) / 127}, 1);
    }

    friend bool operator==(Stick, Stick) = default;
};

struct Input {
    Stick move = {};
    Stick aim = {};
    bool dash = false;
    /// Uses the weapons that are used by hand.
    bool attack = false;
    PLAYBENCH_STATE(move, aim, dash, attack)

    friend bool operator==(const Input&, const Input&) = default;
};

/// Answers the player's open offer.
struct Choose {
    int player = 0;
    int option = 0;
    /// The serial number of the offer that the player saw, so that a choice which comes late or
    /// twice is refused. With 0 it answers whichever is open, as a script or a recording does.
    std::uint32_t offer = 0;
};

/// Speaks to the NPC within the player's reach.
struct Interact {
    int player = 0;
};

struct OpenInventory {
    int player = 0;
};

/// A live edit: the records that changed.
struct EditContent {
    std::vector<content::ResolvedRecord> changes;
};

/// A tester's hand in the run.
struct Cheat {
    enum class Kind : std::uint8_t {
        Act,          ///< `text` is actions of the language, on one line.
        Invulnerable, ///< Unless `number` is 0.
        KillAll,
        GoToWave,
        GoToFloor,
        GoToLevel,
        SetQuest, ///< `text` is its id, and `number` 0 for not started, 1 for active or 2 for
                  ///< complete.
    };
    Kind kind = Kind::Act;
    std::string text = {};
    int number = 0;
    int player = 0;
};

using Command = std::variant<Choose, Interact, OpenInventory, EditContent, Cheat>;

/// A command, and the tick at which the run stood when it was sent.
struct StampedCommand {
    int tick = 0;
    Command command;
};

} // namespace playbench::sim
