#pragma once

#include "runtime/content/json.h"

#include <cstdint>

/// Works out which entries of two versions of a list are the same ones.
namespace playbench::editor {

/// For each entry of the later version, its position in the earlier one; empty for a new entry.
using Origins = std::vector<std::optional<std::size_t>>;

enum class Certainty : std::uint8_t {
    Sure,
    /// Another value stands in its place, which may be an edit of it or a new entry.
    Rewritten,
    /// The two versions can be read in several ways.
    Unsure,
};

struct Alignment {
    Origins origins;
    /// For each entry of the earlier version, how certain it is what became of it.
    std::vector<Certainty> certainties;
};

/// Entries go by `keyField`, and those without it by what they hold and by their order.
Alignment matchEntries(const Json& before, const Json& after, std::string_view keyField = "id");

/// The likeliest reading, for showing differences.
Origins alignEntries(const Json& before, const Json& after);

/// The fewest entries that must have moved: those outside a longest run that kept its order.
std::vector<bool> movedEntries(const Origins& origins);

/// An entry's text or number under `keyField`; empty if it has none.
std::string entryKey(const Json& entry, std::string_view keyField);

} // namespace playbench::editor
