#pragma once

#include "editor/merge/record/versions.h"
#include "editor/project/compare/alignment.h"
#include "runtime/base/result.h"

/// The entries of three versions of a list, each once, in their merged order.
namespace playbench::editor {

/// What the entries of a list mean, as far as merging needs to know.
struct ListRules {
    enum class Order : std::uint8_t {
        /// An entry's neighbours are part of its meaning.
        Sequence,
        /// An order is kept where possible, and the same entry is not added twice.
        Loose,
        /// The order means nothing.
        None,
        /// The corners of a shape, which has only one way between two of them.
        Outline,
        /// Parts of two versions make no sense together.
        Whole,
    };

    Order order = Order::Sequence;
    /// The field that says which entry it is.
    std::string_view keyField = "id";
    /// A field that may be edited, but that two entries should not share. A list that is sorted by
    /// it stays sorted.
    std::string_view uniqueField = {};
};

/// For the list at `pointer` in a record of this type.
ListRules rulesOfList(std::string_view type, std::string_view pointer);

struct PairedEntry {
    /// Its position in each version.
    std::array<std::optional<std::size_t>, 3> at = {};
    /// How certain it is that each side's entry is the base's.
    std::array<Certainty, 3> certainty = {};
    /// Whether one side has started to name it, which is as much against its removal as an edit.
    std::array<bool, 3> isWanted = {};

    Versions valuesIn(const Versions& lists) const;
    /// Whether one side has removed it and the other has no objection, or both have.
    bool isRemoved(const Versions& lists) const;
};

struct Pairing {
    /// Those of the base first, in its order.
    std::vector<PairedEntry> entries;
    /// For each version, the entry at each position.
    std::array<std::vector<std::size_t>, 3> byPosition;
    /// The entries that either side has, in their merged order.
    std::vector<std::size_t> order;
};

/// All three must be lists. A failure says why no order is certain.
Result<Pairing> pairEntries(const Versions& lists, const ListRules& rules);

} // namespace playbench::editor
