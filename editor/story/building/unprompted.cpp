#include "editor/story/building/world.h"
#include "runtime/content/definition_traits.h"

namespace playbench::editor::story {

namespace {

/// Whether only a player can have such a record.
bool belongsToPlayers(const RecordKey& key) {
    return key.type == "modes" || key.type == "characters" || key.type == "levels" ||
           key.type == "items" || key.type == "synergies" || key.type == "skills";
}

/// Whether the moves of conversations, placed things and consumables run it.
bool isPlayersDeed(const Script& script) {
    const RecordKey& owner = script.owner();
    return script.trigger == nullptr &&
           (owner.type == "dialogues" || !script.link.level.empty() ||
            (owner.type == "items" && script.link.place.pointer == "/action"));
}

} // namespace

/// Every script that no other move runs becomes a move of its own, so none is left out.
void World::addUnprompted() {
    for (const Script* script : builder_.cast.scripts) {
        const RecordKey& owner = script->owner();
        if (!movesStory(script->action) || isPlayersDeed(*script) ||
            (script->trigger != nullptr && script->trigger->chance <= 0) || builder_.isFull()) {
            continue;
        }
        const bool isFollowed = script->trigger != nullptr && builder_.isFollowed(*script);
        if (owner.type == "levels") {
            const int slot = all_.find<content::LevelDef>(owner.id).slot;
            if (places_.ofLevel.contains(slot) && !isFollowed) {
                addUnprompted(*script, at(places_.ofLevel[slot]), true);
            }
            // Whether the player stands in a room is not followed.
            if (places_.ofRoom.contains(slot)) {
                addUnprompted(*script, at({}, places_.ofRoom[slot]), true);
            }
        } else if (!isFollowed) {
            addUnprompted(*script,
                          belongsToPlayers(owner) ? builder_.works(owner) : Test::unknown(),
                          belongsToPlayers(owner));
        }
    }
}

void World::addUnprompted(const Script& script, const Test& guard, bool isPlayers) {
    using script::TriggerEvent;
    const TriggerEvent event = script.trigger != nullptr ? script.trigger->on : TriggerEvent::Hit;
    const bool isOfEnemy =
        content::holderOfType(script.owner().type) == content::RecordHolder::Enemy;
    const bool hasOther = script::isCombatEvent(event);
    Occasion occasion = {.self = isOfEnemy ? Party::Stranger : Party::Anyone,
                         .other = Party::Anyone,
                         .item = std::nullopt};
    Test happens = Test::unknown();
    int first = -1;
    if (isPlayers) {
        occasion.self = Party::Player;
        occasion.other = hasOther ? Party::Anyone : Party::Nobody;
        occasion.item = guard.isExact() ? std::optional(Item()) : std::nullopt;
        if (event == TriggerEvent::Interval) {
            happens = {};
        } else if (event == TriggerEvent::Dash) {
            happens = Test::constant(rules_.player.hasBody && rules_.dash.duration > 0 &&
                                     rules_.dash.energy <= rules_.player.maxEnergy);
        } else if (event == TriggerEvent::WaveStart || event == TriggerEvent::WaveEnd) {
            std::vector<int> endless;
            std::ranges::copy_if(wavePlaces_, std::back_inserter(endless),
                                 [&](int place) { return wavesGoOn(place); });
            happens = at(endless, wavePlaces_);
        }
        // The first wave is sure to start, however few there are.
        if (event == TriggerEvent::WaveStart && guard.isAlways()) {
            first = builder_.variable();
            happens = Test::any({Test::all({Test::is(first, 0), at(wavePlaces_)}), happens});
        }
    }
    const int site = builder_.site(script.link.place, "set off " + script.link.label);
    const int body = builder_.settled(
        [&](int end) { return builder_.trigger(script, {}, occasion, end); }, done);
    if (body != done) {
        builder_.move(Test::all({guard, happens}), site,
                      builder_.change(first, 1, false, builder_.earn(body)),
                      event == TriggerEvent::Dash && isPlayers ? Move::Kind::Ordinary
                                                               : Move::Kind::Forced);
    }
}

/// What the other moves have left over. Each of these may leave more.
void World::addLooseEnds() {
    std::size_t surplus = 0;
    std::size_t untraced = 0;
    while (!builder_.isFull() &&
           (surplus < builder_.surpluses.size() || untraced < builder_.untracedItems.size())) {
        if (surplus < builder_.surpluses.size()) {
            addSurplus(builder_.surpluses[surplus++]);
            continue;
        }
        const RecordKey item = keyOf(all_, builder_.untracedItems[untraced++]);
        for (const Script& script : builder_.survey.scriptsOf(item)) {
            if (script.trigger != nullptr && movesStory(script.action)) {
                addUnprompted(script, Test::unknown(), false);
            }
        }
    }
}

} // namespace playbench::editor::story
