#include "playbench/simulation.h"

#include "runtime/base/wording.h"
#include "runtime/content/loader.h"
#include "runtime/library/bundle_data.h"
#include "runtime/script/parser.h"
#include "runtime/sim/api/simulation.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/api/source.h"
#include "runtime/sim/core/state/world.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/items/offers.h"

namespace playbench {
namespace {

sim::Stick stickOf(float x, float y) {
    return std::isfinite(x) && std::isfinite(y) ? sim::Stick::of({x, y}) : sim::Stick();
}

template <class Def>
std::string_view idOrNone(const sim::World& world, content::Ref<Def> record) {
    return record ? std::string_view(world.content->idOf(record)) : "";
}

Simulation::Body bodyOfActor(const sim::World& world, sim::Row row) {
    const sim::Columns& actors = world.actors;
    const sim::Identity& who = actors.identity[row];
    Simulation::Body body{"wall",
                          {},
                          actors.x[row],
                          actors.y[row],
                          actors.radius[row],
                          actors.health[row],
                          actors.maxHealth[row],
                          (std::uint64_t{who.handle.generation} << 32U) +
                              static_cast<std::uint64_t>(who.handle.index) + 1};
    if (who.player >= 0) {
        body.kind = "player";
        body.id = idOrNone(world, world.players[who.player].character);
    } else if (!who.isWall) {
        body.kind = who.enemy ? "enemy" : "defender";
        body.id = who.enemy ? idOrNone(world, who.enemy) : idOrNone(world, who.defender);
    }
    return body;
}

Simulation::Option optionOf(const sim::World& world, const sim::Option& option,
                            const std::string& line) {
    constexpr std::array kinds = {"take", "reroll", "leave",   "answer",
                                  "use",  "equip",  "unequip", "sell"};
    std::string path = option.choice < 0 ? "" : line + "/choices/" + std::to_string(option.choice);
    if (option.source.kind == sim::SourceKind::Character) {
        path = "characters/" +
               world.content->idOf(content::Ref<content::CharacterDef>{option.source.slot});
    } else if (option.source.slot >= 0) {
        path = std::string(sim::typeOf(option.source.kind)) + "/" +
               sim::idOf(*world.content, option.source);
    }
    return {kinds.at(static_cast<std::size_t>(option.kind)), path, option.price,
            option.isAvailable};
}

} // namespace

struct Simulation::Run {
    sim::Simulation simulation;
};

Simulation::Simulation(std::unique_ptr<Run> run) : run_(std::move(run)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Result<Simulation> Simulation::start(const Bundle& bundle, const Setup& setup) {
    const auto all = content::Content::load(bundle.data_->opened.records);
    auto started = all ? sim::Simulation::start(*all, {setup.seed, setup.mode, setup.characters})
                       : all.error();
    if (!started) {
        return started.error();
    }
    return Simulation(std::make_unique<Run>(Run{std::move(*started)}));
}

Status Simulation::setInput(int player, const Input& input) {
    return run_->simulation.apply(
        replay::SetInput{player,
                         {stickOf(input.moveX, input.moveY), stickOf(input.aimX, input.aimY),
                          input.dash, input.attack}});
}

Status Simulation::choose(int player, int option) {
    return run_->simulation.apply(sim::Choose{player, option});
}

Status Simulation::interact(int player) {
    return run_->simulation.apply(sim::Interact{player});
}

Status Simulation::openInventory(int player) {
    return run_->simulation.apply(sim::OpenInventory{player});
}

Status Simulation::update(const Bundle& bundle) {
    return run_->simulation.apply(sim::EditContent{
        run_->simulation.world().content->changesTo(bundle.data_->opened.records)});
}

void Simulation::step() {
    run_->simulation.step();
}

int Simulation::tick() const {
    return run_->simulation.tick();
}

Simulation::Outcome Simulation::outcome() const {
    return static_cast<Outcome>(run_->simulation.outcome());
}

std::optional<Simulation::Offer> Simulation::offer(int player) const {
    constexpr std::array kinds = {"character", "level_up",  "pick", "treasure",
                                  "loadout",   "evolution", "shop", "camp",
                                  "dialogue",  "inventory", "trade"};
    const sim::World& world = run_->simulation.world();
    const sim::Offer* open = sim::openOffer(world, player);
    if (open == nullptr) {
        return std::nullopt;
    }
    Offer offer{kinds.at(static_cast<std::size_t>(open->kind)),
                open->recipe ? "evolutions/" + world.content->idOf(open->recipe) : ""};
    if (open->dialogue) {
        offer.path = "dialogues/" + world.content->idOf(open->dialogue) + "/lines/" +
                     std::to_string(open->line);
    }
    for (const sim::Option& option : open->options) {
        offer.options.push_back(optionOf(world, option, offer.path));
    }
    return offer;
}

std::vector<Simulation::Body> Simulation::bodies() const {
    const sim::World& world = run_->simulation.world();
    std::vector<Body> bodies;
    for (sim::Row row = 0; row < world.actors.size(); ++row) {
        if (world.actors.isAlive(row)) {
            bodies.push_back(bodyOfActor(world, row));
        }
    }
    for (const sim::Projectile& shot : world.projectiles) {
        bodies.push_back({"projectile", idOrNone(world, shot.weapon), shot.position.x,
                          shot.position.y, shot.radius});
    }
    for (const sim::Hazard& hazard : world.hazards) {
        bodies.push_back({"hazard", idOrNone(world, hazard.type), hazard.position.x,
                          hazard.position.y, static_cast<float>(world[hazard.type].radius)});
    }
    for (const sim::Pickup& pickup : world.pickups) {
        bodies.push_back(
            {"pickup", idOrNone(world, pickup.item), pickup.position.x, pickup.position.y});
    }
    return bodies;
}

Result<double> Simulation::evaluate(std::string_view text, int player) const {
    const sim::World& world = run_->simulation.world();
    if (player < 0 || player >= std::ssize(world.players)) {
        return Error{"There is no player " + std::to_string(player) + ".", Fault::Usage};
    }
    auto formula = script::parseFormula(text, script::Scope::everything());
    if (!formula) {
        return Error{formula.error().message};
    }
    content::Loader loader(*world.content);
    loader.link(*formula);
    if (loader.failure()) {
        return Error{inQuotes(text) + *loader.failure()};
    }
    return formula->evaluate(
        sim::WorldContext(world, {sim::rowOf(world, world.players[player].body)}));
}

std::uint64_t Simulation::stateHash() const {
    return sim::stateHash(run_->simulation);
}

} // namespace playbench
