#pragma once

#include <cstdint>

/// Enumerations that the state and the frame share. Saved games store an enumerator by its name,
/// and its place in the list means nothing.

namespace playbench::sim {

enum class Team : std::uint8_t { Players, Enemies, Nobody };

enum class Outcome : std::uint8_t { Playing, Victory, Defeat };

enum class PickupKind : std::uint8_t { Gold, Health, Chest, Xp, Item };

/// In the aftermath the last wave is over, and victory waits for the enemies that are left.
enum class WavePhase : std::uint8_t { Waiting, Announcement, Combat, Clear, Shop, Aftermath };

enum class QuestStage : std::uint8_t { NotStarted, Active, Complete };

} // namespace playbench::sim
