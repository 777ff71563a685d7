#include "editor/ui/base/document/document.h"

#include "editor/project/compare/merge.h"
#include "editor/project/store/link_files.h"
#include "editor/schema/team_schemas.h"
#include "editor/story/story_check.h"
#include "editor/ui/base/document/steps.h"

#include <QScopedValueRollback>
#include <QThreadPool>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::ui {

Gesture newGesture() {
    static int last = 0;
    return static_cast<Gesture>(++last);
}

Document::Document() {
    connect(&backlog_, &Backlog::resultReady, this, &Document::adoptBacklogResult);
    connect(&lastGood_, &LastGoodContent::compiled, this, &Document::compiled);
    connect(&lastGood_, &LastGoodContent::compiled, &story_, &StoryWatch::restart);
    connect(&story_, &StoryWatch::contentWanted, this, &Document::checkStory);
    connect(&story_, &StoryWatch::finished, this, &Document::adoptStoryFindings);
}

Status Document::open(const std::filesystem::path& path) {
    auto snapshot = takeSnapshot(path);
    if (!snapshot) {
        return snapshot.error();
    }
    std::error_code ignored;
    replace(std::filesystem::canonical(projectFolder(path), ignored), std::move(*snapshot));
    return Done{};
}

void Document::close() {
    replace({}, {});
}

Status Document::save() {
    settle();
    Status status = saveProject(folder_, project(), saved_.project);
    ++savedVersion_;
    if (status) {
        // Also ends the gesture, so that undo can come back to what was saved.
        undoStack_.setClean();
    }
    Q_EMIT saved();
    return status;
}

bool Document::isModified() const {
    return !backlog_.isEmpty() || !patchesBetween(saved_.project, project()).empty();
}

void Document::applyExternalChanges(const Snapshot& snapshot, const std::vector<Patch>& patches) {
    if (!patches.empty() || snapshot.project.faults() != project().faults()) {
        settle();
    }
    const bool isNews = !patchesBetween(saved_.project, snapshot.project).empty();
    saved_ = snapshot;
    ++savedVersion_;
    if (snapshot.project.faults() != project().faults()) {
        analysis_.setFaults(snapshot.project.faults());
        Q_EMIT changed({});
    }
    apply(ChangeSet{"reload outside changes", patches});
    if (isNews) {
        Q_EMIT saved();
    }
}

void Document::refresh(const std::set<RecordKey>& records) {
    settle();
    ChangeSet same;
    for (const RecordKey& key : records) {
        if (const RecordPtr record = project().find(key)) {
            same.patches.push_back({key, record, record});
        }
    }
    if (!same.patches.empty()) {
        perform(same);
    }
}

const Json* Document::authored(const Location& location) const {
    const RecordPtr record = project().find(location.key);
    return record && record->value ? findValue(*record->value, location.pointer) : nullptr;
}

const Json* Document::shown(const Location& location) const {
    const Json* own = authored(location);
    if (own != nullptr ||
        authored({location.key, childPointer("/multiply", pathOfPointer(location.pointer))}) ==
            nullptr) {
        return own != nullptr ? own : resolved(location);
    }
    const auto& chain = analysis_.resolved().find(location.key)->chain;
    const Json* inherited =
        chain.size() > 1 ? resolved({chain[1]->key, location.pointer}) : nullptr;
    const schema::Node* node = nodeAt(location);
    return inherited != nullptr || node == nullptr ? inherited : node->fallback.get();
}

const Json* Document::resolved(const Location& location) const {
    const Json* record = analysis_.resolved().valueOf(location.key);
    return record != nullptr ? findValue(*record, location.pointer) : nullptr;
}

const schema::Node* Document::nodeAt(const Location& location) const {
    const Json* record = resolved({location.key});
    return record != nullptr
               ? schema::nodeAt(project().schemaOf(location.key.type), *record, location.pointer)
               : nullptr;
}

std::span<const Diagnostic> Document::diagnosticsOf(const RecordKey& key) const {
    return std::ranges::equal_range(analysis_.diagnostics(), key.file(), {}, &Diagnostic::file);
}

std::string Document::nameOf(const RecordKey& key) const {
    const Json* record = resolved({key});
    return record != nullptr ? textOf(*record, record->contains("name") ? "name" : "title") : "";
}

bool Document::apply(const Edit& edit, Gesture gesture) {
    if (!edit) {
        Q_EMIT notified(QString::fromStdString(edit.error().message));
        return false;
    }
    if (changesNothing(*edit)) {
        return true;
    }
    settle();
    const Edit current = rebased(*edit);
    if (!current) {
        return apply(current);
    }
    undoStack_.push(new Step(*this, *current, gesture));
    return true;
}

/// An edit may have been made from a record that still lacked its latest splices.
Edit Document::rebased(const ChangeSet& changes) const {
    const auto isCurrent = [&](const Patch& patch) {
        return holdTheSame(patch.before, project().find(patch.key));
    };
    if (std::ranges::all_of(changes.patches, isCurrent)) {
        return changes;
    }
    bool clashes = false;
    const std::vector<Patch> merged =
        mergeChanges(project(), changes.patches, [&](const Conflict& /*conflict*/) {
            clashes = true;
            return Side::Ours;
        });
    if (clashes || merged.empty()) {
        return Error{"The level was still taking in your last stroke. Please do that again."};
    }
    return ChangeSet{changes.label, merged, changes.pointer};
}

bool Document::splice(const Result<SpliceSet>& edit, Gesture gesture) {
    if (!edit) {
        return apply(edit.error());
    }
    if (!edit->splices.empty()) {
        undoStack_.push(new SpliceStep(*this, *edit, gesture));
    }
    return true;
}

void Document::settle() {
    adoptBacklogResult();
    if (const ChangeSet rest = backlog_.takeRest(); !rest.patches.empty()) {
        const QScopedValueRollback catchingUp(catchingUpOn_, backlog_.key());
        perform(rest);
    }
}

void Document::adoptBacklogResult() {
    if (auto result = backlog_.takeResult()) {
        std::swap(analysis_, *result->analysis);
        // Freeing a large level takes longer than a frame.
        QThreadPool::globalInstance()->start([former = std::move(result->analysis)] {});
        const QScopedValueRollback catchingUp(catchingUpOn_, result->key);
        emitChanged(result->records);
    }
}

void Document::checkStory() {
    const bool isWanted =
        isOpen() && analysis_.count(Severity::Error) == 0 && story::hasStory(analysis_.resolved());
    const content::ContentPtr all = isWanted ? lastGoodContent() : nullptr;
    isCompiling() ? story_.restart() : story_.check(all);
}

void Document::adoptStoryFindings() {
    // The backlog may be reading the analysis. Its result starts the check again.
    if (backlog_.isEmpty() &&
        (std::exchange(hadFindings_, !story_.findings().empty()) || hadFindings_)) {
        analysis_.setStory(story::diagnosticsOf(analysis_.resolved(), story_.findings()));
        Q_EMIT changed({});
    }
    Q_EMIT storyChecked();
}

void Document::setWaveResults(WaveResults results) {
    waveResults_ = std::move(results);
    Q_EMIT waveResultsChanged();
}

void Document::setLiveQuests(std::map<std::string, LiveQuest> quests) {
    if (quests != liveQuests_) {
        liveQuests_ = std::move(quests);
        Q_EMIT questsProgressed();
    }
}

void Document::cancel(Gesture gesture) {
    const QUndoCommand* latest = undoStack_.command(undoStack_.index() - 1);
    if (latest == nullptr || latest->id() != static_cast<int>(gesture)) {
        return;
    }
    if (const auto* step = dynamic_cast<const Step*>(latest)) {
        apply(step->changes().inverted(), gesture);
    } else {
        perform(static_cast<const SpliceStep*>(latest)->changes().inverted());
        // The stack drops an obsolete step without undoing it again.
        const_cast<QUndoCommand*>(latest)->setObsolete(true);
        undoStack_.undo();
    }
}

void Document::select(const Location& location) {
    wasSelectedInTable_ = false;
    setSelection(location, {});
}

void Document::selectInTable(const Location& location, std::vector<Location> rows) {
    wasSelectedInTable_ = true;
    setSelection(location, std::move(rows));
}

void Document::setSelection(const Location& location, std::vector<Location> rows) {
    if (isLink(location.key)) {
        return;
    }
    Location next = location;
    if (!project().find(next.key)) {
        const bool hasType =
            next.key.type.empty() || project().catalog().find(next.key.type) != nullptr;
        next = {hasType ? RecordKey{next.key.type, ""} : RecordKey::project()};
        rows.clear();
    }
    if (rows.size() == 1) {
        rows.clear();
    }
    fieldInUse_ = next;
    if (next != selection_ || rows != selectedRows_) {
        selection_ = next;
        selectedRows_ = std::move(rows);
        Q_EMIT selectionChanged();
    }
}

void Document::reveal(const Location& location) {
    select(location);
    Q_EMIT revealed();
}

void Document::replace(std::filesystem::path folder, Snapshot snapshot) {
    backlog_.takeResult();
    backlog_.clear();
    formerCatalogs_ = {project().sharedCatalog()};
    folder_ = std::move(folder);
    saved_ = std::move(snapshot);
    analysis_ = Analysis(saved_.project);
    ++savedVersion_;
    ++structureVersion_;
    selection_ = {};
    selectedRows_.clear();
    lastGood_.clear();
    story_.restart();
    undoStack_.clear();
    Q_EMIT replaced();
}

void Document::perform(const ChangeSet& changes) {
    const auto catalog = project().sharedCatalog();
    const std::set<RecordKey> records = analysis_.apply(changes);
    if (catalog != project().sharedCatalog()) {
        formerCatalogs_.push_back(catalog);
    }
    if (std::ranges::any_of(changes.patches, [](const Patch& patch) {
            return !patch.before || !patch.after || patch.key.isSchema();
        })) {
        ++structureVersion_;
    }
    emitChanged(records);
}

void Document::perform(const SpliceSet& changes) {
    // Up to this size, a record is written out and checked within a few milliseconds.
    constexpr std::size_t smallBytes = std::size_t{128} * 1024;
    if (backlog_.key() != changes.key) {
        settle();
    }
    backlog_.add(changes);
    Q_EMIT spliced(changes);
    if (project().find(changes.key)->bytes->size() <= smallBytes) {
        settle();
    }
}

void Document::emitChanged(const std::set<RecordKey>& records) {
    std::vector<Location> rows = selectedRows_;
    std::erase_if(rows, [&](const Location& row) {
        return records.contains(row.key) && resolved(row) == nullptr;
    });
    lastGood_.noteChanges(records);
    story_.restart();
    Q_EMIT changed(records);
    if (!project().find(selection_.key) || rows.size() < selectedRows_.size()) {
        setSelection(selection_, {});
    }
}

std::string rowPointerOf(const Document& document, const Location& location) {
    const schema::Node* type = document.project().catalog().find(location.key.type);
    const std::vector<std::string> steps = pointerSteps(location.pointer);
    if (type == nullptr || type->rows.empty() || steps.size() < 2 || steps[0] != type->rows) {
        return "";
    }
    const std::string row = childPointer(childPointer("", steps[0]), steps[1]);
    return document.resolved({location.key, row}) != nullptr ? row : "";
}

std::string inspectedPointerOf(const Document& document, const Location& location) {
    for (std::string pointer = location.pointer; !pointer.empty();
         pointer = parentPointer(pointer)) {
        const schema::Node* node = document.nodeAt({location.key, pointer});
        if (node != nullptr && node->inspected &&
            document.resolved({location.key, pointer}) != nullptr) {
            return pointer;
        }
    }
    return rowPointerOf(document, location);
}

} // namespace playbench::editor::ui
