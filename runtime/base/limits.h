#pragma once

#include <cstddef>
#include <cstdint>

/// Every stated limit. docs/formats.md lists them for users.
namespace playbench::limits {

constexpr std::size_t mebibyte = std::size_t{1024} * 1024;

constexpr std::size_t fileBytes = 64 * mebibyte;
constexpr std::uint64_t unpackedBundleBytes = std::uint64_t{2048} * mebibyte;
constexpr int nesting = 64;
constexpr std::size_t scriptCharacters = 4096;
constexpr std::size_t records = 200'000;
/// Leaves room for ".json" and a temporary suffix in a 255-byte file name.
constexpr std::size_t idCharacters = 200;
constexpr int imageSide = 4096;
constexpr int levelSide = 4096;
/// Width by height by the layers of tiles and walls.
constexpr std::int64_t levelTiles = 8'000'000;
constexpr int synthSeconds = 120;

constexpr int players = 4;
/// In a table. An endless run goes on past it.
constexpr int waves = 10'000;
constexpr int livingEnemies = 100'000;
constexpr int scriptSpawnsPerTick = 1000;
constexpr int triggerChain = 64;
constexpr int triggersPerTick = 200'000;
constexpr int actionsPerTick = 500'000;
/// Scripts may use half of the hits and of the search, so that weapons go on working beside a
/// runaway chain.
constexpr int hitsPerTick = 400'000;
constexpr std::int64_t searchedPerTick = 100'000'000;
constexpr std::size_t snapshots = 200'000;
/// The weapons, items and the like in all snapshots of actors together.
constexpr std::size_t snapshotGrants = 4'000'000;
constexpr std::size_t projectiles = 20'000;
constexpr std::size_t hazards = 2000;
constexpr std::size_t pickups = 5000;
constexpr int playerLevel = 10'000;

} // namespace playbench::limits
