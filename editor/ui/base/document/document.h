#pragma once

#include "editor/checks/analysis.h"
#include "editor/project/edits.h"
#include "editor/project/store/storage.h"
#include "editor/ui/base/document/backlog.h"
#include "editor/ui/base/document/last_good_content.h"
#include "editor/ui/base/document/story_watch.h"
#include "runtime/base/maths.h"

#include <QObject>
#include <QUndoStack>

#include <filesystem>

namespace playbench::replay {
struct Recording;
} // namespace playbench::replay

namespace playbench::editor::ui {

/// Edits of one gesture, such as typing a word or dragging a point, are one undo step.
enum class Gesture : int { None = 0 }; // NOLINT(performance-enum-size): it counts gestures

Gesture newGesture();

/// A quest that the playtest has started.
struct LiveQuest {
    bool isComplete = false;
    /// By objective.
    std::vector<int> progress;

    friend bool operator==(const LiveQuest&, const LiveQuest&) = default;
};

/// What the balance lab last found for a wave table.
struct WaveResults {
    std::string table;
    /// By bot, for each wave from the first: the share of runs that were not lost by its end.
    std::vector<std::pair<std::string, std::vector<double>>> survival;
    /// Whether the project has changed since.
    bool isStale = false;
};

/// The open project, with the undo history, selection and problems that all panels share.
class Document : public QObject {
    Q_OBJECT
    Q_MOC_INCLUDE("runtime/replay/recording.h")

public:
    Document();

    Status open(const std::filesystem::path& path);
    void close();
    Status save();

    bool isOpen() const { return !folder_.empty(); }
    bool isModified() const;
    const std::filesystem::path& folder() const { return folder_; }
    /// What the folder held when it was last read or written.
    const Snapshot& snapshot() const { return saved_; }
    /// Changes whenever that does.
    int savedVersion() const { return savedVersion_; }
    /// Notes what the folder now holds, and applies the patches that merge it, as a step of undo.
    void applyExternalChanges(const Snapshot& snapshot, const std::vector<Patch>& patches);
    /// Checks and shows the records afresh, because files that they name have changed.
    void refresh(const std::set<RecordKey>& records);

    /// For a moment after a splice to a large record, these lack it. `settle` waits for that.
    const Analysis& analysis() const { return analysis_; }
    const Project& project() const { return analysis_.project(); }

    /// Changes whenever a record comes or goes, or a schema changes.
    int structureVersion() const { return structureVersion_; }

    /// Null if the project has had errors ever since it was opened, or is still being compiled.
    const content::ContentPtr& lastGoodContent() { return lastGood_.of(analysis_); }
    bool isCompiling() const { return lastGood_.isCompiling(); }
    /// Its findings are among the diagnostics, and lag behind while it is checking.
    const StoryWatch& storyWatch() const { return story_; }
    /// By id; empty without a playtest.
    const std::map<std::string, LiveQuest>& liveQuests() const { return liveQuests_; }
    void setLiveQuests(std::map<std::string, LiveQuest> quests);
    /// Whether a playtest has a game, paused or not.
    bool isPlaytesting() const { return isPlaytesting_; }
    void setPlaytesting(bool isPlaytesting) { isPlaytesting_ = isPlaytesting; }
    const WaveResults& waveResults() const { return waveResults_; }
    void setWaveResults(WaveResults results);

    /// Null unless the record's own file has a value there.
    const Json* authored(const Location& location) const;
    /// The authored value, or else the inherited or default one, before the record's `multiply`.
    const Json* shown(const Location& location) const;
    const Json* resolved(const Location& location) const;
    /// Null if the schema has no such field.
    const schema::Node* nodeAt(const Location& location) const;
    std::span<const Diagnostic> diagnosticsOf(const RecordKey& key) const;
    /// The record's name or title; empty if it has none.
    std::string nameOf(const RecordKey& key) const;

    /// Returns whether it was carried out. A refusal goes to `notified`.
    bool apply(const Edit& edit, Gesture gesture = Gesture::None);
    /// The same for a splice. Those who follow `spliced` have it at once, whatever the record's
    /// size.
    bool splice(const Result<SpliceSet>& edit, Gesture gesture = Gesture::None);
    void settle();
    /// While `changed` only tells of splices that `spliced` has told of, their record.
    const RecordKey& catchingUpOn() const { return catchingUpOn_; }
    /// Takes back the gesture's edits, if they are the latest.
    void cancel(Gesture gesture);
    QUndoStack& undoStack() { return undoStack_; }

    const Location& selection() const { return selection_; }
    /// The records, or entries of one, that are selected together; empty unless there are several.
    const std::vector<Location>& selectedRows() const { return selectedRows_; }
    bool wasSelectedInTable() const { return wasSelectedInTable_; }
    void select(const Location& location);
    /// `rows` include the one that `location` lies in.
    void selectInTable(const Location& location, std::vector<Location> rows);
    /// Selects, and asks for the field to be shown and given the keyboard.
    void reveal(const Location& location);
    /// The selection, or the field of it that last had the keyboard in the inspector.
    const Location& fieldInUse() const { return fieldInUse_; }
    void setFieldInUse(const Location& field) { fieldInUse_ = field; }

    /// Where the pointer is in the selected level, for a playtest to start at.
    const std::optional<Vec2>& cursor() const { return cursor_; }
    void setCursor(const std::optional<Vec2>& spot) { cursor_ = spot; }

Q_SIGNALS:
    /// Another project, or none, is open.
    void replaced();
    /// After every edit, undo and redo, with the records whose resolved values may have changed.
    void changed(const std::set<playbench::editor::RecordKey>& records);
    void spliced(const playbench::editor::SpliceSet& changes);
    /// The folder and the project have been brought together, by a save or by reading.
    void saved();
    /// `lastGoodContent` has caught up.
    void compiled();
    void selectionChanged();
    void revealed();
    /// For a playtest from the selection.
    void playRequested(bool askForBuild);
    /// For the playtest to play a recorded run from its start.
    void replayRequested(const playbench::replay::Recording& recording);
    /// For the preview to play the selected dialogue from the selected line, or to show a path.
    void previewRequested();
    void pathRequested(const playbench::editor::story::Finding& finding);
    void questsProgressed();
    void waveResultsChanged();
    /// The story check has ended, whether or not that changed the diagnostics.
    void storyChecked();
    void notified(const QString& message);

private:
    class Step;
    class SpliceStep;

    void replace(std::filesystem::path folder, Snapshot snapshot);
    void setSelection(const Location& location, std::vector<Location> rows);
    void perform(const ChangeSet& changes);
    void perform(const SpliceSet& changes);
    void adoptBacklogResult();
    void checkStory();
    void adoptStoryFindings();
    void emitChanged(const std::set<RecordKey>& records);
    Edit rebased(const ChangeSet& changes) const;

    std::filesystem::path folder_;
    Analysis analysis_{Project()};
    Snapshot saved_;
    Backlog backlog_{analysis_, saved_.project};
    RecordKey catchingUpOn_;
    std::optional<Vec2> cursor_;
    int savedVersion_ = 0;
    int structureVersion_ = 0;
    /// Widgets point into a schema until they are deleted, which may be after it has been replaced.
    std::vector<std::shared_ptr<const schema::Catalog>> formerCatalogs_;
    LastGoodContent lastGood_;
    StoryWatch story_;
    bool hadFindings_ = false;
    std::map<std::string, LiveQuest> liveQuests_;
    bool isPlaytesting_ = false;
    WaveResults waveResults_;
    Location selection_;
    Location fieldInUse_;
    std::vector<Location> selectedRows_;
    bool wasSelectedInTable_ = false;
    QUndoStack undoStack_;
};

/// The entry of its record's rows that a location lies in, such as "/waves/3"; empty if none.
std::string rowPointerOf(const Document& document, const Location& location);

/// The part of a record that the inspector shows for a location: a row, an entry that is
/// `x-inspected`, or else all of it.
std::string inspectedPointerOf(const Document& document, const Location& location);

} // namespace playbench::editor::ui
