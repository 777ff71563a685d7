#include "editor/project/compare/likeness.h"

#include "runtime/base/hash.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace playbench::editor {
namespace {

bool isTrait(std::string_view field) {
    return field != "id" && field != "next" && !field.starts_with('$');
}

} // namespace

Traits::Traits(const Json& entry, std::string_view keyField) {
    if (!entry.is_object()) {
        addField(0, entry);
    } else {
        for (const auto& [key, value] : entry.get_ref<const Json::object_t&>()) {
            if (isTrait(key) && key != keyField) {
                addField(hashBytes(key), value);
            }
        }
    }
    std::ranges::sort(features_, {}, &Feature::hash);
}

void Traits::addField(std::uint64_t name, const Json& value) {
    const std::size_t first = features_.size();
    addValues(name, value);
    if (name != 0 && value.is_string()) {
        // A reworded text keeps some of its words.
        for (const auto word : std::views::split(value.get_ref<const std::string&>(), ' ')) {
            features_.push_back({hashBytes(std::string_view(word.begin(), word.end()), ~name)});
        }
    }
    for (std::size_t index = first; index < features_.size(); ++index) {
        features_[index].weight = 1.0 / static_cast<double>(features_.size() - first);
    }
    ++fieldCount_;
}

void Traits::addValues(std::uint64_t name, const Json& value) {
    if (value.is_object() && !value.empty()) {
        for (const auto& [key, inner] : value.get_ref<const Json::object_t&>()) {
            if (isTrait(key)) {
                addValues(hashBytes(key, name), inner);
            }
        }
    } else if (value.is_array() && !value.empty()) {
        for (const Json& inner : value) {
            addValues(name, inner);
        }
    } else {
        const std::uint64_t own =
            value.is_string()   ? hashBytes(value.get_ref<const std::string&>(), name)
            : value.is_number() ? mixBits(name + std::hash<double>()(value.get<double>()) + 1)
                                : hashBytes(value.dump(), name + 1);
        features_.push_back({own});
        hash_ = mixBits(hash_ + own);
        hashWithoutNumbers_ = mixBits(hashWithoutNumbers_ + (value.is_number() ? name : own));
    }
}

double Traits::sharedWith(const Traits& other) const {
    double shared = 0;
    const Feature* left = features_.data();
    const Feature* right = other.features_.data();
    const Feature* leftEnd = left + features_.size();
    const Feature* rightEnd = right + other.features_.size();
    while (left != leftEnd && right != rightEnd) {
        if (left->hash == right->hash) {
            shared += std::min((left++)->weight, (right++)->weight);
        } else {
            ++(left->hash < right->hash ? left : right);
        }
    }
    return shared;
}

double Traits::distanceTo(const Traits& other) const {
    return hash_ == other.hash_
               ? 0
               : 1 - sharedWith(other) / std::max({fieldCount_, other.fieldCount_, 1});
}

} // namespace playbench::editor
