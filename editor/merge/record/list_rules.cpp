#include "editor/merge/record/entries.h"

#include <algorithm>

namespace playbench::editor {
namespace {

struct KnownList {
    /// Empty for any type.
    std::string_view type;
    std::string_view field;
    ListRules rules;
};

using enum ListRules::Order;

/// Any other list is a sequence.
constexpr std::array knownLists = {
    KnownList{"languages", "strings", {None, "key"}},
    KnownList{"tilesets", "tiles", {None, "index", "index"}},
    KnownList{"shops", "brackets", {Loose, "id", "from_wave"}},
    KnownList{"enemies", "phases", {Loose, "id", "health"}},
    KnownList{"loot_tables", "entries", {Loose, "id", "item"}},
    KnownList{"wave_tables", "members", {Loose, "id", "enemy"}},
    KnownList{"wave_tables", "boss_rules", {Loose, "id", "enemy"}},
    KnownList{"synergies", "needs", {Loose, "id", "tag"}},
    KnownList{"scenarios", "targets", {Loose, "id", "metric"}},
    KnownList{"scenarios", "expectations", {Loose}},
    KnownList{"scenarios", "input", {Whole}},
    KnownList{"levels", "entities", {Loose}},
    KnownList{"levels", "tilesets", {None}},
    KnownList{"levels", "points", {Outline}},
    KnownList{"", "triggers", {Loose}},
    KnownList{"", "modifiers", {Loose}},
};

} // namespace

ListRules rulesOfList(std::string_view type, std::string_view pointer) {
    const std::string field = lastStep(pointer);
    const auto* const known = std::ranges::find_if(knownLists, [&](const KnownList& list) {
        return list.field == field && (list.type.empty() || list.type == type);
    });
    return known != knownLists.end() ? known->rules : ListRules();
}

} // namespace playbench::editor
