#pragma once

#include "editor/checks/survey/facts.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

/// "'a' → 'b' → 'a'", from the ids of a cycle. The middle of a long one is left out.
inline std::string describeCycle(const std::vector<std::string>& ids,
                                 std::string_view arrow = " → ") {
    constexpr std::size_t mostShown = 12;
    std::string text;
    for (std::size_t index = 0; index < std::min(ids.size(), mostShown); ++index) {
        text += inQuotes(ids[index]) + std::string(arrow);
    }
    if (ids.size() > mostShown) {
        text += std::to_string(ids.size() - mostShown) + " more" + std::string(arrow);
    }
    return text + inQuotes(ids.front());
}

/// The ids of the records that the cycle leaves, in order.
inline std::vector<std::string> idsAlong(const std::vector<Link>& cycle) {
    std::vector<std::string> ids;
    ids.reserve(cycle.size());
    for (const Link& link : cycle) {
        ids.push_back(link.from.id);
    }
    return ids;
}

} // namespace playbench::editor
