#include "runtime/sim/rules/players/profiles.h"

#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/items/inventory.h"

#include <algorithm>

namespace playbench::sim {

namespace {

Settlement settlementOf(const World& world, const Player& player) {
    if (player.settlement.isFinal) {
        return player.settlement;
    }
    const Row body = rowOf(world, player.body);
    return {true, player.gold, gearValue(world, body),
            wholePart(world.rules().profile.settlement(WorldContext(world, {body})))};
}

Profile named(const content::Content& all, const LinkedProfile& profile, Profile former) {
    const auto isKnown = [&](std::string_view type) {
        return [&all, type](const auto& entry) {
            return findSource(all, type, entry.first).slot >= 0;
        };
    };
    std::erase_if(former.gear, isKnown("items"));
    std::erase_if(former.skills, isKnown("skills"));
    std::erase_if(former.worn, [&](const std::string& id) { return !former.gear.contains(id); });
    former.bank = profile.bank;
    former.runs = profile.runs;
    for (const ProfileEntry& kept : profile.kept) {
        const std::string id = idOf(all, kept.source);
        (kept.source.kind == SourceKind::Skill ? former.skills : former.gear)[id] = kept.level;
        if (kept.isWorn) {
            former.worn.insert(id);
        }
    }
    for (const auto weapon : profile.unlocked) {
        former.unlocked.insert(all.idOf(weapon));
    }
    return former;
}

} // namespace

LinkedProfile linkProfile(const content::Content& all, const Profile& profile) {
    LinkedProfile linked{profile.bank, profile.runs, {}, {}};
    for (const auto& [type, levels] :
         {std::pair{"skills", &profile.skills}, std::pair{"items", &profile.gear}}) {
        for (const auto& [id, level] : *levels) {
            if (const Source source = findSource(all, type, id); source.slot >= 0 && level > 0) {
                linked.kept.push_back(
                    {source, level, source.kind == SourceKind::Item && profile.worn.contains(id)});
            }
        }
    }
    for (const std::string& id : profile.unlocked) {
        if (const auto weapon = all.find<content::WeaponDef>(id)) {
            linked.unlocked.push_back(weapon);
        }
    }
    return linked;
}

void applyProfile(World& world, int player) {
    const Row body = rowOf(world, world.players[player].body);
    for (const ProfileEntry& kept : world.players[player].profile.kept) {
        gain(world, body, kept.source, kept.level - levelOf(world, body, kept.source));
        if (kept.isWorn) {
            equip(world, body, {kept.source.slot});
        }
    }
}

std::vector<ProfileEntry> keptOf(const World& world, Row body) {
    std::vector<ProfileEntry> kept;
    for (const Holding& held : findKit(world, body)->holdings) {
        if (held.source.kind == SourceKind::Skill || isGear(world, held.source)) {
            kept.push_back({held.source, held.level, held.isWorn});
        }
    }
    return kept;
}

void unlock(World& world, Row body, Ref<content::WeaponDef> weapon) {
    if (Player* player = playerOf(world, body);
        player != nullptr && std::ranges::count(player->profile.unlocked, weapon) == 0) {
        player->profile.unlocked.push_back(weapon);
        emitEvent(world, EventKind::Unlock, body).weapon = weapon;
    }
}

void settleProfiles(World& world) {
    for (Player& player : world.players) {
        if (world.rules().profile.enabled && player.character &&
            (world.outcome != Outcome::Playing || livingBody(world, player) == nobody)) {
            player.settlement = settlementOf(world, player);
        }
    }
}

Profile profileOf(const World& world, int player, const Profile& former) {
    return named(*world.content, world.players[player].profile, former);
}

Profile settledProfileOf(const World& world, int player, const Profile& former) {
    const Player& played = world.players[player];
    LinkedProfile profile = played.profile;
    profile.bank = settlementOf(world, played).bank;
    ++profile.runs;
    profile.kept = keptOf(world, rowOf(world, played.body));
    if (!world.rules().profile.keepsGear) {
        std::erase_if(profile.kept, [](const ProfileEntry& kept) {
            return kept.source.kind == SourceKind::Item;
        });
    }
    return named(*world.content, profile, former);
}

} // namespace playbench::sim
