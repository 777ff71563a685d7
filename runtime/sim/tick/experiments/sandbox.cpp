#include "runtime/sim/api/questions/sandbox.h"

#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/tick/experiments/sandbox_run.h"

namespace playbench::sim {
namespace {

Row spawnToMeasure(SandboxRun& run, const EnemyVariant& variant) {
    const World& world = run.reset(variant.wave);
    const Row row = run.spawn(variant, world.level.start);
    // Enough for its own scripts. Its minions are not measured, and there may be thousands.
    constexpr int allowance = 64;
    run.runScripts(allowance);
    return row;
}

/// Play keeps health and speed within bounds of its own, whatever the stat comes to.
double valueInPlay(const World& world, Row row, content::EngineStat stat) {
    const double value = statOf(world, row, stat);
    if (stat == content::EngineStat::MoveSpeed) {
        return static_cast<float>(value) == world.actors.speed[row] ? value
                                                                    : world.actors.speed[row];
    }
    return stat == content::EngineStat::MaxHealth ? world.actors.maxHealth[row] : value;
}

} // namespace

Result<Sandbox> Sandbox::open(const content::ContentPtr& content, RunSetup setup) {
    setup.isTrial = true;
    setup.isInvulnerable = true;
    auto simulation = Simulation::start(content, setup);
    if (!simulation) {
        return simulation.error();
    }
    const World& world = worldOf(*simulation);
    if (const auto& levels = world.rules().waves.levels;
        setup.level.empty() && !levels.empty() && !hasWaves(world)) {
        setup.level = content->idOf(levels.front());
        return open(content, setup);
    }
    return Sandbox(std::make_unique<SandboxRun>(std::move(*simulation)));
}

Sandbox::Sandbox(std::unique_ptr<SandboxRun> run) : run_(std::move(run)) {}
Sandbox::Sandbox(Sandbox&& other) noexcept = default;
Sandbox& Sandbox::operator=(Sandbox&& other) noexcept = default;
Sandbox::~Sandbox() = default;

const content::Content& Sandbox::content() const {
    return *run_->simulation().content();
}

Ref<content::ModeDef> Sandbox::mode() const {
    return worldOf(run_->simulation()).mode;
}

Ref<content::CharacterDef> Sandbox::character() const {
    return worldOf(run_->simulation()).players.front().character;
}

const Simulation& Sandbox::runAtWave(int number) {
    run_->reset(number);
    return run_->simulation();
}

void Sandbox::overrideWave(const content::WaveDef& wave, int number) {
    run_->world().madeWave = {content().version(), number, wave};
}

double Sandbox::measureStat(const EnemyVariant& variant, content::EngineStat stat) {
    const Row row = spawnToMeasure(*run_, variant);
    return valueInPlay(run_->world(), row, stat);
}

StatExplanation Sandbox::explainStat(const EnemyVariant& variant, content::EngineStat stat) {
    const Row row = spawnToMeasure(*run_, variant);
    StatExplanation explanation = sim::explainStat(run_->world(), row, content::refOf(stat));
    explanation.value = valueInPlay(run_->world(), row, stat);
    return explanation;
}

int Sandbox::clearGoldAt(int wave) {
    return clearGold(run_->reset(wave));
}

} // namespace playbench::sim
