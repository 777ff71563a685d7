#include "editor/story/building/places.h"

#include "runtime/sim/api/map/floor.h"

namespace playbench::editor::story {

namespace {

constexpr std::size_t workOfThing = 200;

bool hasGate(const content::LevelDef& level) {
    bool found = false;
    forEachPlaced(level, [&](const content::EntityDef& entity, const std::string& /*pointer*/) {
        found = found || std::holds_alternative<content::GateDef>(entity.role);
    });
    return found;
}

} // namespace

Places::Places(const content::Content& all, const content::ModeDef& mode) : all_(all) {
    for (std::size_t floor = 0; floor < mode.floors.size(); ++floor) {
        floors.push_back(static_cast<int>(list.size()));
        list.emplace_back();
    }
    start = mode.level ? placeOf(*mode.level, zonesOf(*mode.level).zoneOfArrival("")) : 0;
    list.resize(std::max<std::size_t>(list.size(), 1));
    addRooms(mode);
    // The list grows as exits are followed.
    for (std::size_t next = 0; next != found_.size() && isWhole(); ++next) {
        addLevel(found_[next]);
    }
    zones_.clear();
}

bool Places::isWhole() const {
    constexpr std::size_t mostWork = 200'000'000;
    return work < mostWork;
}

const Zones& Places::zonesOf(Level level) {
    const auto [entry, isNew] = zones_.try_emplace(level.slot, all_, level);
    if (isNew) {
        found_.push_back(level);
        work += entry->second.work();
    }
    return entry->second;
}

int Places::placeOf(Level level, int zone) {
    const auto [entry, isNew] = byZone_.try_emplace({level.slot, zone}, list.size());
    if (isNew) {
        ofLevel[level.slot].push_back(entry->second);
        list.push_back({level});
    }
    return entry->second;
}

/// A start room comes once on each of its floors. Any other may come any number of times.
void Places::addRooms(const content::ModeDef& mode) {
    std::map<int, std::vector<sim::Room>> byGenerator;
    std::map<int, std::vector<int>> uncertain;
    for (std::size_t floor = 0; floor < floors.size() && isWhole(); ++floor) {
        const auto generator = mode.floors[floor].generator;
        if (!byGenerator.contains(generator.slot)) {
            byGenerator[generator.slot] = sim::roomsFor(all_, all_[generator]);
        }
        for (const sim::Room& room : byGenerator[generator.slot]) {
            const content::LevelDef& level = all_[room.level];
            if (room.isStart && (level.width + 2 > all_[generator].width ||
                                 level.height + 2 > all_[generator].height)) {
                continue;
            }
            work += workOfThing;
            ofRoom[room.level.slot].push_back(floors[floor]);
            if (room.isStart) {
                Thing pattern;
                (hasGate(level) ? pattern.possiblePlaces : pattern.places) = {floors[floor]};
                addRoom(room.level, pattern);
            } else {
                uncertain[room.level.slot].push_back(floors[floor]);
            }
        }
    }
    for (const auto& [slot, places] : uncertain) {
        Thing pattern;
        pattern.possiblePlaces = places;
        pattern.mayRecur = true;
        addRoom({slot}, pattern);
    }
}

void Places::addRoom(Level room, const Thing& pattern) {
    forEachPlaced(all_[room], [&](const content::EntityDef& entity, const std::string& pointer) {
        work += 1 + pattern.possiblePlaces.size();
        if (isOfStory(entity) && isWhole()) {
            Thing thing = pattern;
            thing.entity = &entity;
            thing.level = room;
            thing.location = {keyOf(all_, room), pointer};
            thing.isInRoom = true;
            addThing(std::move(thing));
        }
    });
}

void Places::addThing(Thing thing) {
    if (const auto* exit = std::get_if<content::ExitDef>(&thing.entity->role);
        exit != nullptr && exit->level && isWhole()) {
        const auto [entry, isNew] = arrivals_.try_emplace({exit->level->slot, exit->spawn});
        if (isNew) {
            entry->second = placeOf(*exit->level, zonesOf(*exit->level).zoneOfArrival(exit->spawn));
        }
        thing.leadsTo = entry->second;
    }
    work += workOfThing + 8 * thing.possiblePlaces.size();
    things.push_back(std::move(thing));
}

void Places::addLevel(Level level) {
    const Zones& zones = zonesOf(level);
    std::map<int, std::set<int>> byRegion;
    for (const auto& [from, to] : zones.borders()) {
        const int here = placeOf(level, from);
        borders.emplace_back(here, placeOf(level, to));
        byRegion[zones.regionOf(from)].insert(here);
    }
    std::map<int, int> thingOfEntity;
    int index = -1;
    forEachPlaced(all_[level], [&](const content::EntityDef& entity, const std::string& pointer) {
        const sim::PlacedEntity& placed = zones.entities()[++index];
        if (!isOfStory(entity) || !isWhole()) {
            return;
        }
        Thing thing{&entity, level, {keyOf(all_, level), pointer}, placed.key};
        thing.isPlace = zones.cuts(index);
        for (const int zone : zones.zonesOf(placed)) {
            thing.places.push_back(placeOf(level, zone));
            // An enemy may be shot, or may come, across the edge of an area.
            if (const std::set<int>& near = byRegion[zones.regionOf(zone)];
                placed.as<content::EnemyRoleDef>() != nullptr) {
                thing.possiblePlaces.assign(near.begin(), near.end());
            }
        }
        thingOfEntity[index] = static_cast<int>(things.size());
        addThing(std::move(thing));
    });
    for (auto entry = byZone_.lower_bound({level.slot, 0});
         entry != byZone_.end() && entry->first.first == level.slot; ++entry) {
        for (const int area : zones.areasOver(entry->first.second)) {
            list[entry->second].areas.push_back(thingOfEntity[area]);
        }
    }
}

} // namespace playbench::editor::story
