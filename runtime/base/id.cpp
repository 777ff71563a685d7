#include "runtime/base/id.h"

#include "runtime/base/limits.h"

#include <algorithm>

namespace playbench {

bool isValidId(std::string_view text) {
    return !text.empty() && text.size() <= limits::idCharacters && text.front() != '-' &&
           std::ranges::all_of(text, isIdCharacter);
}

} // namespace playbench
