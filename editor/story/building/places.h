#pragma once

#include "editor/story/building/zones.h"
#include "editor/story/model/links.h"

namespace playbench::editor::story {

/// Where a player can be in a mode: the zones of the levels that its exits lead to, and its floors.
class Places {
public:
    using Level = content::Ref<content::LevelDef>;

    struct Place {
        /// Empty for a floor.
        Level level = {};
        /// The positions in `things` of the trigger areas that cover it.
        std::vector<int> areas = {};
    };

    struct Thing {
        const content::EntityDef* entity = nullptr;
        Level level;
        Location location;
        /// What a run knows it by once it is used up; 0 in a room.
        std::uint64_t key = 0;
        /// The places that it can be touched from, and those that it may be.
        std::vector<int> places = {};
        std::vector<int> possiblePlaces = {};
        /// For an exit, where it arrives.
        int leadsTo = -1;
        bool isInRoom = false;
        /// In a room that floors may have any number of times.
        bool mayRecur = false;
        /// For a trigger area: it is entered and left by going from place to place.
        bool isPlace = false;
    };

    Places(const content::Content& all, const content::ModeDef& mode);

    /// False if the levels are too large to be searched.
    bool isWhole() const;

    std::vector<Place> list;
    std::vector<Thing> things;
    int start = 0;
    /// The place of each floor.
    std::vector<int> floors;
    /// Pairs of places between which one can walk, both ways round.
    std::vector<std::pair<int, int>> borders;
    /// By the slot of a level: its places, and the floors that may have it as a room.
    std::map<int, std::vector<int>> ofLevel;
    std::map<int, std::vector<int>> ofRoom;
    /// How many cells and entities were looked at.
    std::size_t work = 0;

private:
    const Zones& zonesOf(Level level);
    int placeOf(Level level, int zone);
    void addRooms(const content::ModeDef& mode);
    void addRoom(Level room, const Thing& pattern);
    void addLevel(Level level);
    void addThing(Thing thing);

    const content::Content& all_;
    std::map<int, Zones> zones_;
    std::vector<Level> found_;
    std::map<std::pair<int, int>, int> byZone_;
    std::map<std::pair<int, std::string>, int> arrivals_;
};

} // namespace playbench::editor::story
