#include "editor/schema/evaluated.h"

#include "editor/schema/patterns/patterns.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::schema {
namespace {

/// The standard counts only the schemas that the value fits. Where it must fit one and does not, it
/// is invalid in any case, and counting that schema too keeps one mistake from being told twice.
class Evaluation {
public:
    Evaluation(const Json& value, const Fits& fits)
        : value_(value), fits_(fits), marks_(value.size()) {}

    std::vector<bool> marksOf(const Node& node) {
        addRules(node);
        return std::move(marks_);
    }

private:
    void addPart(const Node* part) {
        if (part == nullptr || !seen_.insert(part).second) {
            return;
        }
        if ((value_.is_array() ? part->unevaluatedItems : part->unevaluatedProperties) != nullptr) {
            marks_.assign(marks_.size(), true);
        } else {
            addRules(part->written != nullptr ? *part->written : *part);
        }
    }

    void addRules(const Node& node) {
        std::size_t index = 0;
        for (auto child = value_.begin(); child != value_.end(); ++child, ++index) {
            marks_[index] = marks_[index] || (value_.is_array() ? coversEntry(node, index, *child)
                                                                : coversMember(node, child.key()));
        }
        addPart(node.base);
        for (const Node* part : node.allOf) {
            addPart(part);
        }
        addBranches(node.anyOf);
        addBranches(node.oneOf);
        if (node.condition != nullptr && fits_(*node.condition, value_)) {
            addPart(node.condition);
            addPart(node.whenTrue);
        } else if (node.condition != nullptr) {
            addPart(node.whenFalse);
        }
        for (const Dependency& dependency : node.dependencies) {
            addPart(value_.contains(dependency.key) ? dependency.node : nullptr);
        }
    }

    void addBranches(const std::vector<const Node*>& branches) {
        std::vector<const Node*> fitting;
        std::ranges::copy_if(branches, std::back_inserter(fitting),
                             [&](const Node* branch) { return fits_(*branch, value_); });
        for (const Node* branch : fitting.empty() ? branches : fitting) {
            addPart(branch);
        }
    }

    bool coversEntry(const Node& node, std::size_t index, const Json& entry) const {
        return index < node.leadingItems.size() || node.items != nullptr ||
               (node.containsEvaluates && node.contains != nullptr && fits_(*node.contains, entry));
    }

    static bool coversMember(const Node& node, const std::string& key) {
        return node.additionalProperties != nullptr ||
               findProperty(node.properties, key) != nullptr ||
               std::ranges::any_of(node.patternProperties, [&](const PatternProperty& property) {
                   return matchPattern(property.pattern, key) != Match::No;
               });
    }

    const Json& value_;
    const Fits& fits_;
    std::vector<bool> marks_;
    std::set<const Node*> seen_;
};

} // namespace

std::vector<bool> evaluatedIn(const Node& node, const Json& value, const Fits& fits) {
    return Evaluation(value, fits).marksOf(node);
}

} // namespace playbench::schema
