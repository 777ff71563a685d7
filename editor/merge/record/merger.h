#pragma once

#include "editor/merge/record/entries.h"
#include "editor/merge/record/merge_policy.h"

namespace playbench::editor {

/// Merges three versions of one record, field by field and entry by entry.
class Merger {
public:
    Merger(RecordKind kind, const Chooser& choose) : kind_(std::move(kind)), choose_(choose) {}

    std::optional<Json> mergeRecord(const Versions& record);

private:
    struct Place {
        std::string pointer;
        /// Null where no schema is known.
        const schema::Node* node = nullptr;
        /// Whether a value that is left out may come from another record.
        bool mayInherit = false;
    };

    std::optional<Json> merge(const Versions& value, const Place& place);
    std::optional<Json> mergeCollections(const Versions& value, const Place& place);
    Json mergeObjects(const Versions& object, const Place& place);
    Result<Json> mergeLists(const Versions& lists, const Place& place);
    Json mergeEntries(const Versions& lists, const Pairing& pairing, const Place& place);
    std::optional<Json> mergeEntry(const Versions& lists, const PairedEntry& entry,
                                   const Place& place);
    Json mergeRows(const Versions& rows, const Place& place, bool areWalls);
    std::optional<Json> mergeLevel(const Versions& level, const Place& place);

    /// Asks, and returns the value that is chosen.
    std::optional<Json> settle(const Versions& value, const Place& place,
                               const std::string& reason = {});
    /// Moves the undecided conflicts from `first` on into `holder`, which lies at `pointer`.
    void noteUndecided(std::size_t first, Json& holder, const std::string& pointer);
    /// What `work` gives without asking anyone; empty if it meets a conflict.
    std::optional<Json>
    withoutConflict(const std::function<std::optional<Json>(Merger&)>& work) const;

    RecordKind kind_;
    const Chooser& choose_;
    std::vector<Conflict> undecided_;
};

} // namespace playbench::editor
