#include "runtime/player/game/session.h"

#include "runtime/sim/rules/saving/saved_game.h"

#include <algorithm>

namespace playbench::player {

Result<replay::Playthrough> startRun(save::Keeper& keeper, const content::ContentPtr& content,
                                     sim::RunSetup setup) {
    auto profiles = keeper.openProfiles();
    if (!profiles) {
        return profiles.error();
    }
    setup.profiles = std::move(*profiles);
    return replay::Playthrough::start(content, setup);
}

Session::Session(replay::Playthrough run, save::Keeper keeper, Feedback& feedback)
    : run_(std::move(run)), setup_(run_.recording().setup), keeper_(std::move(keeper)),
      feedback_(feedback) {
    // Restart takes a trial back to its save, and any other run to the beginning.
    if (!setup_.isTrial) {
        setup_.saved.reset();
    }
    feedback_.observe(world());
    // The items of a head start are not announced.
    feedback_.notices = {};
}

sim::RunSetup Session::setup() const {
    const sim::World& world = this->world();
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

Status Session::apply(const sim::Command& command) {
    Status status = run_.apply(command);
    report(tape_.follow(run_));
    afterChange();
    return status;
}

void Session::setInput(int player, const sim::Input& input) {
    if (input != world().players[player].input) {
        [[maybe_unused]] const Status sent = run_.apply(sim::SetInput{player, input});
        assert(sent);
    }
}

void Session::step() {
    report(tape_.follow(run_));
    run_.step();
    afterChange();
}

void Session::afterChange() {
    feedback_.observe(world());
    if (run_.isInThePast()) {
        return;
    }
    syncSaves();
    if (world().rules().saving.onTravel &&
        std::ranges::count(world().events, sim::EventKind::Arrive, &sim::Event::kind) != 0 &&
        canAutosave()) {
        save();
    }
}

void Session::seek(int tick, std::optional<int> commands) {
    run_.seal();
    run_.seek(tick, commands);
    feedback_.effects = {};
    feedback_.notices = {};
}

void Session::restart(const sim::RunSetup& setup) {
    auto next = startRun(keeper_, world().content, setup);
    if (!next) {
        return report(next.error());
    }
    replaceRun(std::move(*next));
    setup_ = setup;
}

bool Session::loadSave() {
    const content::ContentPtr content = world().content;
    report(keeper_.flush(world()));
    auto resumed = keeper_.resume(content, world().seed);
    if (!resumed) {
        report(resumed.error());
        return false;
    }
    replaceRun(std::move(*resumed));
    std::string missing;
    for (const std::string& name : sim::missingFrom(*content, *run_.recording().setup.saved)) {
        missing += (missing.empty() ? "" : ", ") + name;
    }
    if (!missing.empty()) {
        feedback_.notices.post(world(), {say(phrasesOf(world()).leftOut, missing), palette::bad});
    }
    return true;
}

void Session::replaceRun(replay::Playthrough run) {
    report(tape_.finish(run_));
    run_ = std::move(run);
    tape_.load(run_);
    feedback_.effects = {};
    onRunReplaced();
}

bool Session::canAutosave() const {
    return keeper_.canSave(world()) && !keeper_.isSaveInTheWay();
}

void Session::save() {
    const Status written = keeper_.save(world());
    feedback_.notices.post(world(), written ? Line{phrasesOf(world()).saved, palette::good}
                                            : Line{written.error().message, palette::bad});
}

void Session::syncSaves() {
    report(keeper_.follow(world()));
}

Status Session::flushSaves(Intent reason) {
    if (run_.isInThePast()) {
        run_.seek(run_.endTick());
    }
    return reason == Intent::Quit && world().rules().saving.onQuit && canAutosave()
               ? keeper_.save(world())
               : keeper_.flush(world());
}

Status Session::leave(Intent reason) {
    const Status recorded = tape_.finish(run_);
    const Status saved = flushSaves(reason);
    return saved ? recorded : saved;
}

void Session::record(const std::filesystem::path& folder, const content::AssetReader& assets) {
    tape_ = save::Tape(folder, assets);
    tape_.load(run_);
}

Status Session::saveRecording(const std::filesystem::path& file,
                              const content::AssetReader& assets) {
    run_.seal();
    return save::writeRecording(file, run_.recording(), assets);
}

void Session::addNote(std::string text, std::string screenshot) {
    run_.addNote(std::move(text), std::move(screenshot));
    report(tape_.follow(run_));
}

void Session::report(const Status& status) {
    if (!status) {
        feedback_.notices.post(world(), {status.error().message, palette::bad});
    }
}

} // namespace playbench::player
