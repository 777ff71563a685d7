#include "editor/checks/survey/name_index.h"

#include <algorithm>
#include <span>

namespace playbench::editor {
namespace {

constexpr std::ptrdiff_t namesOnEachSide = 16;
constexpr std::ptrdiff_t smallSet = 4 * namesOnEachSide;

std::string backwards(const std::string& name) {
    return {name.rbegin(), name.rend()};
}

std::span<const std::string> neighboursIn(const std::vector<std::string>& sorted,
                                          const std::string& word) {
    const std::ptrdiff_t middle =
        std::clamp(std::ranges::lower_bound(sorted, word) - sorted.begin(), namesOnEachSide,
                   std::ssize(sorted) - namesOnEachSide);
    return std::span(sorted).subspan(middle - namesOnEachSide, 2 * namesOnEachSide);
}

} // namespace

NameIndex::NameIndex(std::vector<std::string> names) : names_(std::move(names)) {
    std::ranges::sort(names_);
    names_.erase(std::ranges::unique(names_).begin(), names_.end());
    if (std::ssize(names_) > smallSet) {
        std::ranges::transform(names_, std::back_inserter(reversed_), backwards);
        std::ranges::sort(reversed_);
    }
}

bool NameIndex::contains(const std::string& name) const {
    return std::ranges::binary_search(names_, name);
}

std::vector<std::string> NameIndex::near(const std::string& word) const {
    if (reversed_.empty()) {
        return names_;
    }
    const auto byBeginning = neighboursIn(names_, word);
    std::vector<std::string> found(byBeginning.begin(), byBeginning.end());
    for (const std::string& reversed : neighboursIn(reversed_, backwards(word))) {
        if (std::string name = backwards(reversed);
            !std::ranges::binary_search(byBeginning, name)) {
            found.push_back(std::move(name));
        }
    }
    return found;
}

} // namespace playbench::editor
