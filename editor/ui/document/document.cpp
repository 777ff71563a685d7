#include "editor/ui/document/document.h"

#include "editor/project/storage.h"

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
        for (const Patch& patch : static_cast<const Step*>(later)->changes_.patches) {
            const auto own = std::ranges::find(changes_.patches, patch.key, &Patch::key);
            if (own == changes_.patches.end()) {
                changes_.patches.push_back(patch);
            } else {
                own->after = patch.after;
            }
        }
        setObsolete(changesNothing(changes_));
        return true;
    }

private:
    /// Undo and redo show what they changed.
    void replay(const ChangeSet& changes) {
        document_.perform(changes);
        document_.select({changes_.patches.front().key, changes_.pointer});
    }

    Document& document_;
    ChangeSet changes_;
    Gesture gesture_;
    bool isNew_ = true;
};

Document::Document() : analysis_(std::make_unique<Analysis>(Project())) {}

Status Document::open(const std::filesystem::path& path) {
    auto project = loadProject(path);
    if (!project) {
        return project.error();
    }
    std::error_code ignored;
    replace(std::filesystem::canonical(projectFolder(path), ignored), std::move(*project));
    return Done{};
}

void Document::close() {
    replace({}, Project());
}

Status Document::save() {
    Status status = saveProject(folder_, project(), saved_);
    if (status) {
        // Also ends the gesture, so that undo can come back to what was saved.
        undoStack_.setClean();
    }
    Q_EMIT saved();
    return status;
}

bool Document::isModified() const {
    return !patchesBetween(saved_, project()).empty();
}

std::vector<std::string> Document::conflicts() const {
    return changedOnDisk(folder_, project(), saved_);
}

const Json* Document::authored(const Location& location) const {
    const RecordPtr record = project().find(location.key);
    return record && record->value ? findValue(*record->value, location.pointer) : nullptr;
}

const Json* Document::shown(const Location& location) const {
    const Json* own = authored(location);
    return own != nullptr ? own : resolved(location);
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
    Location next = location;
    if (!project().find(next.key)) {
        next = {{next.key.type, ""}};
    }
    if (next != selection_) {
        selection_ = next;
        Q_EMIT selectionChanged();
    }
}

void Document::reveal(const Location& location) {
    select(location);
    Q_EMIT revealed();
}

void Document::replace(std::filesystem::path folder, Project project) {
    folder_ = std::move(folder);
    saved_ = project;
    analysis_ = std::make_unique<Analysis>(std::move(project));
    selection_ = {};
    lastGood_ = {};
    undoStack_.clear();
    Q_EMIT replaced();
}

void Document::perform(const ChangeSet& changes) {
    const std::set<RecordKey> records = analysis_->apply(changes);
    lastGood_.noteChanges(records);
    Q_EMIT changed(records);
    select(selection_);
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
