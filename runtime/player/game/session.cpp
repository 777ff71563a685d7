#include "runtime/player/game/session.h"

#include "runtime/sim/api/command.h"
#include "runtime/sim/api/event.h"
#include "runtime/sim/api/frame.h"
#include "runtime/sim/api/setup.h"

#include <algorithm>

namespace playbench::player {

Result<replay::Playthrough> startRun(save::SaveSlot& saveSlot, const content::ContentPtr& content,
                                     sim::RunSetup setup) {
    auto profiles = saveSlot.openProfiles();
    if (!profiles) {
        return profiles.error();
    }
    setup.profiles = std::move(*profiles);
    return replay::Playthrough::start(content, setup);
}

Session::Session(replay::Playthrough run, save::SaveSlot saveSlot, Feedback& feedback)
    : run_(std::move(run)), setup_(run_.recording().setup), saveSlot_(std::move(saveSlot)),
      feedback_(feedback) {
    // Restart takes a trial back to its save, and any other run to the beginning.
    if (!setup_.isTrial) {
        setup_.saved.reset();
    }
    feedback_.observe(simulation(), readEvents());
    // The items of a head start are not announced.
    feedback_.notices = {};
}

sim::RunSetup Session::setup() const {
    const sim::Frame& frame = this->frame();
    sim::RunSetup setup = setup_;
    setup.seed = frame.seed;
    setup.mode = frame.content->idOf(frame.mode);
    setup.characters.resize(frame.players.size());
    for (std::size_t player = 0; frame.rules().profile.enabled && player < frame.players.size();
         ++player) {
        const auto character = frame.players[player].character;
        setup.characters[player] = character ? frame.content->idOf(character) : "";
    }
    return setup;
}

Status Session::apply(const replay::Action& action) {
    Status status = run_.apply(action);
    report(recorder_.follow(run_));
    afterChange();
    return status;
}

void Session::setInput(int player, const sim::Input& input) {
    if (input != run_.inputs().at(player)) {
        [[maybe_unused]] const Status sent = run_.apply(replay::SetInput{player, input});
        assert(sent);
    }
}

void Session::step() {
    report(recorder_.follow(run_));
    run_.step();
    afterChange();
}

/// The unread events of the present tick. Earlier ones, such as those of the commands that a
/// replayed step sends first, are passed over.
std::span<const sim::Event> Session::readEvents() {
    const std::span<const sim::Event> events = events_.read(simulation());
    return {std::ranges::find(events, simulation().tick(), &sim::Event::tick), events.end()};
}

void Session::afterChange() {
    const std::span<const sim::Event> events = readEvents();
    feedback_.observe(simulation(), events);
    if (run_.isInThePast()) {
        return;
    }
    syncSaves();
    if (frame().rules().saving.onTravel &&
        std::ranges::count(events, sim::EventKind::Arrive, &sim::Event::kind) != 0 &&
        canAutosave()) {
        save();
    }
}

void Session::seek(int tick, std::optional<int> commands) {
    run_.seal();
    run_.seek(tick, commands);
    events_.skip(simulation());
    feedback_.effects = {};
    feedback_.notices = {};
}

void Session::restart(const sim::RunSetup& setup) {
    auto next = startRun(saveSlot_, simulation().content(), setup);
    if (!next) {
        return report(next.error());
    }
    replaceRun(std::move(*next));
    setup_ = setup;
}

bool Session::loadSave() {
    const content::ContentPtr content = simulation().content();
    report(saveSlot_.flush(simulation()));
    auto resumed = saveSlot_.resume(content, frame().seed);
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
        feedback_.notices.post(frame(), {say(phrasesOf(frame()).leftOut, missing), palette::bad});
    }
    return true;
}

void Session::replaceRun(replay::Playthrough run) {
    report(recorder_.finish(run_));
    run_ = std::move(run);
    events_.skip(simulation());
    recorder_.load(run_);
    feedback_.effects = {};
    onRunReplaced();
}

bool Session::canAutosave() const {
    return saveSlot_.canSave(simulation()) && !saveSlot_.wouldReplaceOtherSave();
}

void Session::save() {
    const Status written = saveSlot_.save(simulation());
    feedback_.notices.post(frame(), written ? Line{phrasesOf(frame()).saved, palette::good}
                                            : Line{written.error().message, palette::bad});
}

void Session::syncSaves() {
    report(saveSlot_.follow(simulation()));
}

Status Session::flushSaves(Intent reason) {
    if (run_.isInThePast()) {
        run_.seek(run_.endTick());
        events_.skip(simulation());
    }
    return reason == Intent::Quit && frame().rules().saving.onQuit && canAutosave()
               ? saveSlot_.save(simulation())
               : saveSlot_.flush(simulation());
}

Status Session::leave(Intent reason) {
    const Status recorded = recorder_.finish(run_);
    const Status saved = flushSaves(reason);
    return saved ? recorded : saved;
}

void Session::record(const std::filesystem::path& folder, const content::AssetReader& assets) {
    recorder_ = save::Recorder(folder, assets);
    recorder_.load(run_);
}

Status Session::saveRecording(const std::filesystem::path& file,
                              const content::AssetReader& assets) {
    run_.seal();
    return save::writeRecording(file, run_.recording(), assets);
}

void Session::addNote(std::string text, std::string screenshot) {
    run_.addNote(std::move(text), std::move(screenshot));
    report(recorder_.follow(run_));
}

void Session::report(const Status& status) {
    if (!status) {
        feedback_.notices.post(frame(), {status.error().message, palette::bad});
    }
}

} // namespace playbench::player
