#include "editor/story/building/world.h"
#include "editor/story/model/graph.h"

#include <ranges>

namespace playbench::editor::story {

std::string World::nameOfArea(const Thing& thing) {
    return thing.entity->name.empty() ? "an area" : thing.entity->name;
}

void World::findFreeWays() {
    for (const auto& [from, to] : places_.borders) {
        ways_.push_back({from, to});
    }
    for (const Thing& thing : places_.things) {
        for (const int from : thing.leadsTo >= 0 ? thing.places : std::vector<int>()) {
            ways_.push_back(
                {from, thing.leadsTo,
                 builder_.test(std::get<content::ExitDef>(thing.entity->role).condition), true});
        }
    }
    Graph graph(places_.list.size());
    for (const Way& way : ways_) {
        if (way.condition.isAlways()) {
            graph[way.from].push_back(way.to);
        }
    }
    districts_ = componentsOf(graph);
    for (const Way& way : ways_) {
        if (way.condition.isAlways()) {
            freeWays_.emplace(districts_[way.from], districts_[way.to]);
        }
        if (way.isExit && way.condition.isAlways() && districts_[way.from] == districts_[way.to]) {
            returns_.emplace(districts_[way.to], places_.list[way.to].level.slot);
        }
    }
}

bool World::canReturnTo(int place) const {
    return returns_.contains({districts_[place], places_.list[place].level.slot});
}

int World::floorVariable() {
    return floor_ >= 0 ? floor_
                       : floor_ = builder_.variable(static_cast<int>(places_.floors.size()));
}

int World::win(int next) {
    won_ = won_ >= 0 ? won_ : builder_.variable();
    return builder_.change(won_, 1, false, next);
}

int World::goTo(int place, int next) {
    return builder_.change(reached_[place], 1, false,
                           builder_.change(model_.position, place, false, next));
}

int World::cross(int from, int to, int next) {
    const std::vector<int>& inside = places_.list[to].areas;
    std::vector<int> edges;
    std::ranges::set_symmetric_difference(from >= 0 ? places_.list[from].areas : std::vector<int>(),
                                          inside, std::back_inserter(edges));
    for (const int index : std::views::reverse(edges)) {
        const Thing& thing = places_.things[index];
        const auto& area = std::get<content::TriggerAreaDef>(thing.entity->role);
        if (std::ranges::binary_search(inside, index) != (area.when == content::When::Entered)) {
            continue;
        }
        if (area.once && !spentAreas_.contains(index)) {
            spentAreas_[index] = builder_.variable();
            model_.spends[spentAreas_[index]] = {thing.key};
        }
        const int spent = area.once ? spentAreas_[index] : -1;
        const int site = builder_.site(thing.location, "");
        const auto run = [&](int end) {
            const Occasion occasion = {.checksGold =
                                           area.condition.expression.reads(script::Variable::Gold)};
            const int first = builder_.actions(area.action, occasion, site, end);
            return area.once && first != end
                       ? builder_.change(spent, 1, false, builder_.earn(first), site)
                       : first;
        };
        next = builder_.block(
            Test::all({area.once ? Test::is(spent, 0) : Test(), builder_.test(area.condition)}),
            run, next, site);
    }
    return next;
}

int World::arrive(int place, int next) {
    const Level level = places_.list[place].level;
    const auto greet = [&](int end) {
        end = builder_.raise(level, script::TriggerEvent::Arrive, {}, end);
        return level ? builder_.raiseOwn(keyOf(all_, level), script::TriggerEvent::Gain, {}, end)
                     : end;
    };
    next = builder_.settled([&](int end) { return cross(-1, place, end); }, next);
    return goTo(place, builder_.settled(greet, next));
}

void World::addTravel(Test guard, int site, const Builder::Body& body) {
    if (builder_.isFull()) {
        return;
    }
    const std::size_t first = model_.steps.size();
    const int entry = body(done);
    for (const Step& step : std::span(model_.steps).subspan(first)) {
        if (step.variable >= 0 && !model_.variables[step.variable].isPlace) {
            model_.variables[step.variable].changesOnArrival = true;
            travelChangesStory_ |= step.variable != model_.position;
        }
    }
    builder_.move(std::move(guard), site, entry, Move::Kind::Travel);
}

void World::addBorders() {
    for (const auto& [from, to] : places_.borders) {
        std::vector<int> entered;
        std::ranges::set_difference(places_.list[to].areas, places_.list[from].areas,
                                    std::back_inserter(entered));
        const Thing& area =
            places_.things[entered.empty() ? places_.list[from].areas.front() : entered.front()];
        const int site =
            siteOf(area, (entered.empty() ? "walk out of " : "walk into ") + nameOfArea(area));
        addTravel(
            Test::all({at({from}), Test::constant(rules_.player.hasBody)}), site, [&](int next) {
                return goTo(to,
                            builder_.settled([&](int end) { return cross(from, to, end); }, next));
            });
    }
}

/// A gate in a room only puts the way down in doubt.
void World::addGate(const Thing& thing) {
    if (thing.isInRoom) {
        return;
    }
    const int open = builder_.variable();
    model_.spends[open] = {thing.key};
    builder_.move(
        Test::all({Test::is(open, 0), touches(thing),
                   builder_.test(std::get<content::GateDef>(thing.entity->role).condition)}),
        siteOf(thing, "open a gate"), builder_.change(open, 1, false, done));
    const int site = siteOf(thing, "pass the gate");
    for (const int from : thing.places) {
        for (const int to : thing.places) {
            const auto pass = [&](int next) {
                return goTo(to,
                            builder_.settled([&](int end) { return cross(from, to, end); }, next));
            };
            if (from != to) {
                addTravel(Test::all({Test::is(open, 1), at({from})}), site, pass);
            }
        }
    }
}

void World::addExit(const Thing& thing) {
    const auto& exit = std::get<content::ExitDef>(thing.entity->role);
    const Test guard = Test::all({touches(thing), builder_.test(exit.condition)});
    if (exit.level) {
        addTravel(guard, builder_.site(thing.location, "go to " + all_[*exit.level].name),
                  [&](int next) { return arrive(thing.leadsTo, next); });
    } else if (!thing.isInRoom && !places_.floors.empty()) {
        // A player who has left a floor for a level goes on with the floor after it.
        const int site = builder_.site(thing.location, "go down");
        for (std::size_t floor = 0; floor <= places_.floors.size(); ++floor) {
            addTravel(Test::all({guard, Test::is(floorVariable(), static_cast<int>(floor))}), site,
                      [&](int next) { return descend(floor, next); });
        }
    }
}

/// To the floor at this position, or out of the last one.
int World::descend(std::size_t floor, int next) {
    return floor == places_.floors.size()
               ? win(next)
               : builder_.change(floorVariable(), static_cast<int>(floor) + 1, false,
                                 builder_.add({.next = {arrive(places_.floors[floor], next)},
                                               .isEarned = true}));
}

void World::addFloors() {
    // By place, what has to hold for no gate to be in the way.
    std::map<int, std::vector<Test>> gates;
    for (const Thing& thing : places_.things) {
        const auto* gate = std::get_if<content::GateDef>(&thing.entity->role);
        for (const int place : gate != nullptr ? thing.possiblePlaces : std::vector<int>()) {
            if (!builder_.isFull()) {
                gates[place].push_back(
                    Test::any({builder_.test(gate->condition), Test::unknown()}));
                builder_.charge(4);
            }
        }
    }
    for (std::size_t index = 0; index < places_.floors.size() && !builder_.isFull(); ++index) {
        const content::FloorDef& floor = rules_.floors[index];
        const Location location = {key_, childPointer("/floors", index)};
        const std::string name = "floor " + std::to_string(index + 1);
        const Test here = at({places_.floors[index]});
        std::vector<Test> ready = std::move(gates[places_.floors[index]]);
        ready.insert(ready.begin(), {here, Test::constant(rules_.player.hasBody)});
        for (const Enemy boss : floor.bosses) {
            needsKills_ = true;
            ready.push_back(addGuards({{.enemy = boss}, {}, here, location}));
        }
        // There may be room for fewer chests than the floor asks for.
        const int search = builder_.site(location, "search " + name);
        const auto open = [&](int end) {
            const auto give = [&](Item item, int count) {
                return builder_.giveItem(item, count, search, end);
            };
            return floor.loot && floor.chests > 0 ? roll(*floor.loot, floor.choices > 0, give, end)
                                                  : end;
        };
        builder_.move(Test::all({here, Test::unknown()}), search,
                      builder_.earn(builder_.settled(open, done)));
        addTravel(Test::all(std::move(ready)), builder_.site(location, "leave " + name),
                  [&](int next) { return descend(index + 1, next); });
    }
}

} // namespace playbench::editor::story
