#pragma once

#include "runtime/content/json.h"

#include <cstdint>

namespace playbench::editor {

/// What an entry of a list holds, in a form that is quick to compare. Ids and jumps are left out,
/// because they change when other entries come and go.
class Traits {
public:
    /// One value, or one word of a text. The weights within a field add up to 1.
    struct Feature {
        std::uint64_t hash = 0;
        double weight = 0;
    };

    /// `keyField` is left out as well.
    Traits(const Json& entry, std::string_view keyField);

    /// The same for entries that hold the same.
    std::uint64_t hash() const { return hash_; }
    /// The same for entries that differ only in their numbers.
    std::uint64_t hashWithoutNumbers() const { return hashWithoutNumbers_; }
    bool hasNumbers() const { return hash_ != hashWithoutNumbers_; }
    int fieldCount() const { return fieldCount_; }
    /// Sorted by hash.
    const std::vector<Feature>& features() const { return features_; }

    /// How many fields the two have in common. A field that is partly the same counts in part.
    double sharedWith(const Traits& other) const;
    /// From 0 for equal entries to 1 for those with nothing in common.
    double distanceTo(const Traits& other) const;

private:
    void addField(std::uint64_t name, const Json& value);
    void addValues(std::uint64_t name, const Json& value);

    std::vector<Feature> features_;
    std::uint64_t hash_ = 0;
    std::uint64_t hashWithoutNumbers_ = 0;
    int fieldCount_ = 0;
};

} // namespace playbench::editor
