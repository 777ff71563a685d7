#include "runtime/player/game.h"
#include "runtime/sim/story/saving.h"

namespace playbench::player {

// How a game starts, saves, goes on and is left.

namespace {

Result<replay::Playthrough> runFor(save::Keeper& keeper, const content::ContentPtr& content,
                                   sim::RunSetup setup) {
    auto profiles = keeper.openProfiles();
    if (!profiles) {
        return profiles.error();
    }
    setup.profiles = std::move(*profiles);
    return replay::Playthrough::start(content, setup);
}

} // namespace

Result<Game> Game::start(const content::ContentPtr& content, const sim::RunSetup& setup,
                         Soundtrack* soundtrack, const std::filesystem::path& saveFile) {
    save::Keeper keeper(saveFile);
    auto run = runFor(keeper, content, setup);
    if (!run) {
        return run.error();
    }
    Game game(std::move(*run), soundtrack);
    game.keeper_ = std::move(keeper);
    return game;
}

Status Game::leave(Intent wish) {
    const Status taped = tape_.finish(run_);
    if (run_.isInThePast()) {
        run_.seek(run_.endTick());
    }
    const sim::World& world = simulation().world();
    const Status kept =
        wish == Intent::Quit && world.rules().saving.onQuit && keeper_.canSave(world)
            ? keeper_.save(world)
            : keeper_.flush(world);
    return kept ? taped : kept;
}

sim::RunSetup Game::setup() const {
    const sim::World& world = simulation().world();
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
    auto next = runFor(keeper_, simulation().world().content, setup);
    if (!next) {
        return report(next.error());
    }
    replaceRun(std::move(*next));
    setup_ = setup;
}

void Game::report(const Status& status) {
    if (!status) {
        notices_.post(simulation().world(), {status.error().message, palette::bad});
    }
}

void Game::save() {
    const sim::World& world = simulation().world();
    const Status written = keeper_.save(world);
    notices_.post(world, written ? Line{phrasesOf(world).saved, palette::good}
                                 : Line{written.error().message, palette::bad});
}

void Game::continueSaved() {
    const content::ContentPtr content = simulation().world().content;
    auto resumed = keeper_.resume(content, simulation().world().seed);
    if (!resumed) {
        return report(resumed.error());
    }
    replaceRun(std::move(*resumed));
    setPaused(false);
    std::string missing;
    for (const std::string& name : sim::missingFrom(*content, *run_.recording().setup.saved)) {
        missing += (missing.empty() ? "" : ", ") + name;
    }
    if (!missing.empty()) {
        notices_.post(simulation().world(),
                      {say(phrasesOf(simulation().world()).leftOut, missing), palette::bad});
    }
}

} // namespace playbench::player
