#include "runtime/content/typed_scripts.h"
#include "runtime/player/game.h"
#include "runtime/sim/core/world_context.h"

namespace playbench::player {

// A game in a tester's hands: its recording, its past, and what plays it.

Game::Game(replay::Playthrough run, Soundtrack* soundtrack)
    : run_(std::move(run)), soundtrack_(soundtrack), setup_(run_.recording().setup) {
    // A trial's save is where Restart goes back to.
    if (!setup_.isTrial) {
        setup_.saved.reset();
    }
    observe();
    // What a head start brings is no news.
    notices_ = {};
}

void Game::record(const std::filesystem::path& folder, const content::AssetReader& assets) {
    tape_ = save::Tape(folder, assets);
    tape_.load(run_);
}

void Game::replaceRun(replay::Playthrough run) {
    report(tape_.finish(run_));
    run_ = std::move(run);
    tape_.load(run_);
    effects_ = {};
    picked_ = {};
    setBot(botSkill_);
}

void Game::seek(int tick, std::optional<int> commands) {
    run_.seal();
    run_.seek(tick, commands);
    effects_ = {};
    notices_ = {};
    typedSeed_.reset();
    stoppedSeconds_ = 0;
    speechSeconds_ = 1e6;
    wasConditionMet_ = true;
    freeze();
}

void Game::stepOnce() {
    freeze();
    playTick();
    effects_.advance(secondsPerTick);
}

void Game::takeOver() {
    run_.takeOver();
    setBot(botSkill_);
}

void Game::addNote(std::string text, std::string screenshot) {
    run_.addNote(std::move(text), std::move(screenshot));
    report(tape_.follow(run_));
}

Status Game::saveRecording(const std::filesystem::path& file, const content::AssetReader& assets) {
    run_.seal();
    return save::writeRecording(file, run_.recording(), assets);
}

void Game::setBot(std::optional<bots::Skill> skill) {
    botSkill_ = skill;
    bots_.clear();
    for (int player = 0; skill && player < std::ssize(simulation().world().players); ++player) {
        bots_.emplace_back(*skill, player, simulation().world().seed);
    }
}

Status Game::pauseWhen(const std::string& condition) {
    auto compiled = content::compileCondition(*simulation().world().content, condition);
    if (!compiled) {
        return compiled.error();
    }
    pauseText_ = condition;
    pauseCondition_ = std::move(*compiled);
    pauseContent_ = simulation().world().content->version();
    wasConditionMet_ = false;
    return Done{};
}

void Game::watchCondition() {
    const sim::World& world = simulation().world();
    if (pauseText_.empty()) {
        return;
    }
    if (std::exchange(pauseContent_, world.content->version()) != world.content->version()) {
        // An earlier content may lack what it names.
        auto compiled = content::compileCondition(*world.content, pauseText_);
        pauseCondition_ = compiled ? std::move(*compiled) : content::Condition();
    }
    const bool isMet =
        !pauseCondition_.isEmpty &&
        pauseCondition_(sim::WorldContext(world, {sim::rowOf(world, world.players.front().body)}));
    if (!std::exchange(wasConditionMet_, isMet) && isMet) {
        freeze();
        notices_.post(world, {"Paused: " + pauseText_, palette::gold});
        notices_.skipFadeIn();
    }
}

void Game::pick(Vec2 pixel) {
    const Camera camera = cameraOf(simulation().world(), pixelSize_);
    picked_ = replay::pickAt(simulation().world(),
                             camera.centre + (pixel - pixelSize_ * 0.5F) * (1 / camera.zoom));
}

} // namespace playbench::player
