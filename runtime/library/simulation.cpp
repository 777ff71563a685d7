#include "playbench/simulation.h"

#include "runtime/base/wording.h"
#include "runtime/content/loader.h"
#include "runtime/library/bundle_data.h"
#include "runtime/replay/recording.h"
#include "runtime/script/parser.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/api/simulation.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/api/source.h"

namespace playbench {
namespace {

sim::Stick stickOf(float x, float y) {
    return std::isfinite(x) && std::isfinite(y) ? sim::Stick::of({x, y}) : sim::Stick();
}

template <class Def>
std::string_view idOrNone(const sim::Frame& frame, content::Ref<Def> record) {
    return record ? std::string_view(frame.content->idOf(record)) : "";
}

Simulation::Body bodyOfActor(const sim::Frame& frame, sim::Row row) {
    const sim::Bodies& bodies = frame.bodies;
    const sim::Handle handle = bodies.handle[row];
    Simulation::Body body{"wall",
                          {},
                          bodies.x[row],
                          bodies.y[row],
                          bodies.radius[row],
                          bodies.health[row],
                          bodies.maxHealth[row],
                          (std::uint64_t{handle.generation} << 32U) +
                              static_cast<std::uint64_t>(handle.index) + 1};
    if (bodies.player[row] >= 0) {
        body.kind = "player";
        body.id = idOrNone(frame, frame.players[bodies.player[row]].character);
    } else if (bodies.enemy[row]) {
        body.kind = "enemy";
        body.id = idOrNone(frame, bodies.enemy[row]);
    } else if (!bodies.isWall[row]) {
        body.kind = "defender";
        body.id = idOrNone(frame, bodies.defender[row]);
    }
    return body;
}

const char* nameOf(sim::OptionKind kind) {
    using enum sim::OptionKind;
    switch (kind) {
    case Take:
        break;
    case Reroll:
        return "reroll";
    case Leave:
        return "leave";
    case Answer:
        return "answer";
    case Use:
        return "use";
    case Equip:
        return "equip";
    case Unequip:
        return "unequip";
    case Sell:
        return "sell";
    }
    return "take";
}

const char* nameOf(sim::OfferKind kind) {
    using enum sim::OfferKind;
    switch (kind) {
    case Character:
        break;
    case LevelUp:
        return "level_up";
    case Pick:
        return "pick";
    case Treasure:
        return "treasure";
    case Loadout:
        return "loadout";
    case Evolution:
        return "evolution";
    case Shop:
        return "shop";
    case Camp:
        return "camp";
    case Dialogue:
        return "dialogue";
    case Inventory:
        return "inventory";
    case Trade:
        return "trade";
    }
    return "character";
}

Simulation::Option optionOf(const content::Content& all, const sim::Option& option,
                            const std::string& line) {
    std::string path = option.choice < 0 ? "" : line + "/choices/" + std::to_string(option.choice);
    if (option.source.slot >= 0) {
        path = std::string(sim::typeOf(option.source.kind)) + "/" + sim::idOf(all, option.source);
    }
    return {nameOf(option.kind), path, option.price, option.isAvailable};
}

} // namespace

struct Simulation::Run {
    sim::Simulation simulation;
    replay::HeldInputs inputs = {};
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
    return replay::send(
        replay::SetInput{player,
                         {stickOf(input.moveX, input.moveY), stickOf(input.aimX, input.aimY),
                          input.dash, input.attack}},
        run_->simulation, run_->inputs);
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
    return run_->simulation.apply(
        sim::EditContent{run_->simulation.content()->changesTo(bundle.data_->opened.records)});
}

void Simulation::step() {
    run_->simulation.step(run_->inputs);
}

int Simulation::tick() const {
    return run_->simulation.tick();
}

Simulation::Outcome Simulation::outcome() const {
    switch (run_->simulation.outcome()) {
    case sim::Outcome::Playing:
        break;
    case sim::Outcome::Victory:
        return Outcome::Victory;
    case sim::Outcome::Defeat:
        return Outcome::Defeat;
    }
    return Outcome::Playing;
}

std::optional<Simulation::Offer> Simulation::offer(int player) const {
    const content::Content& all = *run_->simulation.content();
    const sim::Offer* open = run_->simulation.offerOf(player);
    if (open == nullptr) {
        return std::nullopt;
    }
    Offer offer{nameOf(open->kind), open->recipe ? "evolutions/" + all.idOf(open->recipe) : ""};
    if (open->dialogue) {
        offer.path =
            "dialogues/" + all.idOf(open->dialogue) + "/lines/" + std::to_string(open->line);
    }
    for (const sim::Option& option : open->options) {
        offer.options.push_back(optionOf(all, option, offer.path));
    }
    return offer;
}

std::vector<Simulation::Body> Simulation::bodies() const {
    const sim::Frame& frame = run_->simulation.frame();
    std::vector<Body> bodies;
    for (sim::Row row = 0; row < frame.bodies.count; ++row) {
        if (frame.bodies.isAlive(row)) {
            bodies.push_back(bodyOfActor(frame, row));
        }
    }
    for (const sim::ShotView& shot : frame.shots) {
        bodies.push_back({"projectile", idOrNone(frame, shot.weapon), shot.position.x,
                          shot.position.y, shot.radius});
    }
    for (const sim::HazardView& hazard : frame.hazards) {
        bodies.push_back({"hazard", idOrNone(frame, hazard.type), hazard.position.x,
                          hazard.position.y, hazard.radius});
    }
    for (const sim::PickupView& pickup : frame.pickups) {
        bodies.push_back(
            {"pickup", idOrNone(frame, pickup.item), pickup.position.x, pickup.position.y});
    }
    return bodies;
}

Result<double> Simulation::evaluate(std::string_view text, int player) const {
    const sim::Frame& frame = run_->simulation.frame();
    if (player < 0 || player >= std::ssize(frame.players)) {
        return Error{"There is no player " + std::to_string(player) + ".", Fault::Usage};
    }
    auto formula = script::parseFormula(text, script::Scope::everything());
    if (!formula) {
        return Error{formula.error().message};
    }
    content::Loader loader(*frame.content);
    loader.link(*formula);
    if (loader.failure()) {
        return Error{inQuotes(text) + *loader.failure()};
    }
    return formula->evaluate(sim::RunContext(run_->simulation, {frame.players[player].body}));
}

std::uint64_t Simulation::stateHash() const {
    return sim::stateHash(run_->simulation);
}

} // namespace playbench
