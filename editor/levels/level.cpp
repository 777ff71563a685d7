#include "editor/levels/level.h"

#include "editor/schema/fields.h"
#include "runtime/base/wording.h"
#include "runtime/content/content.h"
#include "runtime/content/definition_traits.h"
#include "runtime/content/loader.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace playbench::editor {

namespace {

/// Far outside any level, and still exact as a float.
constexpr double farthest = 1e7;

Vec2 vectorOf(const Json& object, std::string_view x, std::string_view y) {
    const auto part = [&](std::string_view key) {
        return static_cast<float>(std::clamp(numberOf(object, key), -farthest, farthest));
    };
    return {part(x), part(y)};
}

/// These share the record's value, so that reading a level copies none of it.
std::vector<JsonPtr> entriesOf(const JsonPtr& list) {
    std::vector<JsonPtr> entries;
    for (std::size_t index = 0; list && list->is_array() && index < list->size(); ++index) {
        entries.emplace_back(list, &(*list)[index]);
    }
    return entries;
}

JsonPtr memberOf(const JsonPtr& object, std::string_view key) {
    const Json* member = object && object->is_object() ? findChild(*object, key) : nullptr;
    return member != nullptr ? JsonPtr(object, member) : nullptr;
}

std::vector<std::string> idsIn(const JsonPtr& list) {
    std::vector<std::string> ids;
    for (const JsonPtr& id : entriesOf(list)) {
        ids.push_back(id->is_string() ? id->get<std::string>() : "");
    }
    return ids;
}

content::TileRow readRow(Layer& layer, int y, const Json& text) {
    auto row = text.is_string()
                   ? content::parseRow(text.get_ref<const std::string&>(), layer.notation())
                   : Error{"A row must be text."};
    if (!row) {
        layer.faults[y] = row.error().message;
    }
    return row ? std::move(*row) : content::TileRow();
}

void readContents(Layer& layer) {
    const auto field = layer.fields.find(layer.hasCells() ? "rows" : "entities");
    const bool isList = field != layer.fields.end() && field->second->is_array();
    if (layer.kind != Layer::Kind::Image && !isList) {
        layer.kind = Layer::Kind::Unknown;
    } else if (layer.hasCells()) {
        layer.rowTexts = entriesOf(field->second);
        for (const JsonPtr& text : layer.rowTexts) {
            layer.tiles.rows.push_back(
                readRow(layer, static_cast<int>(layer.tiles.rows.size()), *text));
        }
    } else if (layer.kind == Layer::Kind::Entities) {
        std::ranges::transform(entriesOf(field->second), std::back_inserter(layer.entities),
                               Entity::of);
    }
}

template <class Entry>
void spliceInto(std::vector<Entry>& entries, int index, const Splice& splice, Entry entry) {
    if (!splice.after) {
        entries.erase(entries.begin() + index);
    } else if (!splice.before) {
        entries.insert(entries.begin() + index, std::move(entry));
    } else {
        entries[index] = std::move(entry);
    }
}

CellBox applyToRow(Layer& layer, int y, const Splice& splice) {
    content::TileRow row = splice.after ? readRow(layer, y, *splice.after) : content::TileRow();
    const int width =
        static_cast<int>(std::max(row.size(), splice.before ? layer.tiles.rows[y].size() : 0));
    CellBox changed = {{width, y}, {0, y + 1}};
    for (int x = 0; x < width; ++x) {
        if (layer.tiles.at({x, y}) != (x < std::ssize(row) ? row[x] : Tile())) {
            changed.first.x = std::min(changed.first.x, x);
            changed.end.x = x + 1;
        }
    }
    spliceInto(layer.tiles.rows, y, splice, std::move(row));
    spliceInto(layer.rowTexts, y, splice, splice.after);
    return changed;
}

} // namespace

CellBox CellBox::spanning(Cell one, Cell other) {
    return {{std::min(one.x, other.x), std::min(one.y, other.y)},
            {std::max(one.x, other.x) + 1, std::max(one.y, other.y) + 1}};
}

CellBox CellBox::within(CellBox bounds) const {
    return {{std::max(first.x, bounds.first.x), std::max(first.y, bounds.first.y)},
            {std::min(end.x, bounds.end.x), std::min(end.y, bounds.end.y)}};
}

std::vector<Cell> CellBox::cells() const {
    std::vector<Cell> all;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            all.push_back({x, y});
        }
    }
    return all;
}

Entity Entity::of(JsonPtr value) {
    const Json& json = *value;
    Entity entity{std::move(value),
                  {vectorOf(json, "x", "y"), vectorOf(json, "width", "height"),
                   vectorOf(json, "rotation", "").x},
                  "",
                  {}};
    entity.area.outline = content::choiceNamed<content::Outline>(textOf(json, "outline"))
                              .value_or(content::Outline::Rectangle);
    for (const JsonPtr& point : entriesOf(memberOf(entity.value, "points"))) {
        entity.area.points.push_back(vectorOf(*point, "x", "y"));
    }
    entity.kind = entity.role("kind") != nullptr ? entity.roleText("kind") : "marker";
    if (const auto row = content::parseRow(textOf(json, "tile"), content::Notation::Tiles);
        row && !row->empty()) {
        entity.tile = row->front();
    }
    const Json* isVisible = findChild(json, "visible");
    const Json* isSolid = findChild(json, "solid");
    entity.opacity = isVisible != nullptr && *isVisible == false
                         ? 0
                         : std::clamp(numberOf(json, "opacity", 1), 0.0, 1.0);
    entity.isSolid = isSolid != nullptr && *isSolid == true;
    return entity;
}

const Json* Entity::role(std::string_view key) const {
    const Json* role = findChild(*value, "role");
    return role != nullptr ? findChild(*role, key) : nullptr;
}

std::string Entity::roleText(std::string_view key) const {
    const Json* text = role(key);
    return text != nullptr && text->is_string() ? text->get<std::string>() : "";
}

std::shared_ptr<const content::TilesetDef> tilesetOf(const Json* resolved) {
    if (resolved == nullptr) {
        return nullptr;
    }
    // A tileset names no other record.
    const content::Content nothing;
    content::Loader loader(nothing);
    const auto def = content::recordTypes()[content::TilesetDef::typeIndex].load(loader, *resolved);
    return loader.failure() ? nullptr : std::static_pointer_cast<const content::TilesetDef>(def);
}

Level::Level(std::shared_ptr<const schema::Catalog> catalog, const Resolved& record)
    : key(record.chain.front()->key), catalog_(std::move(catalog)),
      isEditable_(record.chain.front()->isEditable()) {
    const Json& json = *record.value;
    const auto side = [&](std::string_view field, double otherwise) {
        return static_cast<int>(
            std::clamp<double>(numberOf(json, field, otherwise), 1, limits::levelSide));
    };
    size = {side("width", 1), side("height", 1)};
    cellSize = {static_cast<float>(side("tile_size", 1)),
                static_cast<float>(side("tile_height", side("tile_size", 1)))};
    floorColor = parseColor(textOf(json, "floor_color"));
    lineColor = parseColor(textOf(json, "line_color"));
    renderOrder = content::choiceNamed<content::RenderOrder>(textOf(json, "render_order"))
                      .value_or(content::RenderOrder::RightDown);
    tilesets = idsIn(memberOf(record.value, "tilesets"));
    ownTilesets_ = memberOf(record.chain.front()->value, "tilesets");
    inheritedTilesets_ = ownTilesets_ ? std::vector<std::string>() : tilesets;

    const auto owner = std::ranges::find_if(record.chain, [](const RecordPtr& one) {
        return memberOf(one->value, "layers") != nullptr;
    });
    const JsonPtr list =
        owner != record.chain.end() ? memberOf((*owner)->value, "layers") : nullptr;
    inheritedLayers_ = owner != record.chain.begin() ? list : nullptr;
    for (const JsonPtr& value : entriesOf(list)) {
        Layer& layer = layers.emplace_back();
        for (const auto& member : value->items()) {
            layer.fields[member.key()] = JsonPtr(value, &member.value());
        }
        readSettings(layer);
        readContents(layer);
    }
}

void Level::readSettings(Layer& layer) const {
    constexpr std::array<std::string_view, 4> kinds = {"tiles", "collision", "entities", "image"};
    Json settings = Json::object();
    for (const auto& [name, value] : layer.fields) {
        if (!value->is_structured()) {
            settings[name] = *value;
        }
    }
    schema::fillDefaults(layerSchema(*catalog_), settings);
    layer.kind = static_cast<Layer::Kind>(std::ranges::find(kinds, textOf(settings, "kind")) -
                                          kinds.begin());
    layer.name = textOf(settings, "name");
    layer.isVisible = settings["visible"] != false;
    layer.isLocked = settings["locked"] == true;
    layer.isSolid = settings["solid"] == true;
    layer.isTopDown = settings["draw_order"] == "top_down";
    layer.opacity = std::clamp(numberOf(settings, "opacity", 1), 0.0, 1.0);
    layer.color =
        parseColor(textOf(settings, layer.kind == Layer::Kind::Collision ? "color" : "tint"));
    layer.offset = vectorOf(settings, "offset_x", "offset_y");
    layer.image = textOf(settings, "image");
}

Cell Level::cellAt(Vec2 spot) const {
    const auto along = [](float position, float side) {
        return static_cast<int>(
            std::clamp<double>(std::floor(position / side), -farthest, farthest));
    };
    return {along(spot.x, cellSize.x), along(spot.y, cellSize.y)};
}

Vec2 Level::cornerOf(Cell cell) const {
    return {static_cast<float>(cell.x) * cellSize.x, static_cast<float>(cell.y) * cellSize.y};
}

sim::Solids Level::solids(const Tilesets& found) const {
    std::vector<const content::TilesetDef*> defs(found.size());
    std::ranges::transform(found, defs.begin(), [](const auto& def) { return def.get(); });
    sim::Solids all(size.x, size.y);
    for (const Layer& layer : layers) {
        if (layer.kind == Layer::Kind::Collision) {
            all.addWalls(layer.tiles);
        } else if (layer.kind == Layer::Kind::Tiles) {
            all.addTiles(layer.tiles, defs,
                         {layer.offset.x / cellSize.x, layer.offset.y / cellSize.y}, layer.isSolid);
        }
        for (const Entity& entity : layer.entities) {
            if (entity.isSolid) {
                all.addArea(entity.area, cellSize);
            }
        }
    }
    return all;
}

CellBox Level::apply(const Splice& splice) {
    const std::vector<std::string> steps = pointerSteps(splice.pointer);
    if (splice.pointer == "/tilesets") {
        ownTilesets_ = splice.after;
        tilesets = splice.after ? idsIn(splice.after) : inheritedTilesets_;
        return bounds();
    }
    if (splice.pointer == "/layers") {
        inheritedLayers_ = splice.before;
        return {};
    }
    Layer& layer = layers.at(*stepIndex(steps.at(1)));
    if (steps.size() == 3) {
        layer.fields.erase(steps[2]);
        if (splice.after) {
            layer.fields[steps[2]] = splice.after;
        }
        const Layer::Kind kind = layer.kind;
        readSettings(layer);
        layer.kind = kind;
        return bounds();
    }
    const auto index = static_cast<int>(*stepIndex(steps.at(3)));
    if (layer.hasCells()) {
        return applyToRow(layer, index, splice);
    }
    spliceInto(layer.entities, index, splice, splice.after ? Entity::of(splice.after) : Entity());
    return {};
}

SpliceSet Level::owning(const std::string& label) const {
    SpliceSet edit{label + " in " + key.id, key};
    if (inheritedLayers_) {
        edit.splices.push_back({"/layers", nullptr, inheritedLayers_});
    }
    return edit;
}

Result<SpliceSet> Level::beginEdit(int layer, const std::string& label) const {
    if (layer < 0 || layer >= std::ssize(layers)) {
        return Error{"Add a layer first."};
    }
    const Layer& own = layers[layer];
    if (!isEditable_ || own.kind == Layer::Kind::Unknown || !own.faults.empty()) {
        return Error{"This layer has errors that drawing would overwrite. See Problems."};
    }
    if (own.isLocked) {
        return Error{"The layer " + inQuotes(own.name) + " is locked."};
    }
    return owning(label);
}

SpliceSet Level::toggled(int layer, const std::string& flag, bool value) const {
    const Layer& own = layers.at(layer);
    if (!isEditable_ || own.kind == Layer::Kind::Unknown) {
        return {"", key};
    }
    const schema::Node& branch = *schema::findProperty(layerSchema(*catalog_).variants,
                                                       own.fields.at("kind")->get<std::string>());
    const bool isDefault = *schema::findProperty(branch.properties, flag)->fallback == value;
    SpliceSet edit = owning("change a layer");
    edit.splices.push_back({childPointer(layerPointer(layer), flag),
                            own.fields.contains(flag) ? own.fields.at(flag) : nullptr,
                            isDefault ? nullptr : sharedJson(value)});
    return edit;
}

void Level::listTilesets(const std::vector<std::string>& ids, SpliceSet& edit) const {
    if (ids != tilesets) {
        edit.splices.push_back({"/tilesets", ownTilesets_, sharedJson(ids)});
    }
}

int positionOrAdded(std::vector<std::string>& ids, const std::string& id) {
    const auto position = static_cast<int>(std::ranges::find(ids, id) - ids.begin());
    if (position == std::ssize(ids)) {
        ids.push_back(id);
    }
    return position;
}

std::string layerPointer(int layer) {
    return "/layers/" + std::to_string(layer);
}

std::string entityPointer(int layer, int entity) {
    return layerPointer(layer) + "/entities/" + std::to_string(entity);
}

const schema::Node& layerSchema(const schema::Catalog& catalog) {
    return *schema::findProperty(catalog.find("levels")->properties, "layers")->items;
}

const schema::Node& roleSchema(const schema::Catalog& catalog) {
    const schema::Node& layer = *schema::findProperty(layerSchema(catalog).variants, "entities");
    return *schema::findProperty(
        schema::findProperty(layer.properties, "entities")->items->properties, "role");
}

Status checkLevelSize(std::int64_t width, std::int64_t height, std::int64_t layers) {
    const std::string size = std::to_string(width) + " x " + std::to_string(height) + " tiles";
    if (width < 1 || height < 1 || std::max(width, height) > limits::levelSide) {
        return Error{size + " is outside the limit of 1 to 4,096 tiles a side."};
    }
    if (width * height * layers > limits::levelTiles) {
        return Error{size + " in " + countOf(layers, "layer") +
                     " is past the limit of 8 million tiles in all layers."};
    }
    return Done{};
}

double numberOf(const Json& object, std::string_view key, double otherwise) {
    const Json* number = object.is_object() ? findChild(object, key) : nullptr;
    return number != nullptr && number->is_number() ? number->get<double>() : otherwise;
}

content::Color parseColor(const std::string& text) {
    unsigned bits = 0;
    std::from_chars(text.data() + (text.starts_with('#') ? 1 : 0), text.data() + text.size(), bits,
                    16);
    return {static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
            static_cast<std::uint8_t>(bits)};
}

std::string colorText(content::Color color) {
    return QString::asprintf("#%02x%02x%02x", color.red, color.green, color.blue).toStdString();
}

} // namespace playbench::editor
