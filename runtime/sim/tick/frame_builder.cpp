#include "runtime/sim/tick/frame_builder.h"

#include "runtime/sim/brains/attacks.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/placement.h"

#include <algorithm>

namespace playbench::sim {
namespace {

template <class View, class Things, class MakeView>
void fillList(std::vector<View>& views, const Things& things, MakeView makeView) {
    views.resize(things.size());
    std::ranges::transform(things, views.begin(), makeView);
}

LevelView levelViewOf(const World& world) {
    const LevelState& level = world.level;
    return {.record = world.here(),
            .def = &world.place(),
            .map = &world.map,
            .size = levelSize(world),
            .start = level.start,
            .floor = level.floor,
            .isOnFloor = level.isOnFloor,
            .arrivedAt = level.arrivedAt,
            .leavesAt = level.transition.isUnderway() ? std::optional(level.transition.endsAt)
                                                      : std::nullopt};
}

WaveView waveViewOf(const World& world) {
    const WaveState& wave = world.wave;
    return {.isOn = hasWaves(world),
            .number = wave.number,
            .reached = waveReached(world),
            .def = &currentWave(world),
            .phase = wave.phase,
            .elapsed = wave.elapsed,
            .length = phaseTicks(world),
            .came = wave.came,
            .spawned = wave.spawned,
            .skipped = wave.skipped};
}

void fillPlayer(PlayerView& view, const World& world, const Player& player) {
    constexpr std::size_t usualHoldings = 256;
    view.body = rowOf(world, player.body);
    view.isAlive = world.actors.isAlive(view.body);
    view.character = player.character;
    view.isReady = player.isReady;
    view.facing = player.facing;
    view.level = player.level;
    view.xp = player.xp;
    view.gold = player.gold;
    view.kills = player.kills;
    view.isDashing = world.tick < player.dashEndsAt;
    view.dashDirection = player.dashDirection;
    view.ticksUntilDash = std::max(player.dashReadyAt, world.tick) - world.tick;
    view.spentEnergy = player.spentEnergy;
    view.bank = player.profile.bank;
    view.runs = player.profile.runs;
    view.settlement = player.settlement;
    view.spentRecipes = player.spentRecipes;
    const Kit* kit = view.body != nobody ? findKit(world, view.body) : nullptr;
    view.radius = kit != nullptr ? bodyRadius(world, view.body) : 0;
    view.isProtected = kit != nullptr && world.tick < kit->vulnerableAt;
    view.holdings.reserve(usualHoldings);
    fillList(view.holdings, kit != nullptr ? std::span(kit->holdings) : std::span<const Holding>(),
             [](const Holding& held) { return HoldingView{held.source, held.level, held.isWorn}; });
}

Bodies bodiesOf(const Columns& actors) {
    const std::vector<Identity>& who = actors.identity;
    return {.count = actors.size(),
            .x = actors.x,
            .y = actors.y,
            .radius = actors.radius,
            .speed = actors.speed,
            .approach = actors.approach,
            .health = actors.health,
            .maxHealth = actors.maxHealth,
            .team = actors.team,
            .alive = actors.alive,
            .handle = {who, &Identity::handle},
            .player = {who, &Identity::player},
            .enemy = {who, &Identity::enemy},
            .elite = {who, &Identity::elite},
            .defender = {who, &Identity::defender},
            .isWall = {who, &Identity::isWall},
            .since = {who, &Identity::since},
            .phases = {who, &Identity::phases},
            .wakeRange = {who, &Identity::wakeRange},
            .placedBy = {who, &Identity::placedBy},
            .isLasting = {who, &Identity::isLasting}};
}

void fillObjects(Frame& frame, const World& world) {
    fillList(frame.structures, world.structures,
             [&](Handle structure) { return rowOf(world, structure); });
    fillList(frame.shots, world.projectiles, [](const Projectile& shot) {
        return ShotView{shot.weapon, shot.team, shot.position, shot.velocity, shot.radius};
    });
    fillList(frame.hazards, world.hazards, [&](const Hazard& hazard) {
        return HazardView{hazard.type, hazard.team, hazard.position,
                          static_cast<float>(world[hazard.type].radius), hazard.since};
    });
    fillList(frame.pickups, world.pickups, [](const Pickup& pickup) {
        return PickupView{pickup.kind, pickup.item, pickup.position, pickup.amount,
                          pickup.drawnTo >= 0};
    });
    frame.swings.clear();
    for (const Swing& swing : world.swings) {
        if (const Row row = rowOf(world, swing.owner); row != nobody) {
            const float progress = static_cast<float>(world.tick - swing.since) /
                                   static_cast<float>(swing.endsAt - swing.since);
            frame.swings.push_back({swing.weapon, world.actors.position(row), swing.direction,
                                    swing.reach, swing.edge, progress});
        }
    }
}

void addOrbit(Frame& frame, const World& world, Row row, const Holding& held) {
    if (held.source.kind != SourceKind::Weapon || !world.actors.isAlive(row)) {
        return;
    }
    if (const auto* orbital = std::get_if<content::OrbitalDef>(
            &world[Ref<content::WeaponDef>{held.source.slot}].attack)) {
        frame.orbits.push_back(orbitOf(world, Wielded(world, row, held), *orbital));
    }
}

void addAttackWarning(Frame& frame, const World& world, Row row, const Kit& kit) {
    const auto enemy = world.actors.identity[row].enemy;
    // A live edit may have taken the move away.
    if (!enemy || kit.attack.phase != ChargePhase::Warning ||
        kit.nextMove >= std::ssize(world[enemy].moves)) {
        return;
    }
    const content::MoveDef& move = world[enemy].moves[kit.nextMove];
    Warning warning{.body = row,
                    .direction = kit.attack.direction,
                    .rush = static_cast<float>(move.rushSpeed * move.rushTime),
                    .hasRush = move.rushTime > 0};
    if (move.melee) {
        warning.kind = Warning::Kind::Melee;
        warning.reach = static_cast<float>(world[enemy].attackRange);
        warning.edge = meleeEdge;
    } else if (const auto* nova = move.weapon
                                      ? std::get_if<content::NovaDef>(&world[*move.weapon].attack)
                                      : nullptr) {
        warning.kind = Warning::Kind::Blast;
        warning.reach = static_cast<float>(nova->radius(WorldContext(world, {row})));
    }
    frame.warnings.push_back(warning);
}

void addChargeWarning(Frame& frame, const World& world, Row row, const ChargeState& charge) {
    const auto enemy = world.actors.identity[row].enemy;
    const auto* def = enemy ? std::get_if<content::ChargeDef>(&world[enemy].behavior) : nullptr;
    if (def != nullptr &&
        (charge.phase == ChargePhase::Warning || charge.phase == ChargePhase::Charging)) {
        frame.warnings.push_back({.kind = charge.phase == ChargePhase::Warning
                                              ? Warning::Kind::Charge
                                              : Warning::Kind::Charging,
                                  .body = row,
                                  .direction = charge.direction,
                                  .rush = static_cast<float>(def->speed * def->duration)});
    }
}

} // namespace

FrameBuilder::FrameBuilder() {
    // As in reserveMemory, so that an ordinary run does not allocate for its frames either.
    constexpr std::size_t many = 2048;
    constexpr std::size_t some = 256;
    [](auto&... lists) {
        (lists.reserve(many), ...);
    }(frame_.shots, frame_.pickups, frame_.warnings, frame_.statuses, markedRows_);
    [](auto&... lists) {
        (lists.reserve(some), ...);
    }(frame_.structures, frame_.swings, frame_.orbits, frame_.hazards, frame_.quests);
}

const Frame& FrameBuilder::of(const World& world) {
    if (std::exchange(isValid_, true)) {
        return frame_;
    }
    frame_.content = world.content.get();
    frame_.mode = world.mode;
    frame_.seed = world.seed;
    frame_.tick = world.tick;
    frame_.outcome = world.outcome;
    frame_.hasBegun = hasBegun(world);
    frame_.isTrial = world.isTrial;
    frame_.playersAreInvulnerable = world.playersAreInvulnerable;
    frame_.livingEnemies = world.livingEnemies;
    frame_.level = levelViewOf(world);
    frame_.wave = waveViewOf(world);
    frame_.players.resize(world.players.size());
    for (std::size_t player = 0; player < world.players.size(); ++player) {
        fillPlayer(frame_.players[player], world, world.players[player]);
    }
    frame_.bodies = bodiesOf(world.actors);
    fillObjects(frame_, world);
    addWhatKitsShow(world);
    frame_.offers = world.offers;
    fillList(frame_.quests, world.quests,
             [](const QuestState& state) { return QuestView{state.quest, state.complete}; });
    frame_.flags = world.flags;
    return frame_;
}

void FrameBuilder::addWhatKitsShow(const World& world) {
    frame_.orbits.clear();
    frame_.warnings.clear();
    frame_.statuses.clear();
    markedRows_.clear();
    for (const Kit& kit : world.kits) {
        const Row row = rowOf(world, kit.owner);
        bool isMarked = kit.attack.phase == ChargePhase::Warning ||
                        kit.charge.phase == ChargePhase::Warning ||
                        kit.charge.phase == ChargePhase::Charging;
        for (const Holding& held : kit.holdings) {
            isMarked = isMarked || held.source.kind == SourceKind::Status;
            addOrbit(frame_, world, row, held);
        }
        if (isMarked) {
            markedRows_.push_back(row);
        }
    }
    std::ranges::sort(markedRows_);
    for (const Row row : markedRows_) {
        const Kit& kit = *findKit(world, row);
        addAttackWarning(frame_, world, row, kit);
        addChargeWarning(frame_, world, row, kit.charge);
        for (const Holding& held : kit.holdings) {
            if (held.source.kind == SourceKind::Status) {
                frame_.statuses.push_back({row, {held.source.slot}});
            }
        }
    }
}

} // namespace playbench::sim
