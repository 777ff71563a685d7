#pragma once

#include "editor/project/field_values.h"
#include "editor/project/record.h"

#include <array>

namespace playbench::editor {

/// One of a recipe's two ingredients, as its record states it.
struct RecipePart {
    RecordKey key;
    std::string pointer;
    std::string levelPointer;
    double level = 1;
};

/// The weapon, then the catalyst.
inline std::array<RecipePart, 2> partsOf(const Json* recipe) {
    const std::string kind = textAt(recipe, "/catalyst/kind");
    const auto part = [&](const std::string& type, const std::string& pointer,
                          const std::string& level) {
        return RecipePart{
            {type, textAt(recipe, pointer)}, pointer, level, numberAt(recipe, level, 1)};
    };
    return {part("weapons", "/weapon", "/weapon_level"),
            part(kind + "s", childPointer("/catalyst", kind), "/catalyst/level")};
}

inline RecordKey resultOf(const Json* recipe) {
    return {"weapons", textAt(recipe, "/result")};
}

} // namespace playbench::editor
