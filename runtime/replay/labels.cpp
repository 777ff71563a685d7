#include "runtime/replay/labels.h"

namespace playbench::replay {

const char* labelOf(sim::Activity value) {
    using enum sim::Activity;
    switch (value) {
    case Chasing:
        break;
    case Marching:
        return "marching";
    case Holding:
        return "holding";
    case BackingOff:
        return "backing off";
    case Warning:
        return "warning";
    case Charging:
        return "charging";
    case Recovering:
        return "recovering";
    case Asleep:
        return "asleep";
    case Stunned:
        return "stunned";
    }
    return "chasing";
}

const char* labelOf(sim::DirectorPhase value) {
    using enum sim::DirectorPhase;
    switch (value) {
    case BuildUp:
        break;
    case Peak:
        return "peak";
    case Rest:
        return "rest";
    }
    return "build-up";
}

const char* labelOf(sim::PickupKind value) {
    using enum sim::PickupKind;
    switch (value) {
    case Gold:
        break;
    case Health:
        return "Health orb";
    case Chest:
        return "Chest";
    case Xp:
        return "XP orb";
    case Item:
        return "Item";
    }
    return "Gold";
}

const char* labelOf(sim::Team value) {
    using enum sim::Team;
    switch (value) {
    case Players:
        break;
    case Enemies:
        return "enemies";
    case Nobody:
        return "nobody";
    }
    return "players";
}

const char* labelOf(sim::WavePhase value) {
    using enum sim::WavePhase;
    switch (value) {
    case Waiting:
        break;
    case Announcement:
        return "announcement";
    case Combat:
        return "combat";
    case Clear:
        return "clear";
    case Shop:
        return "shop";
    case Aftermath:
        return "aftermath";
    }
    return "waiting";
}

} // namespace playbench::replay
