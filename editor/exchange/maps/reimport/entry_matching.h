#pragma once

#include "editor/merge/record/versions.h"

#include <nlohmann/json.hpp>

/// Which layers or entities of a level's three versions are the same one.
namespace playbench::editor {

struct MapEntry {
    const Json* value = nullptr;
    /// For an entity, the match that its layer belongs to.
    std::size_t layer = 0;
    /// Tiled's number for one that was extracted without an id, or 0.
    int number = 0;
};

/// Takes each tiledNumberField out of a level, and returns them by the entries that had them.
std::map<const Json*, int> takeTiledNumbers(Json& level);
Json withoutTiledNumbers(Json level);

/// An entry's position in each version that has it.
using EntryMatch = std::array<std::optional<std::size_t>, 3>;

enum class MapEntries : std::uint8_t { Layers, Entities };

/// By their ids, and else by what they hold. Each entry is in exactly one match.
std::vector<EntryMatch> matchMapEntries(const std::array<std::vector<MapEntry>, 3>& versions,
                                        MapEntries kind);

/// The numbers of matches, as each version orders them.
using EntryOrders = std::array<std::vector<std::size_t>, 3>;

/// Whether each side has changed the order of what it shares with the base, in its own way.
bool ordersConflict(const EntryOrders& orders);

/// All that either side has. What only one has stays after what it followed there.
std::vector<std::size_t> mergeOrders(const EntryOrders& orders, bool prefersTheirs);

} // namespace playbench::editor
