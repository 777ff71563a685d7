#pragma once

#include <string>
#include <string_view>

namespace playbench::editor {

/// An id from any text: "Lion Ant" gives "Lion_Ant". Empty if it has no Latin letter or digit.
std::string idFromText(std::string_view text);

} // namespace playbench::editor
