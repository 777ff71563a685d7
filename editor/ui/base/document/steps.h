#pragma once

#include "editor/schema/compiling/team_schemas.h"
#include "editor/ui/base/document/document.h"

/// The document's steps of undo.
namespace playbench::editor::ui {

inline bool changesNothing(const ChangeSet& changes) {
    return std::ranges::all_of(
        changes.patches, [](const Patch& patch) { return holdTheSame(patch.before, patch.after); });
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
        document_.settle();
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

class Document::SpliceStep final : public QUndoCommand {
public:
    SpliceStep(Document& document, SpliceSet changes, Gesture gesture)
        : QUndoCommand(QString::fromStdString(changes.label).replace("&", "&&")),
          document_(document), changes_(std::move(changes)), gesture_(gesture) {}

    const SpliceSet& changes() const { return changes_; }
    int id() const override { return gesture_ == Gesture::None ? -1 : static_cast<int>(gesture_); }
    void undo() override { replay(changes_.inverted()); }
    void redo() override { replay(changes_); }

    bool mergeWith(const QUndoCommand* later) override {
        changes_.append(static_cast<const SpliceStep*>(later)->changes_.splices);
        setObsolete(changes_.splices.empty());
        return true;
    }

private:
    void replay(const SpliceSet& changes) {
        document_.perform(changes);
        if (document_.selection().key != changes.key) {
            document_.select({changes.key});
        }
    }

    Document& document_;
    SpliceSet changes_;
    Gesture gesture_;
};

} // namespace playbench::editor::ui
