#pragma once

#include <string>
#include <string_view>

namespace playbench::editor {

/// An id from any text: "Lion Ant" gives "Lion_Ant", and "-1" "minus_1". Empty if it has no Latin
/// letter or digit.
std::string idFromText(std::string_view text);

/// Whether that drops more than accents and punctuation, so that "Tank+" and "Tank", or "Волк 1"
/// and "Лис 1", give one id.
bool idLosesMeaning(std::string_view text);

} // namespace playbench::editor
