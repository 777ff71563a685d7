#pragma once

#include "editor/exchange/maps/building/map_builder.h"

/// Which of a map's objects are walls. The rules are the same for Tiled and LDtk.
namespace playbench::editor {

/// What properties such as `solid`, `collides` or `walkable` say about being a wall.
std::optional<bool> solidityIn(const Json& part);

/// Whether its class or name, which is `word`, or a sensor's property says that it stops nothing.
bool isOpenMarker(const Json& entity, const std::string& word);

/// Decides for the objects of one layer, and lists what it has found.
class ObjectWalls {
public:
    /// Which of the layer's markers are walls, unless they say otherwise.
    enum class Rule : std::uint8_t { None, Shapes, ShapesAndTiles };

    /// `place` names the layer in messages. `said` is what its properties say, and `isCollision`
    /// what its name, class or group does.
    ObjectWalls(std::string place, const std::string& name, std::optional<bool> said,
                bool isCollision);

    /// Among walls, the class "wall" does not mean the one that is to be defended.
    bool isPlainWall(const Json& entity, const std::string& className) const;
    /// Marks the entity Solid if it is a wall, and returns whether it is.
    bool decide(Json& entity, const std::string& className, bool hasSolidTile = false);
    void report(MapBuilder& builder) const;

private:
    std::string place_;
    Rule rule_ = Rule::None;
    bool isDoubtful_ = false;
    std::size_t walls_ = 0;
    /// Markers with an area that say nothing either way, and are no walls.
    std::size_t others_ = 0;
    /// The classes or names of those that would be walls but for them.
    std::set<std::string> openWords_;
};

/// Says so if the entity has become a wall to defend with nothing but its class to go by.
void noteWallToDefend(MapBuilder& builder, const Json& entity, const std::string& className);

} // namespace playbench::editor
