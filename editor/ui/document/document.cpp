#include "editor/ui/document/document.h"

#include "editor/schema/team_schemas.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

bool changesNothing(const ChangeSet& changes) {
    return std::ranges::all_of(
        changes.patches, [](const Patch& patch) { return holdTheSame(patch.before, patch.after); });
}

} // namespace

Gesture newGesture() {
    static int last = 0;
    return static_cast<Gesture>(++last);
}

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, ChangeSet changes, Gesture gesture)
        : QUndoCommand(QString::fromStdString(changes.label).replace("&", "&&")),
          document_(document), changes_(std::move(changes)), gesture_(gesture) {}

    const ChangeSet& changes() const { return changes_; }
    int id() const override { return gesture_ == Gesture::None ? -1 : static_cast<int>(gesture_); }

    void undo() override { replay(changes_.inverted()); }

    void redo() override {
        if (std::exchange(isNew_, false)) {
            document_.perform(changes_);
        } else {
            replay(changes_);
        }
    }

    bool mergeWith(const QUndoCommand* later) override {
        changes_.append(static_cast<const Step*>(later)->changes_.patches);
        setObsolete(changesNothing(changes_));
        return true;
    }

private:
    /// Undo and redo show what they changed.
    void replay(const ChangeSet& changes) {
        document_.perform(changes);
        const RecordKey& first = changes_.patches.front().key;
        const auto made = std::ranges::find(changes.patches, nullptr, &Patch::before);
        if (first.isSchema()) {
            document_.select({{schema::typeOfFile(first.id + ".json"), ""}});
        } else if (!document_.project().find(first) && made != changes.patches.end()) {
            document_.select({made->key});
        } else if (std::ranges::count(document_.selectedRows(), first, &Location::key) == 0) {
            document_.select({first, changes_.pointer});
        }
    }

    Document& document_;
    ChangeSet changes_;
    Gesture gesture_;
    bool isNew_ = true;
};

Document::Document() : analysis_(std::make_unique<Analysis>(Project())) {
    connect(&lastGood_, &LastGoodContent::compiled, this, &Document::compiled);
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
    return !patchesBetween(saved_.project, project()).empty();
}

void Document::takeIn(const Snapshot& snapshot, const std::vector<Patch>& patches) {
    const bool isNews = !patchesBetween(saved_.project, snapshot.project).empty();
    saved_ = snapshot;
    ++savedVersion_;
    if (snapshot.project.faults() != project().faults()) {
        analysis_->setFaults(snapshot.project.faults());
        Q_EMIT changed({});
    }
    apply(ChangeSet{"reload outside changes", patches});
    if (isNews) {
        Q_EMIT saved();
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
    const auto& chain = analysis_->resolved().find(location.key)->chain;
    const Json* inherited =
        chain.size() > 1 ? resolved({chain[1]->key, location.pointer}) : nullptr;
    const schema::Node* node = nodeAt(location);
    return inherited != nullptr || node == nullptr ? inherited : node->fallback.get();
}

const Json* Document::resolved(const Location& location) const {
    const Json* record = analysis_->resolved().valueOf(location.key);
    return record != nullptr ? findValue(*record, location.pointer) : nullptr;
}

const schema::Node* Document::nodeAt(const Location& location) const {
    const Json* record = resolved({location.key});
    return record != nullptr
               ? schema::nodeAt(project().schemaOf(location.key.type), *record, location.pointer)
               : nullptr;
}

std::span<const Diagnostic> Document::diagnosticsOf(const RecordKey& key) const {
    return std::ranges::equal_range(analysis_->diagnostics(), key.file(), {}, &Diagnostic::file);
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
    if (!changesNothing(*edit)) {
        undoStack_.push(new Step(*this, *edit, gesture));
    }
    return true;
}

void Document::cancel(Gesture gesture) {
    const QUndoCommand* latest = undoStack_.command(undoStack_.index() - 1);
    if (latest != nullptr && latest->id() == static_cast<int>(gesture)) {
        apply(static_cast<const Step*>(latest)->changes().inverted(), gesture);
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
    formerCatalogs_ = {project().sharedCatalog()};
    folder_ = std::move(folder);
    saved_ = std::move(snapshot);
    analysis_ = std::make_unique<Analysis>(saved_.project);
    ++savedVersion_;
    ++structureVersion_;
    selection_ = {};
    selectedRows_.clear();
    lastGood_.clear();
    undoStack_.clear();
    Q_EMIT replaced();
}

void Document::perform(const ChangeSet& changes) {
    const auto catalog = project().sharedCatalog();
    const std::set<RecordKey> records = analysis_->apply(changes);
    if (catalog != project().sharedCatalog()) {
        formerCatalogs_.push_back(catalog);
    }
    if (std::ranges::any_of(changes.patches, [](const Patch& patch) {
            return !patch.before || !patch.after || patch.key.isSchema();
        })) {
        ++structureVersion_;
    }
    std::vector<Location> rows = selectedRows_;
    std::erase_if(rows, [&](const Location& row) {
        return records.contains(row.key) && resolved(row) == nullptr;
    });
    lastGood_.noteChanges(records);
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

} // namespace playbench::editor::ui
