#pragma once

#include "editor/exchange/maps/tiled/tiled_parts.h"

namespace playbench::editor {

/// Turns a map's objects, with their templates, into entities. Throws BadMap.
class TiledObjects {
public:
    TiledObjects(MapBuilder& builder, const TiledTilesets& tilesets)
        : builder_(builder), tilesets_(tilesets) {}

    /// Each is moved by `shiftX` and `shiftY`.
    Json entitiesOf(Fields& layer, double shiftX, double shiftY);

private:
    struct Template {
        Json object;
        /// Its tile number counts in its own file.
        TiledTilesets tilesets;
    };

    const Template& templateAt(const std::string& path);
    Json entityOf(Fields source, const TiledTilesets& tilesets, double shiftX, double shiftY);

    MapBuilder& builder_;
    const TiledTilesets& tilesets_;
    std::map<std::string, Template> templates_;
};

/// The id that a layer or an object came with or, if that is taken, a free one like it.
std::string idFor(Fields& source, Json& target, std::set<std::string>& taken);

} // namespace playbench::editor
