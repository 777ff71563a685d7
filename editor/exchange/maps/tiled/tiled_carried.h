#pragma once

#include "editor/exchange/maps/map_fields.h"

#include <functional>

/// What Tiled cannot say about a level travels with an extracted map, as JSON in one property of
/// each part that needs it. A part is the map, a layer, an object, a tileset or a tile.

namespace playbench::editor {

constexpr std::string_view ownPropertyPrefix = "playbench_";
constexpr auto idProperty = "playbench_id";
constexpr auto wallsProperty = "playbench_walls";
constexpr auto paintedProperty = "playbench_painted";
constexpr auto imageProperty = "playbench_image";
constexpr auto baselineProperty = "playbench_baseline";
constexpr auto dataProperty = "playbench_data";

/// The value of one of a part's properties; null if it has none.
Json propertyOfPart(const Json& part, std::string_view name);
void addPropertyToPart(Json& part, const char* name, const char* type, Json value);

/// A group of values; empty if the part carries none. Throws BadMap.
Json carriedBy(const Json& part);
void carry(Json& part, const char* key, Json value);

/// Notes each field in which `original` differs from `read`, which is what the part gives when it
/// is imported untouched.
void carryDifferences(Json& part, const Json& original, const Json& read);
/// Puts those fields back, except for the ones that have been changed in Tiled.
void restoreDifferences(const Json& carried, Json& read);

/// An older Tiled drops the fields that it does not know. These make a copy of them, and put it
/// back if the map has been saved by such a Tiled. The latter gives nothing if there is no need.
void carryNewerFields(Json& map);
std::optional<Json> withNewerFields(const Json& map);

enum class TiledPart : std::uint8_t { Map, Group, Layer, Object, Tileset, Tile };

/// Each part before those inside it. What has not the shape of a part is passed over.
void forEachTiledPart(Json& map, const std::function<void(Json&, TiledPart)>& visit);

} // namespace playbench::editor
