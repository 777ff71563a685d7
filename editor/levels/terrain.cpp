#include "editor/levels/terrain.h"

#include "runtime/base/hash.h"

#include <bit>
#include <sstream>

namespace playbench::editor {

namespace {

constexpr std::array<std::string_view, 8> directions = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
constexpr unsigned sides = 0b01010101U;

/// A corner matters only between two sides that join.
unsigned telling(unsigned joins) {
    const auto bits = static_cast<std::uint8_t>(joins & sides);
    return bits | (joins & std::rotl(bits, 1) & std::rotr(bits, 1));
}

std::vector<int> bestTiles(const content::TilesetDef& tileset, const std::string& terrain,
                           unsigned neighbours) {
    constexpr int costOfASide = 5;
    std::vector<int> best;
    int least = std::numeric_limits<int>::max();
    for (const content::TileDef& tile : tileset.tiles) {
        if (tile.terrain != terrain) {
            continue;
        }
        const unsigned wrong = telling(parseJoins(tile.joins)) ^ telling(neighbours);
        const int cost = std::popcount(wrong & sides) * costOfASide + std::popcount(wrong & ~sides);
        if (cost < least) {
            least = cost;
            best.clear();
        }
        if (cost == least) {
            best.push_back(tile.index);
        }
    }
    return best;
}

class Fitter {
public:
    Fitter(TileDraft& draft, const TilesetFinder& find) : draft_(draft) {
        for (const std::string& id : draft.tilesets()) {
            const auto tileset = find(id);
            const int set = setCount_++;
            for (const std::string& name :
                 tileset ? terrainsOf(*tileset) : std::vector<std::string>()) {
                for (const content::TileDef& tile : tileset->tiles) {
                    if (tile.terrain == name) {
                        terrainByTile_[Tile::of(set, tile.index)] =
                            static_cast<int>(terrains_.size());
                    }
                }
                terrains_.push_back({tileset, name});
            }
        }
    }

    bool hasTerrains() const { return !terrains_.empty(); }

    void fit(Cell cell) {
        const int own = terrainAt(cell);
        if (own < 0) {
            return;
        }
        unsigned neighbours = 0;
        for (unsigned way = 0; way < compass.size(); ++way) {
            // A terrain runs on past the level's edge.
            const Cell other = cell + compass[way];
            neighbours |=
                !draft_.level().bounds().holds(other) || terrainAt(other) == own ? 1U << way : 0;
        }
        Terrain& terrain = terrains_[own];
        std::vector<int>& best = terrain.bestByNeighbours[neighbours];
        if (best.empty()) {
            best = bestTiles(*terrain.tileset, terrain.name, neighbours);
        }
        const std::uint64_t luck =
            mixBits(static_cast<std::uint64_t>(cell.y) << 16U | static_cast<unsigned>(cell.x));
        draft_.set(cell, Tile::of(draft_.at(cell).set(), best[luck % best.size()]));
    }

private:
    struct Terrain {
        std::shared_ptr<const content::TilesetDef> tileset;
        std::string name;
        std::map<unsigned, std::vector<int>> bestByNeighbours = {};
    };

    int terrainAt(Cell cell) const {
        const auto found = terrainByTile_.find({draft_.at(cell).bits & ~Tile::allFlips});
        return found != terrainByTile_.end() ? found->second : -1;
    }

    TileDraft& draft_;
    int setCount_ = 0;
    std::vector<Terrain> terrains_;
    std::map<Tile, int> terrainByTile_;
};

} // namespace

unsigned parseJoins(const std::string& text) {
    unsigned joins = 0;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        joins |=
            1U << static_cast<unsigned>(std::ranges::find(directions, word) - directions.begin());
    }
    return joins & 0xFFU;
}

std::string joinsText(unsigned joins) {
    std::string text;
    for (unsigned way = 0; way < directions.size(); ++way) {
        if ((joins >> way & 1U) != 0) {
            text.append(text.empty() ? "" : " ").append(directions[way]);
        }
    }
    return text;
}

std::vector<std::string> terrainsOf(const content::TilesetDef& tileset) {
    std::vector<std::string> names;
    for (const content::TileDef& tile : tileset.tiles) {
        if (!tile.terrain.empty() && std::ranges::count(names, tile.terrain) == 0) {
            names.push_back(tile.terrain);
        }
    }
    return names;
}

int tileFor(const content::TilesetDef& tileset, const std::string& terrain, unsigned neighbours) {
    const std::vector<int> best = bestTiles(tileset, terrain, neighbours);
    return best.empty() ? 0 : best.front();
}

void fitTerrains(TileDraft& draft, const std::vector<Cell>& cells, const TilesetFinder& find) {
    Fitter fitter(draft, find);
    if (!fitter.hasTerrains()) {
        return;
    }
    sim::Solids done(draft.level().size.x, draft.level().size.y);
    for (const Cell cell : cells) {
        for (const Cell near : CellBox{cell - Cell{1, 1}, cell + Cell{2, 2}}.cells()) {
            if (!done.isSolid(near)) {
                done.set(near, true);
                fitter.fit(near);
            }
        }
    }
}

} // namespace playbench::editor
