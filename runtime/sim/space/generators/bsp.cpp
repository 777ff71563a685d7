#include "runtime/sim/api/simulation.h"
#include "runtime/sim/space/generators/carving.h"

#include <cstdlib>

namespace playbench::sim {

namespace {

struct Part {
    Cell corner;
    Cell size;

    bool holds(Cell cell) const {
        const Cell own = cell - corner;
        return own.x >= 0 && own.y >= 0 && own.x < size.x && own.y < size.y;
    }
    std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y - corner.y) * size.x + cell.x - corner.x;
    }
};

/// Where a corridor can end: in a plain room, or outside a hand-made room's door.
struct Anchor {
    Cell cell;
    std::optional<Cell> door = {};
};

using Anchors = std::vector<Anchor>;

/// A room keeps a cell's distance from the edges of its part, so corridors can always pass it.
class Splitter {
public:
    Splitter(Floor& floor, const content::BspDef& def, const std::vector<Room>& rooms,
             RandomStream& random)
        : floor_(floor), def_(def), rooms_(rooms), random_(random),
          handMade_(floor.solids.width, floor.solids.height) {}

    /// Makes the part's rooms and joins them.
    Anchors fill(Part part) {
        if (std::max(part.size.x, part.size.y) < 2 * def_.smallestPart) {
            return furnish(part);
        }
        int Cell::* const axis = part.size.x >= part.size.y ? &Cell::x : &Cell::y;
        Part first = part;
        Part second = part;
        first.size.*axis = between(def_.smallestPart, part.size.*axis - def_.smallestPart);
        second.corner.*axis += first.size.*axis;
        second.size.*axis -= first.size.*axis;
        Anchors anchors = fill(first);
        const Anchors others = fill(second);
        Cell middle = part.corner + Cell{part.size.x / 2, part.size.y / 2};
        middle.*axis = second.corner.*axis;
        const Anchor& from = nearestOf(anchors, nearestOf(others, middle).cell);
        join(part, from, nearestOf(others, from.cell));
        anchors.insert(anchors.end(), others.begin(), others.end());
        return anchors;
    }

    Cell start() const { return *start_; }

private:
    int between(int lowest, int highest) { return lowest + random_.below(highest - lowest + 1); }

    static const Anchor& nearestOf(const Anchors& anchors, Cell cell) {
        return *std::ranges::min_element(anchors, {}, [&](const Anchor& one) {
            return std::abs(one.cell.x - cell.x) + std::abs(one.cell.y - cell.y);
        });
    }

    Part placeIn(Part part, Cell size) {
        const int x = between(1, part.size.x - size.x - 1);
        const int y = between(1, part.size.y - size.y - 1);
        return {part.corner + Cell{x, y}, size};
    }

    Anchors furnish(Part part) {
        const Cell most = part.size - Cell{2, 2};
        const auto weightOf = [&](const Room& room) {
            return room.solids.width <= most.x && room.solids.height <= most.y ? room.weight : 0;
        };
        // The first room stays plain, so that players do not start among a room's enemies.
        if (const int picked =
                start_ && random_.chance(def_.roomChance) ? random_.weighted(rooms_, weightOf) : -1;
            picked >= 0) {
            return copyIn(rooms_[picked], part);
        }
        const int width = between(std::min(def_.smallestRoom, most.x), most.x);
        const int height = between(std::min(def_.smallestRoom, most.y), most.y);
        const Part room = placeIn(part, {width, height});
        for (int index = 0; index < width * height; ++index) {
            floor_.solids.set(room.corner + Cell{index % width, index / width}, false);
        }
        const Cell centre = room.corner + Cell{width / 2, height / 2};
        start_ = start_.value_or(centre);
        return {{centre}};
    }

    Anchors copyIn(const Room& room, Part part) {
        const auto [corner, size] = placeIn(part, {room.solids.width, room.solids.height});
        floor_.rooms.push_back({room.level, corner});
        for (int index = 0; index < size.x * size.y; ++index) {
            const Cell own = {index % size.x, index / size.x};
            floor_.solids.set(corner + own, room.solids.isSolid(own));
            handMade_.set(corner + own, true);
        }
        Anchors anchors;
        for (const Cell door : room.doors) {
            const std::array<Cell, 4> outside = {
                {{-1, door.y}, {size.x, door.y}, {door.x, -1}, {door.x, size.y}}};
            const Cell nearest = std::ranges::min(
                outside, {}, [&](Cell one) { return std::abs(one.x - door.x + one.y - door.y); });
            anchors.push_back({corner + nearest, corner + door});
        }
        return anchors;
    }

    /// Digs a shortest way that goes round hand-made rooms and turns as late as it can.
    void join(Part part, const Anchor& from, const Anchor& to) {
        std::vector<int> distance(static_cast<std::size_t>(part.size.x) * part.size.y);
        const auto distanceOf = [&](Cell cell) {
            return part.holds(cell) ? distance[part.indexOf(cell)] : 0;
        };
        std::vector<Cell> reached = {to.cell};
        distance[part.indexOf(to.cell)] = 1;
        for (std::size_t next = 0; distanceOf(from.cell) == 0; ++next) {
            for (const Cell way : fourWays) {
                if (const Cell cell = reached[next] + way;
                    part.holds(cell) && !handMade_.isSolid(cell) && distanceOf(cell) == 0) {
                    distance[part.indexOf(cell)] = distanceOf(reached[next]) + 1;
                    reached.push_back(cell);
                }
            }
        }
        int way = random_.below(fourWays.size());
        for (Cell cell = from.cell; cell != to.cell; cell = cell + fourWays[way]) {
            dig(part, cell);
            while (distanceOf(cell + fourWays[way]) != distanceOf(cell) - 1) {
                way = (way + 1) % static_cast<int>(fourWays.size());
            }
        }
        dig(part, to.cell);
        openDoor(from);
        openDoor(to);
    }

    void dig(Part part, Cell cell) {
        for (int index = 0; index < def_.corridorWidth * def_.corridorWidth; ++index) {
            const Cell wider = cell + Cell{index % def_.corridorWidth, index / def_.corridorWidth};
            if (part.holds(wider) && !handMade_.isSolid(wider)) {
                floor_.solids.set(wider, false);
            }
        }
    }

    void openDoor(const Anchor& anchor) {
        const Cell door = anchor.door.value_or(anchor.cell);
        for (Cell cell = anchor.cell; cell != door;) {
            cell =
                cell + Cell{std::clamp(door.x - cell.x, -1, 1), std::clamp(door.y - cell.y, -1, 1)};
            floor_.solids.set(cell, false);
        }
    }

    Floor& floor_;
    const content::BspDef& def_;
    const std::vector<Room>& rooms_;
    RandomStream& random_;
    Solids handMade_;
    std::optional<Cell> start_;
};

} // namespace

Cell carve(Floor& floor, const content::BspDef& def, const std::vector<Room>& rooms,
           RandomStream& random) {
    Splitter splitter(floor, def, rooms, random);
    splitter.fill({{1, 1}, {floor.solids.width - 2, floor.solids.height - 2}});
    return splitter.start();
}

} // namespace playbench::sim
