#pragma once

#include <string>
#include <vector>

namespace playbench::editor {

/// A set of names in which a slip is looked up without comparing it with every name.
class NameIndex {
public:
    explicit NameIndex(std::vector<std::string> names = {});

    /// Sorted, each once.
    const std::vector<std::string>& all() const { return names_; }
    bool contains(const std::string& name) const;
    /// The candidates for closestWord: all names of a small set, and otherwise those that begin or
    /// end most like `word`.
    std::vector<std::string> near(const std::string& word) const;

    friend bool operator==(const NameIndex&, const NameIndex&) = default;

private:
    std::vector<std::string> names_;
    /// Each name backwards, sorted. Empty for a small set.
    std::vector<std::string> reversed_;
};

} // namespace playbench::editor
