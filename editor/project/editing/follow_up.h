#pragma once

#include "editor/project/editing/dependents.h"
#include "editor/project/editing/draft.h"

namespace playbench::editor {

/// An edit that is growing by what follows from it.
class FollowUp {
public:
    FollowUp(const Project& before, ChangeSet changes);

    const Project& before() const { return before_; }
    /// With the edit and all that has been added.
    const Project& after() const { return after_; }

    void add(const std::vector<Patch>& patches);
    /// Does nothing if the record cannot be edited.
    void change(const RecordKey& key, const std::function<void(Draft&)>& act);
    ChangeSet finish() { return std::move(changes_); }

private:
    const Project& before_;
    Project after_;
    ChangeSet changes_;
};

/// The record, then those that extend it, each after its base. With a pointer, only those that
/// inherit what is there.
std::vector<RecordKey> familyOf(const Project& project, const RecordKey& key,
                                const std::string& inherited = {});

/// One list, before and after an edit.
struct ListEdit {
    Location list;
    /// The records that have this list: its own, and those that inherit it.
    std::vector<RecordKey> holders;
    const Json& before;
    const Json& after;
    const EntryPositions& positions;
};

/// Jumps, `progress` actions, exits, translations and `multiply` paths.
void followNames(FollowUp& edit, const ListEdit& change);

/// Renumbers the tiles. It fails if a tileset that still has tiles was removed.
Status followTilesets(FollowUp& edit, const ListEdit& change);

/// Scales what is placed in pixels, so that it stays on its tiles.
void followTileSize(FollowUp& edit, const RecordKey& level);

} // namespace playbench::editor
