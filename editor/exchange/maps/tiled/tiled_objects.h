#pragma once

#include "editor/exchange/maps/building/map_walls.h"
#include "editor/exchange/maps/tiled/tiled_ids.h"
#include "editor/exchange/maps/tiled/tiled_tilesets.h"

namespace playbench::editor {

/// Turns a map's objects, with what their templates, tiles and classes give them, into entities.
/// Throws BadMap.
class TiledObjects {
public:
    TiledObjects(TiledReading& reading, TiledTilesetReader& tilesetReader,
                 const TiledTilesets& tilesets, const TiledIds& ids)
        : reading_(reading), tilesetReader_(tilesetReader), tilesets_(tilesets), ids_(ids) {}

    /// Each is moved by `shift`.
    Json entitiesOf(Fields& layer, TiledPoint shift, ObjectWalls& walls);

private:
    struct Template {
        Json object;
        Json properties;
        /// Its tile number counts in its own file.
        TiledTilesets tilesets;
        std::size_t bytes = 0;
    };

    const Template& templateAt(const std::string& path);
    Json entityOf(const Json& object, const std::string& place, TiledPoint shift,
                  ObjectWalls& walls);
    void giveRole(Json& entity, const std::string& className, const Json& carried,
                  const ObjectWalls& walls) const;
    Json enumWordsOf(const Json& entity) const;

    TiledReading& reading_;
    TiledTilesetReader& tilesetReader_;
    const TiledTilesets& tilesets_;
    const TiledIds& ids_;
    std::map<std::filesystem::path, Template> templates_;
};

} // namespace playbench::editor
