#include "runtime/player/game.h"
#include "runtime/sim/rules/saving/saved_game.h"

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
    save::Keeper keeper(saveFile, *content, setup.mode);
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
    const Status kept = keep(wish);
    return kept ? taped : kept;
}

Status Game::keep(Intent wish) {
    if (run_.isInThePast()) {
        run_.seek(run_.endTick());
    }
    const sim::World& world = simulation().world();
    return wish == Intent::Quit && world.rules().saving.onQuit && savesUnasked()
               ? keeper_.save(world)
               : keeper_.flush(world);
}

void Game::quit() {
    if (const Status kept = failureToQuit_ ? Done{} : keep(Intent::Quit); !kept) {
        failureToQuit_ = kept.error();
        return openQuestion();
    }
    request_ = Intent::Quit;
}

bool Game::savesUnasked() const {
    return keeper_.canSave(simulation().world()) && !keeper_.isSaveInTheWay();
}

bool Game::isAsking() const {
    return !run_.isInThePast() &&
           (failureToQuit_ || asksToReplace_ || keeper_.waitsForAnswer(simulation().world()));
}

Menu Game::question() const {
    return failureToQuit_ ? quitUnsavedMenu(simulation().world(), failureToQuit_->message)
                          : replaceSaveMenu(simulation().world(), keeper_.found(), asksToReplace_);
}

void Game::openQuestion() {
    selected_ = 0;
    menuSeconds_ = 0;
}

void Game::answer(Intent intent) {
    const bool wasByHand = std::exchange(asksToReplace_, false);
    failureToQuit_.reset();
    selected_ = 0;
    if (intent == Intent::QuitUnsaved) {
        request_ = Intent::Quit;
    } else if (intent != Intent::Cancel) {
        keeper_.answer(intent == Intent::ReplaceSave);
        wasByHand ? save() : report(keeper_.follow(simulation().world()));
    }
}

void Game::saveByHand() {
    asksToReplace_ = keeper_.isSaveInTheWay();
    asksToReplace_ ? openQuestion() : save();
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
    report(keeper_.flush(simulation().world()));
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
