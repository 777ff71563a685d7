#pragma once

#include "runtime/player/game/feedback.h"
#include "runtime/save/recorder.h"
#include "runtime/save/save_slot.h"
#include "runtime/sim/api/simulation.h"

#include <filesystem>
#include <functional>

namespace playbench::player {

/// Starts a run with the profiles that `saveSlot` has on disk.
Result<replay::Playthrough> startRun(save::SaveSlot& saveSlot, const content::ContentPtr& content,
                                     sim::RunSetup setup);

/// The run being played, kept in step with its files: the saved game, the profiles and the
/// recording. A failure that no caller waits for is shown as a notice.
class Session {
public:
    Session(replay::Playthrough run, save::SaveSlot saveSlot, Feedback& feedback);

    /// Called when another run has taken the place of this one.
    std::function<void()> onRunReplaced;

    const replay::Playthrough& run() const { return run_; }
    const sim::Simulation& simulation() const { return run_.simulation(); }
    const sim::Frame& frame() const { return simulation().frame(); }
    /// What the run was started with, with the seed and the number of players as chosen in the
    /// game. In a mode with profiles it also has their characters, so that it leads to the camp.
    sim::RunSetup setup() const;

    Status apply(const replay::Action& action);
    void setInput(int player, const sim::Input& input);
    void step();
    void seek(int tick, std::optional<int> commands);
    void takeOver() { run_.takeOver(); }
    void restart(const sim::RunSetup& setup);
    /// Returns whether the saved game has replaced the run.
    bool loadSave();

    const save::SaveSlot& saves() const { return saveSlot_; }
    /// Whether the run would autosave over another run's save, and the player has yet to decide.
    bool needsOverwriteAnswer() const { return saveSlot_.waitsForAnswer(simulation()); }
    void allowOverwrite(bool isAllowed) { saveSlot_.answer(isAllowed); }
    void save();
    /// Writes the profiles and a strict run's save, if they are due.
    void syncSaves();
    /// Writes what is pending of the profiles and the save. On Quit it saves if the mode says so.
    Status flushSaves(Intent reason);
    /// The same, and finishes the recording. It asks nothing.
    Status leave(Intent reason);

    /// Keeps each run on disk in that folder from now on.
    void record(const std::filesystem::path& folder, const content::AssetReader& assets);
    Status saveRecording(const std::filesystem::path& file, const content::AssetReader& assets);
    void addNote(std::string text, std::string screenshot);

    /// Shows a failure as a notice.
    void report(const Status& status);

private:
    std::span<const sim::Event> readEvents();
    void afterChange();
    bool canAutosave() const;
    void replaceRun(replay::Playthrough run);

    replay::Playthrough run_;
    sim::RunSetup setup_;
    save::SaveSlot saveSlot_;
    save::Recorder recorder_;
    sim::EventReader events_;
    Feedback& feedback_;
};

} // namespace playbench::player
