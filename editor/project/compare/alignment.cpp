#include "editor/project/compare/alignment.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <span>

namespace playbench::editor {
namespace {

using Indices = std::vector<std::size_t>;

/// From 0 for equal values to 1 for those with nothing in common.
double distance(const Json& left, const Json& right) {
    if (!left.is_object() || !right.is_object()) {
        return left == right ? 0 : 1;
    }
    double keys = 0;
    double differing = 0;
    for (const auto& member : left.items()) {
        const Json* other = findChild(right, member.key());
        keys += 1;
        differing += other == nullptr || *other != member.value() ? 1 : 0;
    }
    for (const auto& member : right.items()) {
        const double isNew = left.contains(member.key()) ? 0 : 1;
        keys += isNew;
        differing += isNew;
    }
    return differing / std::max(keys, 1.0);
}

class Aligner {
public:
    Aligner(const Json& before, const Json& after)
        : before_(before), after_(after), origins_(after.size()) {}

    std::vector<std::optional<std::size_t>> align() {
        matchById();
        if (old_.size() != new_.size()) {
            matchByLikeness();
        } else if (matchEqualOnes() != new_.size()) {
            matchByPosition(old_, new_);
        }
        return std::move(origins_);
    }

private:
    void matchById() {
        std::map<std::string, std::size_t> ids;
        for (std::size_t index = 0; index < before_.size(); ++index) {
            const std::string id = textOf(before_[index], "id");
            if (id.empty() || !ids.emplace(id, index).second) {
                old_.push_back(index);
            }
        }
        for (std::size_t index = 0; index < after_.size(); ++index) {
            const std::string id = textOf(after_[index], "id");
            if (const auto known = ids.extract(id)) {
                origins_[index] = known.mapped();
            } else if (id.empty()) {
                new_.push_back(index);
            }
        }
    }

    /// Pairs the entries that are still single and equal, wherever they are. Returns how many.
    std::size_t matchEqualOnes() {
        std::vector<bool> isTaken(before_.size());
        for (const auto& origin : origins_) {
            if (origin) {
                isTaken[*origin] = true;
            }
        }
        std::multimap<std::string, std::size_t> single;
        for (const std::size_t index : old_) {
            if (!isTaken[index]) {
                single.emplace(before_[index].dump(), index);
            }
        }
        const std::size_t count = single.size();
        for (const std::size_t index : new_) {
            const std::string text = after_[index].dump();
            if (const auto twin = single.lower_bound(text);
                !origins_[index] && twin != single.end() && twin->first == text) {
                origins_[index] = single.extract(twin).mapped();
            }
        }
        return count - single.size();
    }

    void matchByPosition(std::span<const std::size_t> old, std::span<const std::size_t> present) {
        for (std::size_t place = 0; place < std::min(old.size(), present.size()); ++place) {
            origins_[present[place]] = old[place];
        }
    }

    void matchByLikeness() {
        std::span<const std::size_t> old = old_;
        std::span<const std::size_t> present = new_;
        while (!old.empty() && !present.empty() &&
               before_[old.front()] == after_[present.front()]) {
            origins_[present.front()] = old.front();
            old = old.subspan(1);
            present = present.subspan(1);
        }
        while (!old.empty() && !present.empty() && before_[old.back()] == after_[present.back()]) {
            origins_[present.back()] = old.back();
            old = old.first(old.size() - 1);
            present = present.first(present.size() - 1);
        }
        // Past this, only equal entries are paired. An edit to any other is then a conflict.
        constexpr std::size_t mostPairs = 1'000'000;
        if (old.size() * present.size() <= mostPairs) {
            matchCheapest(old, present);
        }
        matchEqualOnes();
    }

    /// By edit distance, in which changing an entry costs less than removing it and adding another.
    void matchCheapest(std::span<const std::size_t> old, std::span<const std::size_t> present) {
        constexpr double gap = 0.6;
        const std::size_t width = present.size() + 1;
        std::vector<double> costs((old.size() + 1) * width);
        const auto at = [&](std::size_t row, std::size_t column) -> double& {
            return costs[row * width + column];
        };
        const auto paired = [&](std::size_t row, std::size_t column) {
            return at(row - 1, column - 1) +
                   distance(before_[old[row - 1]], after_[present[column - 1]]);
        };
        for (std::size_t row = 0; row <= old.size(); ++row) {
            for (std::size_t column = 0; column < width; ++column) {
                at(row, column) = row == 0 || column == 0
                                      ? gap * static_cast<double>(row + column)
                                      : std::min({paired(row, column), at(row - 1, column) + gap,
                                                  at(row, column - 1) + gap});
            }
        }
        for (std::size_t row = old.size(), column = present.size(); row > 0 && column > 0;) {
            if (at(row, column) == at(row - 1, column) + gap) {
                --row;
            } else if (at(row, column) == at(row, column - 1) + gap) {
                --column;
            } else {
                origins_[present[--column]] = old[--row];
            }
        }
    }

    const Json& before_;
    const Json& after_;
    std::vector<std::optional<std::size_t>> origins_;
    /// The entries without an id.
    Indices old_;
    Indices new_;
};

} // namespace

std::vector<std::optional<std::size_t>> alignEntries(const Json& before, const Json& after) {
    return Aligner(before, after).align();
}

} // namespace playbench::editor
