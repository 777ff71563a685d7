#pragma once

#include "editor/merge/named_entries.h"

namespace playbench::editor {

/// Follows ways through lists from one side's records to the merged ones.
class EntryFollower {
public:
    EntryFollower(const Project& base, const Project& side, const Project& merged)
        : base_(base), side_(side), merged_(merged) {}

    /// Empty if an entry on the way is gone or not certain.
    std::optional<Steps> follow(const EntryUse& use);

private:
    /// One value in each of the three projects. Any may be null.
    struct Values {
        const Json* base = nullptr;
        const Json* side = nullptr;
        const Json* merged = nullptr;
    };

    /// Where one of the side's entries is in the other two lists.
    struct Move {
        std::optional<std::size_t> basePosition;
        std::optional<std::size_t> mergedPosition;
        bool isCertain = true;
    };

    struct ListMoves {
        std::vector<Move> moves;
        std::map<std::string, std::size_t> positionsById;
    };

    /// All are null if the side's is the merged one.
    Values recordsOf(const RecordKey& key);
    const ListMoves& movesOf(const Values& lists);

    const Project& base_;
    const Project& side_;
    const Project& merged_;
    std::map<RecordKey, std::array<JsonPtr, 3>> records_;
    std::map<const Json*, ListMoves> lists_;
};

} // namespace playbench::editor
