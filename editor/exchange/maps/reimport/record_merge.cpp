#include "editor/exchange/maps/reimport/record_merge.h"

#include "editor/exchange/maps/reimport/level_framing.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <set>

namespace playbench::editor {

namespace {

std::string subjectOf(const char* noun, const Json& entry) {
    const std::string name = textOf(entry, entry.contains("name") ? "name" : "id");
    std::string subject = std::string("The ") + noun + (name.empty() ? "" : " " + inQuotes(name));
    if (entry.contains("x") || entry.contains("y")) {
        subject +=
            " at " + formatNumber(numberOf(entry, "x")) + ", " + formatNumber(numberOf(entry, "y"));
    }
    return subject;
}

/// Cells of one layer, for a message.
struct CellTally {
    std::size_t count = 0;
    Cell first;

    void add(Cell cell) { first = count++ == 0 ? cell : first; }
    std::string text() const {
        return countOf(count, "cell") + (count == 1 ? " (at x " : " (from x ") +
               std::to_string(first.x) + ", y " + std::to_string(first.y) + ")";
    }
};

class ImportedLevelMerge {
public:
    ImportedLevelMerge(LevelVersions levels, const schema::Catalog& catalog, FieldMerge& merge)
        : levels_(std::move(levels)), merge_(merge), levelNode_(catalog.find("levels")),
          layerNode_(&layerSchema(catalog)) {
        entityNode_ = schema::childOf(*layerNode_, {{"kind", "entities"}}, "entities")->items;
        for (std::size_t version = 0; version < levels_.size(); ++version) {
            sizes_[version] = levels_[version].size;
            numbers_.merge(takeTiledNumbers(levels_[version].value));
        }
    }

    Json run() {
        const Vec2 cellSize = ours().cellSize;
        std::vector<std::string> tilesets = numberTilesetsAlike(levels_);
        matchLayers();
        frameAlike(levels_, layers_, merge_);
        mergeEntities();
        Json level = merge_.merge(
            {&levels_[inBase].value, &ours().value, &levels_[inTheirs].value}, levelNode_, "It",
            {"width", "height", "tile_size", "tile_height", "origin", "tilesets", "layers"});
        Json layers = mergeLayers();
        if (!layers.empty() || ours().value.contains("layers")) {
            level["layers"] = std::move(layers);
        }
        writeFrame(level, cellSize);
        writeTilesets(level, std::move(tilesets));
        return level;
    }

private:
    const LevelVersion& ours() const { return levels_[inOurs]; }
    std::size_t winner() const { return merge_.prefersFile() ? inTheirs : inOurs; }

    MapEntry entryOf(const Json& value, std::size_t layer) const {
        const auto number = numbers_.find(&value);
        return {&value, layer, number != numbers_.end() ? number->second : 0};
    }

    const Json* layerIn(std::size_t version, const EntryMatch& match) const {
        const auto at = match[version];
        return at ? &levels_[version].layers()[*at] : nullptr;
    }

    const content::TileRows& cellsIn(std::size_t version, const EntryMatch& match) const {
        static const content::TileRows none;
        const auto at = match[version];
        return at ? levels_[version].cells[*at] : none;
    }

    /// For each version, the numbers of the matches in its own order.
    static EntryOrders ordersOf(const std::vector<EntryMatch>& matches) {
        EntryOrders orders;
        for (std::size_t match = 0; match < matches.size(); ++match) {
            for (std::size_t version = 0; version < orders.size(); ++version) {
                if (const auto at = matches[match][version]) {
                    orders[version].resize(std::max(orders[version].size(), *at + 1));
                    orders[version][*at] = match;
                }
            }
        }
        return orders;
    }

    void matchLayers() {
        std::array<std::vector<MapEntry>, 3> entries;
        for (std::size_t version = 0; version < levels_.size(); ++version) {
            for (const Json& layer : levels_[version].layers()) {
                entries[version].push_back(entryOf(layer, 0));
            }
        }
        layers_ = matchMapEntries(entries, MapEntries::Layers);
        layerOrders_ = ordersOf(layers_);
    }

    /// Whether an entry stays that only `side` has now.
    bool survives(std::size_t side, const Json* base, const Json& entry, bool isChanged,
                  const std::string& subject) {
        if (base == nullptr) {
            return true;
        }
        if (merge_.isBlind()) {
            const bool stays = isChanged || !isImportedId(textOf(entry, "id"));
            if (!stays) {
                merge_.replaced.push_back(subject + " is no longer in the file");
            }
            return stays;
        }
        return isChanged &&
               merge_.settle(subject + (side == inOurs
                                            ? " was changed in Playbench, and deleted in the file."
                                            : " was deleted in Playbench, and changed in the "
                                              "file.")) == (side == inTheirs);
    }

    /// Entities are matched across layers, since either side may move one to another.
    void mergeEntities() {
        for (std::size_t version = 0; version < levels_.size(); ++version) {
            for (const std::size_t layer : layerOrders_[version]) {
                const Json* list = findChild(*layerIn(version, layers_[layer]), "entities");
                for (std::size_t index = 0; list != nullptr && index < list->size(); ++index) {
                    entities_[version].push_back(entryOf((*list)[index], layer));
                }
            }
        }
        const auto matches = matchMapEntries(entities_, MapEntries::Entities);
        const EntryOrders orders = ordersOf(matches);
        std::vector<EntryOrders> ordersInLayers(layers_.size());
        for (std::size_t version = 0; version < orders.size(); ++version) {
            for (std::size_t at = 0; at < orders[version].size(); ++at) {
                ordersInLayers[entities_[version][at].layer][version].push_back(
                    orders[version][at]);
            }
        }
        std::vector<std::optional<std::pair<std::size_t, Json>>> merged(matches.size());
        std::ranges::transform(matches, merged.begin(),
                               [&](const EntryMatch& match) { return mergeEntity(match); });
        placed_.assign(layers_.size(), Json::array());
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
            for (const std::size_t match :
                 mergeOrders(ordersInLayers[layer], merge_.prefersFile())) {
                if (auto& entity = merged[match]; entity && entity->first == layer) {
                    placed_[layer].push_back(std::move(entity->second));
                }
            }
        }
    }

    /// Its layer and its value; empty if it is gone.
    std::optional<std::pair<std::size_t, Json>> mergeEntity(const EntryMatch& match) {
        std::array<MapEntry, 3> all;
        for (std::size_t version = 0; version < all.size(); ++version) {
            const auto at = match[version];
            all[version] = at ? entities_[version][*at] : MapEntry{nullptr, SIZE_MAX};
        }
        const auto& [base, ours, theirs] = all;
        const std::size_t side = ours.value != nullptr ? inOurs : inTheirs;
        if (all[side].value == nullptr) {
            return std::nullopt;
        }
        const std::string subject = subjectOf("entity", *all[side].value);
        if (ours.value == nullptr || theirs.value == nullptr) {
            const bool isChanged =
                base.value != nullptr &&
                (base.layer != all[side].layer ||
                 FieldMerge::differ(*base.value, *all[side].value, entityNode_, {"id"}));
            return survives(side, base.value, *all[side].value, isChanged, subject)
                       ? std::optional(std::pair(all[side].layer, *all[side].value))
                       : std::nullopt;
        }
        std::size_t layer = ours.layer == base.layer ? theirs.layer : ours.layer;
        if (layer != theirs.layer && theirs.layer != base.layer &&
            merge_.settle(subject +
                          " was moved to one layer in Playbench, and another in the file.")) {
            layer = theirs.layer;
        }
        if (layers_[layer][inBase] && !layers_[layer][winner()] && !merge_.isBlind()) {
            merge_.settle(subject + " was moved to a layer that the other side deleted.");
            layer = all[winner()].layer;
        }
        return std::pair(
            layer, merge_.merge({base.value, ours.value, theirs.value}, entityNode_, subject));
    }

    Json mergeLayers() {
        if (ordersConflict(layerOrders_)) {
            merge_.settle("Its layers were reordered in Playbench and in the file.");
        }
        Json layers = Json::array();
        for (const std::size_t index : mergeOrders(layerOrders_, merge_.prefersFile())) {
            if (auto layer = mergeLayer(index)) {
                layers.push_back(std::move(*layer));
            }
        }
        return layers;
    }

    std::optional<Json> mergeLayer(std::size_t index) {
        const EntryMatch& match = layers_[index];
        const Versions all = {layerIn(inBase, match), layerIn(inOurs, match),
                              layerIn(inTheirs, match)};
        const std::size_t side = all.ours != nullptr ? inOurs : inTheirs;
        const Json& own = *all.all()[side];
        const std::string subject = subjectOf("layer", own);
        content::TileRows cells = cellsIn(side, match);
        Json layer;
        if (all.ours != nullptr && all.theirs != nullptr) {
            layer = merge_.merge(all, layerNode_, subject, {"rows", "entities"});
            mergeCells(match, subject, cells);
        } else if (survives(side, all.base, own, all.base != nullptr && isChanged(side, index),
                            subject)) {
            layer = own;
        } else {
            return std::nullopt;
        }
        if (own.contains("rows")) {
            layer["rows"] = rowsOfLayer(own, cells, ours().size, sizes_[side] != ours().size);
        }
        if (own.contains("entities") || !placed_[index].empty()) {
            layer["entities"] = std::move(placed_[index]);
        }
        noteTilesets(layer, cells);
        // The two sides may use one id for layers of different kinds.
        while (layer.contains("id") && !layerIds_.insert(textOf(layer, "id")).second) {
            layer["id"] = textOf(layer, "id") + "_2";
        }
        return layer;
    }

    bool isChanged(std::size_t side, std::size_t index) const {
        const EntryMatch& match = layers_[index];
        return !placed_[index].empty() ||
               cellsIn(inBase, match).rows != cellsIn(side, match).rows ||
               FieldMerge::differ(*layerIn(inBase, match), *layerIn(side, match), layerNode_,
                                  {"id", "locked", "rows", "entities"});
    }

    /// `cells` are ours at first.
    void mergeCells(const EntryMatch& match, const std::string& subject, content::TileRows& cells) {
        const content::TileRows& base = cellsIn(inBase, match);
        const content::TileRows& theirs = cellsIn(inTheirs, match);
        CellTally disputed;
        CellTally replaced;
        CellTally spared;
        for (int y = 0; y < std::ssize(cells.rows); ++y) {
            for (int x = 0; x < std::ssize(cells.rows[y]); ++x) {
                Tile& tile = cells.rows[y][x];
                const Tile fresh = theirs.at({x, y});
                if (tile == fresh || fresh == base.at({x, y})) {
                    continue;
                }
                bool takesFile = true;
                if (merge_.isBlind() && tile) {
                    takesFile = fresh || merge_.prefersFile();
                    (takesFile ? replaced : spared).add({x, y});
                } else if (tile != base.at({x, y})) {
                    takesFile = merge_.prefersFile();
                    disputed.add({x, y});
                }
                tile = takesFile ? fresh : tile;
            }
        }
        if (disputed.count != 0) {
            merge_.settle(subject + " has " + disputed.text() +
                          " painted one way in Playbench, and another in the file.");
        }
        if (replaced.count != 0) {
            merge_.replaced.push_back(subject + " had other tiles in " + replaced.text());
        }
        if (spared.count != 0) {
            merge_.spared.push_back(subject + " has tiles in " + spared.text());
        }
    }

    void noteTilesets(const Json& layer, const content::TileRows& cells) {
        const auto note = [&](const content::TileRow& row) {
            for (const Tile tile : row) {
                usedSets_ = std::max(usedSets_, tile ? tile.set() + 1 : 0);
            }
        };
        if (textOf(layer, "kind") == "tiles") {
            std::ranges::for_each(cells.rows, note);
        } else if (const Json* entities = findChild(layer, "entities")) {
            for (const Json& entity : *entities) {
                const auto row =
                    content::parseRow(textOf(entity, "tile"), content::Notation::Tiles);
                note(row ? *row : content::TileRow());
            }
        }
    }

    void writeFrame(Json& level, Vec2 formerCellSize) const {
        const Json& own = ours().value;
        const auto write = [&](const char* key, int value, int former) {
            if (own.contains(key) || value != former) {
                level[key] = value;
            }
        };
        const Cell side = {static_cast<int>(ours().cellSize.x),
                           static_cast<int>(ours().cellSize.y)};
        write("width", ours().size.x, sizes_[inOurs].x);
        write("height", ours().size.y, sizes_[inOurs].y);
        write("tile_size", side.x, static_cast<int>(formerCellSize.x));
        if (side.y != side.x ||
            (own.contains("tile_height") && formerCellSize == ours().cellSize)) {
            level["tile_height"] = side.y;
        }
        const bool isFiles =
            levels_[inTheirs].value.contains("origin") || levels_[inBase].value.contains("origin");
        if (const Json* origin = findChild(isFiles ? levels_[inTheirs].value : own, "origin")) {
            level["origin"] = *origin;
        }
    }

    /// One that was taken off the list in Playbench comes back only if a tile needs it.
    void writeTilesets(Json& level, std::vector<std::string> ids) const {
        const std::vector<std::string> former = levels_[inBase].tilesets();
        const std::size_t needed = std::max<std::size_t>(ours().tilesets().size(), usedSets_);
        while (ids.size() > needed && std::ranges::count(former, ids.back()) != 0) {
            ids.pop_back();
        }
        if (!ids.empty() || ours().value.contains("tilesets")) {
            level["tilesets"] = ids;
        }
    }

    LevelVersions levels_;
    FieldMerge& merge_;
    const schema::Node* levelNode_;
    const schema::Node* layerNode_;
    const schema::Node* entityNode_ = nullptr;
    /// As each version had it.
    std::array<Cell, 3> sizes_;
    std::map<const Json*, int> numbers_;
    std::vector<EntryMatch> layers_;
    EntryOrders layerOrders_;
    std::array<std::vector<MapEntry>, 3> entities_;
    /// The merged entities of each match of layers.
    std::vector<Json> placed_;
    std::set<std::string> layerIds_;
    /// One more than the highest number of a tileset that is in use.
    int usedSets_ = 0;
};

} // namespace

Json mergeImportedLevel(std::array<LevelVersion, 3> levels, const schema::Catalog& catalog,
                        FieldMerge& merge) {
    return ImportedLevelMerge(std::move(levels), catalog, merge).run();
}

} // namespace playbench::editor
