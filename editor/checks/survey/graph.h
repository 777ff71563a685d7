#pragma once

#include <map>
#include <vector>

namespace playbench::editor {

/// By node, the nodes that it leads to.
using Successors = std::vector<std::vector<int>>;

/// The strongly connected components, each after all that it leads to. Takes linear time and no
/// recursion, so a chain may be as long as a project.
std::vector<std::vector<int>> componentsOf(const Successors& graph);

/// A directed graph whose nodes are numbered as they are first named.
template <class Name>
struct NamedGraph {
    std::map<Name, int> numbers;
    std::vector<Name> names;
    Successors successors;

    int node(const Name& name) {
        const auto [found, isNew] = numbers.emplace(name, static_cast<int>(names.size()));
        if (isNew) {
            names.push_back(name);
            successors.emplace_back();
        }
        return found->second;
    }

    void link(const Name& from, const Name& to) {
        const int source = node(from);
        const int target = node(to);
        successors[source].push_back(target);
    }
};

} // namespace playbench::editor
