#include "editor/merge/record/level_shift.h"

#include "editor/project/compare/alignment.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace playbench::editor {
namespace {

/// How many landmarks are where a shift would put them, and how many are not.
struct Fit {
    Cell shift;
    int found = 0;
    int missed = 0;

    /// For each landmark, whether it was found. Empty for one that the shift would cut off.
    std::vector<std::optional<bool>> results = {};

    int score() const { return found - missed; }

    void add(std::optional<bool> isFound) {
        results.push_back(isFound);
        found += isFound == true ? 1 : 0;
        missed += isFound == false ? 1 : 0;
    }

    /// Whether most of what this misses has moved as `other` says, as when a row is put in halfway.
    bool isCompletedBy(const Fit& other) const {
        int explained = 0;
        for (std::size_t index = 0; index < results.size(); ++index) {
            explained += results[index] == false && other.results[index] == true ? 1 : 0;
        }
        return explained > 1 && 2 * explained > missed;
    }
};

/// Enough to tell shifts apart, and few enough to try hundreds of them.
template <class Landmark>
void thinOut(std::vector<Landmark>& all) {
    constexpr std::size_t most = 2000;
    for (std::size_t index = 0; all.size() > most && index < most; ++index) {
        all[index] = all[index * all.size() / most];
    }
    all.resize(std::min(all.size(), most));
}

/// The entities of both versions, placed in small fractions of a cell.
class EntityLandmarks {
public:
    EntityLandmarks(const LevelVersion& before, const LevelVersion& after) {
        for (const Json* entity : after.entities()) {
            present_[identityOf(*entity)].insert(spotOf(*entity, after));
        }
        for (const Json* entity : before.entities()) {
            if (const auto same = present_.find(identityOf(*entity)); same != present_.end()) {
                landmarks_.push_back({spotOf(*entity, before), &same->second});
            }
        }
        thinOut(landmarks_);
    }

    void count(Fit& fit) const {
        for (const auto& [spot, spots] : landmarks_) {
            const Cell expected = spot + Cell{fit.shift.x * steps, fit.shift.y * steps};
            fit.add(spots->contains(expected));
        }
    }

    void vote(std::map<Cell, int>& votes) const {
        for (const auto& [spot, spots] : landmarks_) {
            if (const Cell way = *spots->begin() - spot; way.x % steps == 0 && way.y % steps == 0) {
                ++votes[{way.x / steps, way.y / steps}];
            }
        }
    }

private:
    static constexpr int steps = 16;

    struct Landmark {
        Cell spot;
        const std::set<Cell>* spots = nullptr;
    };

    static std::string identityOf(const Json& entity) {
        const Json* role = findChild(entity, "role");
        const std::string id = textOf(entity, "id");
        return !id.empty() ? id : textOf(entity, "name") + (role != nullptr ? role->dump() : "");
    }

    static Cell spotOf(const Json& entity, const LevelVersion& level) {
        const auto along = [&](std::string_view axis, float cellSide) {
            constexpr double farthest = 1e6;
            // Off the halves, which whole pixels would often hit.
            constexpr double rounding = 0.437;
            return static_cast<int>(std::floor(
                std::clamp(numberOf(entity, axis) / cellSide, -farthest, farthest) * steps +
                rounding));
        };
        return {along("x", level.cellSize.x), along("y", level.cellSize.y)};
    }

    std::map<std::string, std::set<Cell>> present_;
    std::vector<Landmark> landmarks_;
};

/// The tiles and walls of the earlier version that differ from a neighbour.
class CellLandmarks {
public:
    CellLandmarks(const LevelVersion& before, const LevelVersion& after) : bounds_{{}, after.size} {
        const Origins origins = matchEntries(before.layers(), after.layers()).origins;
        for (std::size_t layer = 0; layer < origins.size(); ++layer) {
            if (origins[layer]) {
                addLayer(before.cells[*origins[layer]], after.cells[layer]);
            }
        }
        thinOut(landmarks_);
    }

    /// A landmark that the shift would cut off tells nothing.
    void count(Fit& fit) const {
        for (const auto& [cell, tile, present] : landmarks_) {
            fit.add(bounds_.holds(cell + fit.shift)
                        ? std::optional(present->at(cell + fit.shift) == tile)
                        : std::nullopt);
        }
    }

    /// The first cell with each tile suggests a shift, and so does the last.
    void vote(std::map<Cell, int>& votes) const {
        for (const auto& [before, after] : layers_) {
            const auto present = endsOfTiles(*after);
            for (const auto& [tile, ends] : endsOfTiles(*before)) {
                if (const auto same = present.find(tile); same != present.end()) {
                    ++votes[same->second.first - ends.first];
                    ++votes[same->second.second - ends.second];
                }
            }
        }
    }

private:
    struct Landmark {
        Cell cell;
        Tile tile;
        const content::TileRows* present = nullptr;
    };

    template <class Visit>
    static void forEachEdge(const content::TileRows& cells, Visit visit) {
        for (int y = 0; y < std::ssize(cells.rows); ++y) {
            for (int x = 0; x < std::ssize(cells.rows[y]); ++x) {
                if (const Tile tile = cells.rows[y][x];
                    tile && (cells.at({x - 1, y}) != tile || cells.at({x + 1, y}) != tile ||
                             cells.at({x, y - 1}) != tile || cells.at({x, y + 1}) != tile)) {
                    visit(Cell{x, y}, tile);
                }
            }
        }
    }

    static std::map<Tile, std::pair<Cell, Cell>> endsOfTiles(const content::TileRows& cells) {
        std::map<Tile, std::pair<Cell, Cell>> ends;
        forEachEdge(cells, [&](Cell cell, Tile tile) {
            ends.try_emplace(tile, cell, cell).first->second.second = cell;
        });
        return ends;
    }

    void addLayer(const content::TileRows& before, const content::TileRows& after) {
        layers_.emplace_back(&before, &after);
        forEachEdge(before,
                    [&](Cell cell, Tile tile) { landmarks_.push_back({cell, tile, &after}); });
    }

    CellBox bounds_;
    std::vector<std::pair<const content::TileRows*, const content::TileRows*>> layers_;
    std::vector<Landmark> landmarks_;
};

/// What resizing once can shift by: nothing, half of the growth or all of it.
std::set<int> anchorShifts(int growth) {
    return {0, growth / 2, growth - growth / 2, growth};
}

std::set<Cell> shiftsToTry(Cell growth, const std::map<Cell, int>& votes) {
    constexpr int widestSearch = 16;
    constexpr std::size_t mostVoted = 6;
    const auto along = [](int grown) {
        std::set<int> shifts = anchorShifts(grown);
        for (int step = 1; std::abs(grown) <= widestSearch && step < std::abs(grown); ++step) {
            shifts.insert(grown < 0 ? -step : step);
        }
        return shifts;
    };
    std::set<Cell> shifts;
    for (const int x : along(growth.x)) {
        for (const int y : along(growth.y)) {
            shifts.insert({x, y});
        }
    }
    std::vector<std::pair<Cell, int>> voted(votes.begin(), votes.end());
    std::ranges::stable_sort(voted, std::greater(), &std::pair<Cell, int>::second);
    voted.resize(std::min(voted.size(), mostVoted));
    for (const auto& [shift, count] : voted) {
        shifts.insert(shift);
    }
    return shifts;
}

/// `fits` are sorted, the best first.
std::optional<Cell> certainShift(const std::vector<Fit>& fits, Cell growth) {
    constexpr int fewestLandmarks = 3;
    const Fit& best = fits.front();
    if (growth == Cell()) {
        // It may have grown on one side and shrunk on the other, or only some things were dragged.
        const Fit& still = *std::ranges::find(fits, Cell(), &Fit::shift);
        const bool looksMoved =
            best.found >= still.found + fewestLandmarks && 2 * best.missed < still.missed;
        return looksMoved ? std::nullopt : std::optional(Cell());
    }
    const bool isAnchor = anchorShifts(growth.x).contains(best.shift.x) &&
                          anchorShifts(growth.y).contains(best.shift.y);
    return best.found >= (isAnchor ? 1 : fewestLandmarks) &&
                   best.score() - fits[1].score() > 2 * best.missed &&
                   std::ranges::none_of(fits,
                                        [&](const Fit& other) { return best.isCompletedBy(other); })
               ? std::optional(best.shift)
               : std::nullopt;
}

} // namespace

std::optional<Cell> findShift(const LevelVersion& before, const LevelVersion& after) {
    if (before.layers() == after.layers()) {
        return Cell();
    }
    const EntityLandmarks entities(before, after);
    const CellLandmarks cells(before, after);
    std::map<Cell, int> votes;
    entities.vote(votes);
    cells.vote(votes);
    std::vector<Fit> fits;
    for (const Cell shift : shiftsToTry(after.size - before.size, votes)) {
        Fit& fit = fits.emplace_back(Fit{shift});
        entities.count(fit);
        cells.count(fit);
    }
    std::ranges::stable_sort(fits, std::greater(), &Fit::score);
    return certainShift(fits, after.size - before.size);
}

bool entitiesKeptTheirCells(const LevelVersion& before, const LevelVersion& after, Cell shift) {
    Fit fit = {shift};
    EntityLandmarks(before, after).count(fit);
    return fit.missed == 0 || fit.found > fit.missed;
}

} // namespace playbench::editor
