#include "runtime/player/game.h"
#include "runtime/sim/story/saving.h"

namespace playbench::player {

// How a game starts, saves, goes on and is left.

Result<Game> Game::start(const content::ContentPtr& content, const sim::RunSetup& setup,
                         Soundtrack* soundtrack, const std::filesystem::path& saveFile) {
    save::Keeper keeper(saveFile);
    sim::RunSetup own = setup;
    auto profiles = keeper.openProfiles();
    if (!profiles) {
        return profiles.error();
    }
    own.profiles = std::move(*profiles);
    auto simulation = sim::Simulation::start(content, own);
    if (!simulation) {
        return simulation.error();
    }
    Game game(std::move(*simulation), soundtrack);
    game.keeper_ = std::move(keeper);
    game.setup_ = setup;
    return game;
}

Status Game::leave(Intent wish) {
    const sim::World& world = simulation_.world();
    return wish == Intent::Quit && world.rules().saving.onQuit && keeper_.canSave(world)
               ? keeper_.save(world)
               : keeper_.flush(world);
}

sim::RunSetup Game::setup() const {
    const sim::World& world = simulation_.world();
    sim::RunSetup setup = setup_;
    setup.seed = world.seed;
    setup.mode = world.content->idOf(world.mode);
    setup.characters.resize(world.players.size());
    for (std::size_t player = 0; world.rules().profile.enabled && player < world.players.size();
         ++player) {
        const auto character = world.players[player].character;
        setup.characters[player] = character ? world.content->idOf(character) : "";
    }
    return setup;
}

void Game::startOver(const sim::RunSetup& setup) {
    auto next = start(simulation_.world().content, setup, soundtrack_, keeper_.saveFile());
    if (!next) {
        return report(next.error());
    }
    simulation_ = std::move(next->simulation_);
    keeper_ = std::move(next->keeper_);
    setup_ = setup;
}

void Game::report(const Status& status) {
    if (!status) {
        notices_.post(simulation_.world(), {status.error().message, palette::bad});
    }
}

void Game::save() {
    const sim::World& world = simulation_.world();
    const Status written = keeper_.save(world);
    notices_.post(world, written ? Line{phrasesOf(world).saved, palette::good}
                                 : Line{written.error().message, palette::bad});
}

void Game::continueSaved() {
    const content::ContentPtr content = simulation_.world().content;
    auto resumed = keeper_.resume(content, simulation_.world().seed);
    if (!resumed) {
        return report(resumed.error());
    }
    simulation_ = std::move(resumed->simulation);
    effects_ = {};
    setPaused(false);
    std::string missing;
    for (const std::string& name : sim::missingFrom(*content, resumed->saved)) {
        missing += (missing.empty() ? "" : ", ") + name;
    }
    if (!missing.empty()) {
        notices_.post(simulation_.world(),
                      {say(phrasesOf(simulation_.world()).leftOut, missing), palette::bad});
    }
}

} // namespace playbench::player
