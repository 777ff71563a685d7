#pragma once

#include "editor/project/resolve.h"
#include "editor/project/text/splice.h"
#include "runtime/sim/api/map/area.h"
#include "runtime/sim/api/map/walls.h"

/// A level's record as tools, checks and views need it. Unlike the runtime's, it reads broken ones.

namespace playbench::editor {

using content::Cell;
using content::Tile;

/// The cells from `first` up to, and without, `end`.
struct CellBox {
    Cell first;
    Cell end;

    /// With both cells in it.
    static CellBox spanning(Cell one, Cell other);
    Cell size() const { return end - first; }
    bool isEmpty() const { return end.x <= first.x || end.y <= first.y; }
    bool holds(Cell cell) const {
        return cell.x >= first.x && cell.y >= first.y && cell.x < end.x && cell.y < end.y;
    }
    CellBox within(CellBox bounds) const;
    std::vector<Cell> cells() const;
};

struct Entity {
    /// As the file has it.
    JsonPtr value;
    sim::Area area;
    /// Of its role.
    std::string kind;
    Tile tile;
    /// Of its tile. 0 if that is hidden.
    double opacity = 1;
    bool isSolid = false;

    static Entity of(JsonPtr value);
    /// A field of its role; null if the file has none.
    const Json* role(std::string_view key) const;
    std::string roleText(std::string_view key) const;
};

struct Layer {
    enum class Kind : std::uint8_t { Tiles, Collision, Entities, Image, Unknown };

    Kind kind = Kind::Unknown;
    std::string name;
    bool isVisible = true;
    bool isLocked = false;
    /// Whether each of its tiles is a wall.
    bool isSolid = false;
    /// Whether its entities are drawn by how low they stand.
    bool isTopDown = false;
    double opacity = 1;
    /// A tint, or the colour of the walls.
    content::Color color;
    Vec2 offset;
    std::string image;
    content::TileRows tiles;
    std::vector<Entity> entities;

    /// As the file has them. `rows` and `entities` are not kept up to date among the fields.
    std::map<std::string, JsonPtr> fields;
    std::vector<JsonPtr> rowTexts;
    /// Why a row does not parse, by its number.
    std::map<int, std::string> faults;

    bool hasCells() const { return kind == Kind::Tiles || kind == Kind::Collision; }
    content::Notation notation() const {
        return kind == Kind::Tiles ? content::Notation::Tiles : content::Notation::Walls;
    }
};

/// Null where one is missing or has errors.
using Tilesets = std::vector<std::shared_ptr<const content::TilesetDef>>;

std::shared_ptr<const content::TilesetDef> tilesetOf(const Json* resolved);

class Level {
public:
    Level() = default;
    /// The record must parse.
    Level(std::shared_ptr<const schema::Catalog> catalog, const Resolved& record);

    Vec2 pixelSize() const { return cornerOf(size); }
    CellBox bounds() const { return {{}, size}; }
    /// Also outside the level.
    Cell cellAt(Vec2 spot) const;
    Vec2 cornerOf(Cell cell) const;
    /// `found` are its tilesets.
    sim::Solids solids(const Tilesets& found) const;

    /// Follows a splice that a tool made. Returns the cells that may look different.
    CellBox apply(const Splice& splice);
    /// What an edit of a layer starts from, or why it cannot be edited. If the layers are
    /// inherited, it makes them the record's own.
    Result<SpliceSet> beginEdit(int layer, const std::string& label) const;
    SpliceSet toggled(int layer, const std::string& flag, bool value) const;
    /// Adds to `edit` what makes the level's tilesets these.
    void listTilesets(const std::vector<std::string>& ids, SpliceSet& edit) const;

    RecordKey key;
    Cell size = {1, 1};
    Vec2 cellSize = {1, 1};
    content::Color floorColor;
    content::Color lineColor;
    content::RenderOrder renderOrder = content::RenderOrder::RightDown;
    std::vector<std::string> tilesets;
    std::vector<Layer> layers;

private:
    SpliceSet owning(const std::string& label) const;
    void readSettings(Layer& layer) const;

    std::shared_ptr<const schema::Catalog> catalog_;
    bool isEditable_ = false;
    JsonPtr inheritedLayers_;
    JsonPtr ownTilesets_;
    std::vector<std::string> inheritedTilesets_;
};

/// Where a list has the id, which is added at its end if need be.
int positionOrAdded(std::vector<std::string>& ids, const std::string& id);

std::string layerPointer(int layer);
std::string entityPointer(int layer, int entity);

/// The schemas of a layer and of an entity's role, which are variants.
const schema::Node& layerSchema(const schema::Catalog& catalog);
const schema::Node& roleSchema(const schema::Catalog& catalog);

/// Refuses a level of this size, with that many layers of tiles and walls, if it is past a limit.
Status checkLevelSize(std::int64_t width, std::int64_t height, std::int64_t layers);

/// A number in an object; `otherwise` if there is none.
double numberOf(const Json& object, std::string_view key, double otherwise = 0);
/// Black for what is no colour.
content::Color parseColor(const std::string& text);
std::string colorText(content::Color color);

} // namespace playbench::editor
