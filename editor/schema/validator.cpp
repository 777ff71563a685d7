#include "editor/schema/validator.h"

#include "editor/schema/evaluated.h"
#include "editor/schema/patterns/patterns.h"
#include "editor/schema/phrases.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace playbench::schema {
namespace {

/// The way from the root to a value. It lives on the stack, and becomes text only for a message.
struct Path {
    const Path* parent = nullptr;
    const std::string* key = nullptr;
    std::size_t index = 0;

    std::string pointer() const {
        if (parent == nullptr) {
            return "";
        }
        return key != nullptr ? childPointer(parent->pointer(), *key)
                              : childPointer(parent->pointer(), index);
    }
};

/// Forgives the last bits, because 0.0075 / 0.0001 is not quite 75 in doubles.
bool isMultiple(double number, double step) {
    const double quotient = number / step;
    return std::fabs(quotient - std::round(quotient)) <= 4e-16 * std::fabs(quotient);
}

bool isChoice(const Node& node, const Json& value) {
    const auto& sorted = node.sortedChoices->get_ref<const Json::array_t&>();
    return std::ranges::binary_search(sorted, value, std::less());
}

/// Every method answers whether the value is valid. Without a list to report to, it gives up at
/// the first mistake.
class Validator {
public:
    Validator(const Json& root, std::vector<Violation>* violations)
        : root_(root), violations_(violations) {}

    /// A schema can reach one value by many ways, which would double the work at each level of
    /// nesting. So any verdict that took long is kept.
    bool check(const Node& node, const Json& value, const Path& path) {
        constexpr std::size_t worthKeeping = 64;
        const std::size_t start = steps_++;
        if (const auto known = verdicts_.find({&value, &node});
            known != verdicts_.end() && (isQuiet() || known->second != Verdict::Invalid)) {
            return known->second == Verdict::Valid;
        }
        const bool valid = checkAnew(node, value, path);
        if (steps_ - start > worthKeeping) {
            const Verdict failure = isQuiet() ? Verdict::Invalid : Verdict::Reported;
            verdicts_[{&value, &node}] = valid ? Verdict::Valid : failure;
        }
        return valid;
    }

    /// Drops "lacks 'name'" where "no field 'nme'" has already said it.
    void dropExplained() {
        for (const auto& [pointer, position] : missing_) {
            if (suggested_.contains(pointer)) {
                (*violations_)[position].code.clear();
            }
        }
        std::erase_if(*violations_, [](const Violation& one) { return one.code.empty(); });
    }

private:
    enum class Verdict : std::uint8_t { Valid, Invalid, Reported };

    /// Checks a part of the value without reporting.
    bool fits(const Node& node, const Json& value) {
        std::vector<Violation>* const violations = std::exchange(violations_, nullptr);
        const bool valid = check(node, value, {});
        violations_ = violations;
        return valid;
    }

    bool checkAnew(const Node& whole, const Json& value, const Path& path) {
        const Node& node = whole.written != nullptr ? *whole.written : whole;
        if (!checkIdentity(node, value, path)) {
            return false;
        }
        bool valid = true;
        if (value.is_number()) {
            valid = checkNumber(node, value.get<double>(), path);
        } else if (value.is_string()) {
            valid = checkText(node, value.get_ref<const std::string&>(), path);
        } else if (value.is_array()) {
            valid = checkList(node, value, path);
        } else if (value.is_object()) {
            valid = checkObject(node, value, path);
        }
        // A second rule about a single value would only tell the same mistake again.
        if (!valid && (isQuiet() || !value.is_structured())) {
            return false;
        }
        valid = checkCombinations(node, value, path) && valid;
        return (valid || !isQuiet()) && checkUnevaluated(node, whole, value, path) && valid;
    }

    /// `whole` has the fields of all the node's parts, for which a misspelt one may be meant.
    bool checkUnevaluated(const Node& node, const Node& whole, const Json& value,
                          const Path& path) {
        const Node* rule = value.is_array() ? node.unevaluatedItems : node.unevaluatedProperties;
        if (rule == nullptr || !value.is_structured()) {
            return true;
        }
        auto next = value.begin();
        const auto marks = evaluatedIn(node, value, std::bind_front(&Validator::fits, this));
        std::size_t count = 0;
        return checkEach(marks, [&](bool isEvaluated) {
            const auto child = next++;
            const Path inner = {&path, value.is_object() ? &child.key() : nullptr, count++};
            return isEvaluated ||
                   (value.is_object() && rule->types == 0 ? failKey(whole, inner)
                                                          : check(*rule, *child, inner));
        });
    }

    bool isQuiet() const { return violations_ == nullptr; }

    /// Reports a sentence about the value, which `predicate` finishes. Always false.
    template <class Predicate>
    bool fail(const char* code, const Path& path, Predicate predicate) {
        if (!isQuiet()) {
            const std::string pointer = path.pointer();
            violations_->push_back({code, pointer, subjectOf(pointer, root_) + " " + predicate()});
        }
        return false;
    }

    template <class Items, class Check>
    bool checkEach(const Items& items, Check checkOne) {
        bool valid = true;
        for (const auto& item : items) {
            valid = checkOne(item) && valid;
            if (!valid && isQuiet()) {
                break;
            }
        }
        return valid;
    }

    bool checkIdentity(const Node& node, const Json& value, const Path& path) {
        if ((typeOf(value) & node.types) == 0) {
            return fail("wrong-type", path, [&] { return wrongType(node, value); });
        }
        if (node.constant && *node.constant != value) {
            return fail("unknown-choice", path,
                        [&] { return wrongChoice({choiceText(*node.constant)}, value); });
        }
        if (node.choices && !isChoice(node, value)) {
            return fail("unknown-choice", path,
                        [&] { return wrongChoice(choicesNear(node, value), value); });
        }
        return true;
    }

    bool checkNumber(const Node& node, double number, const Path& path) {
        const auto mustBe = [&](const std::string& expected) {
            return "must be " + expected + ", but is " + formatNumber(number) + ".";
        };
        if (!isInRange(node, number)) {
            return fail("out-of-range", path,
                        [&] { return mustBe(describeMissedRange(node, number)); });
        }
        const double step = node.multipleOf.value_or(0);
        return step == 0 || isMultiple(number, step) || fail("out-of-range", path, [&] {
                   return mustBe("a multiple of " + formatNumber(step));
               });
    }

    bool checkCount(CountRange range, std::size_t count, const Path& path, const char* singular,
                    const char* plural) {
        return (count >= range.fewest && count <= range.most) || fail("wrong-length", path, [&] {
                   if (count == 0 && range.fewest == 1) {
                       return std::string("must not be empty.");
                   }
                   const bool few = count < range.fewest;
                   return (few ? "must have at least " : "must have at most ") +
                          countOf(few ? range.fewest : range.most, singular, plural) +
                          ", but has " + std::to_string(count) + ".";
               });
    }

    bool checkText(const Node& node, const std::string& text, const Path& path) {
        if (!checkCount(node.length, characterCount(text), path, "character", "characters")) {
            return false;
        }
        if (!node.pattern) {
            return true;
        }
        if (const Match match = matchPattern(*node.pattern, text); match != Match::No) {
            return match == Match::Yes || failPattern(*node.pattern, path);
        }
        const std::string expected =
            node.expected.empty() ? "text that matches " + node.pattern->text : node.expected;
        return fail("wrong-form", path,
                    [&] { return "must be " + expected + ", but is " + inQuotes(text) + "."; });
    }

    bool failPattern(const Pattern& pattern, const Path& path) {
        return fail("limit", path, [&] {
            return "cannot be checked: the pattern " + inQuotes(pattern.text) +
                   " backtracks past the limit of 1,000,000 steps. Simplify the pattern.";
        });
    }

    bool checkList(const Node& node, const Json& list, const Path& path) {
        const bool counted = checkCount(node.entryCount, list.size(), path, "entry", "entries");
        std::size_t next = 0;
        const bool entries = checkEach(list, [&](const Json& entry) {
            const std::size_t index = next++;
            const Node* rule =
                index < node.leadingItems.size() ? node.leadingItems[index] : node.items;
            return rule == nullptr || check(*rule, entry, {&path, nullptr, index});
        });
        return (node.contains == nullptr || checkContained(node, list, path)) &&
               (!node.uniqueItems || checkUnique(list, path)) && counted && entries;
    }

    bool checkContained(const Node& node, const Json& list, const Path& path) {
        const auto count = static_cast<std::size_t>(std::ranges::count_if(
            list, [&](const Json& entry) { return fits(*node.contains, entry); }));
        if (count == 0 && node.containedCount.fewest == 1) {
            return fail("wrong-form", path,
                        [] { return "lacks an entry of the kind that it needs."; });
        }
        return checkCount(node.containedCount, count, path, "entry that fits 'contains'",
                          "entries that fit 'contains'");
    }

    bool checkUnique(const Json& list, const Path& path) {
        const auto byValue = [](const Json* left, const Json* right) { return *left < *right; };
        std::map<const Json*, std::size_t, decltype(byValue)> firsts;
        std::size_t next = 0;
        return checkEach(list, [&](const Json& entry) {
            const std::size_t index = next++;
            const std::size_t first = firsts.emplace(&entry, index).first->second;
            return first == index || fail("duplicate-entry", {&path, nullptr, index}, [&] {
                       return "repeats entry " + std::to_string(first + 1) +
                              ". Remove one of them.";
                   });
        });
    }

    bool checkObject(const Node& node, const Json& object, const Path& path) {
        const bool counted = checkCount(node.fieldCount, object.size(), path, "field", "fields");
        const bool complete = checkPresent(node, node.required, object, path);
        const bool members =
            checkEach(object.get_ref<const Json::object_t&>(), [&](const auto& member) {
                return checkMember(node, member.second, {&path, &member.first});
            });
        const bool dependencies = checkEach(node.dependencies, [&](const Dependency& dependency) {
            return !object.contains(dependency.key) ||
                   (checkPresent(node, dependency.required, object, path) &&
                    (dependency.node == nullptr || check(*dependency.node, object, path)));
        });
        return counted && complete && members && dependencies;
    }

    bool checkPresent(const Node& node, const std::vector<std::string>& keys, const Json& object,
                      const Path& path) {
        return checkEach(keys, [&](const std::string& key) {
            return object.contains(key) || fail("missing-field", path, [&] {
                       missing_.emplace_back(childPointer(path.pointer(), key),
                                             violations_->size());
                       const bool isKind = key == "kind" && !node.variants.empty();
                       return "needs a value for " + inQuotes(key) + "." +
                              (isKind ? suggestOrList("", keysOf(node.variants)) : "");
                   });
        });
    }

    bool checkMember(const Node& node, const Json& value, const Path& path) {
        const std::string& key = *path.key;
        if (node.propertyNames != nullptr && !accepts(*node.propertyNames, key)) {
            return failKey(node, path);
        }
        const Node* declared = findProperty(node.properties, key);
        bool known = declared != nullptr;
        const bool valid = (!known || check(*declared, value, path)) &&
                           checkEach(node.patternProperties, [&](const PatternProperty& property) {
                               const Match match = matchPattern(property.pattern, key);
                               known = known || match != Match::No;
                               return match == Match::No ||
                                      (match == Match::Yes ? check(*property.node, value, path)
                                                           : failPattern(property.pattern, path));
                           });
        if (known || node.additionalProperties == nullptr) {
            return valid;
        }
        return node.additionalProperties->types == 0
                   ? failKey(node, path)
                   : check(*node.additionalProperties, value, path);
    }

    bool failKey(const Node& node, const Path& path) {
        if (!isQuiet()) {
            std::vector<std::string> keys = keysOf(node.properties);
            if (node.propertyNames != nullptr && node.propertyNames->choices) {
                std::ranges::move(choicesNear(*node.propertyNames, *path.key),
                                  std::back_inserter(keys));
            }
            if (const auto meant = closestWord(*path.key, keys)) {
                suggested_.insert(childPointer(path.parent->pointer(), *meant));
            }
            violations_->push_back({"unknown-field", path.pointer(),
                                    "There is no field " + inQuotes(*path.key) + " here." +
                                        suggestOrList(*path.key, keys),
                                    true});
        }
        return false;
    }

    bool checkCombinations(const Node& node, const Json& value, const Path& path) {
        const bool based = node.base == nullptr || check(*node.base, value, path);
        const bool all =
            checkEach(node.allOf, [&](const Node* part) { return check(*part, value, path); });
        const bool any = checkBranches(node.anyOf, node.anyOf.size(), value, path);
        const bool one = node.variants.empty() ? checkBranches(node.oneOf, 1, value, path)
                                               : checkVariant(node, value, path);
        const bool allowed =
            node.negated == nullptr || !fits(*node.negated, value) ||
            fail("wrong-form", path, [&] { return "cannot be " + describeValue(value) + "."; });
        const Node* consequence = nullptr;
        if (node.condition != nullptr) {
            consequence = fits(*node.condition, value) ? node.whenTrue : node.whenFalse;
        }
        return (consequence == nullptr || check(*consequence, value, path)) && based && all &&
               any && one && allowed;
    }

    bool checkVariant(const Node& node, const Json& object, const Path& path) {
        static const std::string kindKey = "kind";
        const Json* kind = findChild(object, kindKey);
        if (kind == nullptr) {
            // `required` has said so.
            return false;
        }
        if (const Node* branch = findProperty(node.variants, textOf(object, kindKey));
            branch != nullptr && kind->is_string()) {
            return check(*branch, object, path);
        }
        return fail("unknown-choice", {&path, &kindKey},
                    [&] { return wrongChoice(keysOf(node.variants), *kind); });
    }

    bool checkBranches(const std::vector<const Node*>& branches, std::size_t most,
                       const Json& value, const Path& path) {
        const auto fitting = static_cast<std::size_t>(std::ranges::count_if(
            branches, [&](const Node* branch) { return fits(*branch, value); }));
        if (branches.empty() || (fitting >= 1 && fitting <= most)) {
            return true;
        }
        const auto hasType = [&](const Node* branch) {
            return (branch->types & typeOf(value)) != 0;
        };
        if (fitting == 0 && !isQuiet() && std::ranges::count_if(branches, hasType) == 1) {
            return check(**std::ranges::find_if(branches, hasType), value, path);
        }
        return fail("wrong-form", path, [&] {
            return fitting == 0 ? "has none of the forms that are allowed here."
                                : "fits several forms, and must fit exactly one.";
        });
    }

    const Json& root_;
    std::vector<Violation>* violations_;
    /// The pointer that each missing field would have, and the position of its violation.
    std::vector<std::pair<std::string, std::ptrdiff_t>> missing_;
    std::set<std::string> suggested_;
    std::size_t steps_ = 0;
    std::map<std::pair<const Json*, const Node*>, Verdict> verdicts_;
};

} // namespace

bool accepts(const Node& node, const Json& value) {
    return Validator(value, nullptr).check(node, value, {});
}

std::vector<Violation> validate(const Node& node, const Json& value) {
    std::vector<Violation> violations;
    Validator validator(value, &violations);
    validator.check(node, value, {});
    validator.dropExplained();
    return violations;
}

} // namespace playbench::schema
