#include "runtime/sim/rules/story/conversation.h"

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/story/quests.h"

namespace playbench::sim {

namespace {

void closeDialogue(World& world, int player) {
    const auto open = std::ranges::find(world.offers, player, &Offer::player);
    if (open->leadsToTrade && open->npc) {
        *open = {.kind = OfferKind::Trade, .player = player, .npc = open->npc};
    } else {
        world.offers.erase(open);
    }
}

} // namespace

const PlacedEntity* npcInReach(const World& world, Row body) {
    const Vec2 position = world.actors.position(body);
    const PlacedEntity* nearest = nullptr;
    double reach = world.rules().player.interactionRadius;
    for (const PlacedEntity& placed : world.map.entities) {
        const auto* role = placed.as<content::NpcRoleDef>();
        if (role == nullptr) {
            continue;
        }
        const content::NpcDef& npc = world[role->npc];
        const double gap = length(placed.area.centre() - position) - npc.radius;
        if (gap <= reach && isInteractive(npc) &&
            !world.map.walls.hides(position, placed.area.centre())) {
            nearest = &placed;
            reach = gap;
        }
    }
    return nearest;
}

Status interact(World& world, int player) {
    if (Status free = checkCanAct(world, player); !free) {
        return free;
    }
    const PlacedEntity* placed = npcInReach(world, livingBody(world, world.players[player]));
    if (placed == nullptr) {
        return Error{"Nobody is near enough to talk to."};
    }
    const auto npc = placed->as<content::NpcRoleDef>()->npc;
    const content::NpcDef& def = world[npc];
    if (def.quest) {
        startQuest(world, *def.quest);
    }
    if (def.dialogue) {
        startDialogue(world, player, *def.dialogue, npc);
    } else if (trades(def)) {
        world.offers.push_back({.kind = OfferKind::Trade, .player = player, .npc = npc});
    }
    return Done{};
}

void startDialogue(World& world, int player, Ref<content::DialogueDef> dialogue,
                   Ref<content::NpcDef> npc, int line) {
    world.offers.insert(
        world.offers.begin(),
        {.kind = OfferKind::Dialogue, .player = player, .npc = npc, .dialogue = dialogue});
    showLine(world, player, line);
}

void tradeAfterConversation(World& world, Row body) {
    if (Offer* offer = openOffer(world, world.actors.identity[body].player)) {
        offer->leadsToTrade = true;
    }
}

void refreshConversations(World& world) {
    std::erase_if(world.offers, [&](const Offer& offer) {
        return offer.kind == OfferKind::Dialogue && world[offer.dialogue].lines.empty();
    });
    for (Offer& offer : world.offers) {
        if (offer.kind != OfferKind::Dialogue) {
            continue;
        }
        const content::DialogueDef& dialogue = world[offer.dialogue];
        const int found = findLine(dialogue, offer.lineId);
        offer.line =
            found >= 0 ? found : std::min(offer.line, static_cast<int>(dialogue.lines.size()) - 1);
        const auto& choices = dialogue.lines[offer.line].choices;
        const WorldContext context(world, {rowOf(world, world.players[offer.player].body)});
        offer.options.clear();
        for (int choice = 0; choice < std::ssize(choices); ++choice) {
            if (choices[choice].condition(context)) {
                offer.options.push_back({.kind = OptionKind::Answer, .choice = choice});
            }
        }
        if (offer.options.empty()) {
            offer.options.push_back({.kind = OptionKind::Answer});
        }
    }
}

void showLine(World& world, int player, int line) {
    const Row body = rowOf(world, world.players[player].body);
    Offer& offer = *openOffer(world, player);
    const auto& lines = world[offer.dialogue].lines;
    while (line >= 0 && line < std::ssize(lines) &&
           !lines[line].condition(WorldContext(world, {body}))) {
        ++line;
    }
    if (line < 0 || line >= std::ssize(lines)) {
        return closeDialogue(world, player);
    }
    offer.line = line;
    offer.lineId = lines[line].id.value_or("");
    queueActions(world, lines[line].action, {.self = body, .happensOnce = true});
}

int takeAnswer(World& world, int player, int choice) {
    const Offer& offer = *openOffer(world, player);
    const content::DialogueDef& dialogue = world[offer.dialogue];
    if (choice >= 0) {
        queueActions(world, dialogue.lines[offer.line].choices[choice].action,
                     {.self = rowOf(world, world.players[player].body), .happensOnce = true});
    }
    return lineAfter(dialogue, offer.line, choice);
}

} // namespace playbench::sim
