#include "editor/project/compare/alignment.h"

#include "editor/project/compare/edit_distance.h"
#include "editor/project/compare/likeness.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

namespace playbench::editor {
namespace {

using Indices = std::vector<std::size_t>;
using IndicesByHash = std::unordered_map<std::uint64_t, Indices>;

/// One version of the list.
struct AlignedList {
    AlignedList(const Json& list, std::string_view keyField)
        : entries(list), partners(list.size()), traits(list.size()) {
        for (const Json& entry : list) {
            keys.push_back(entryKey(entry, keyField));
        }
    }

    std::size_t size() const { return keys.size(); }

    IndicesByHash singlesByHash() const {
        IndicesByHash found;
        for (std::size_t index = 0; index < size(); ++index) {
            if (!partners[index]) {
                found[traits[index]->hash()].push_back(index);
            }
        }
        return found;
    }

    const Json& entries;
    std::vector<std::string> keys;
    Origins partners;
    /// Only of the entries that were not matched by their key.
    std::vector<std::optional<Traits>> traits;
};

class Aligner {
public:
    Aligner(const Json& before, const Json& after, std::string_view keyField)
        : keyField_(keyField), old_(before, keyField), new_(after, keyField),
          certainties_(before.size()) {}

    Alignment align() {
        matchByKey();
        matchUniqueOnes();
        matchBetweenAnchors();
        doubtRewrites();
        doubtWhereAnotherIsCloser();
        doubtShifts();
        return {std::move(new_.partners), std::move(certainties_)};
    }

private:
    void pair(std::size_t old, std::size_t present) {
        old_.partners[old] = present;
        new_.partners[present] = old;
    }

    void doubt(std::size_t old, Certainty certainty = Certainty::Unsure) {
        if (certainties_[old] == Certainty::Sure || certainty == Certainty::Unsure) {
            certainties_[old] = certainty;
        }
    }

    void matchByKey() {
        std::unordered_map<std::string_view, std::size_t> known;
        for (std::size_t index = 0; index < old_.size(); ++index) {
            if (!old_.keys[index].empty() && !known.emplace(old_.keys[index], index).second) {
                old_.keys[index].clear();
            }
        }
        for (std::size_t index = 0; index < new_.size(); ++index) {
            const auto found = known.find(new_.keys[index]);
            if (found != known.end() && old_.partners[found->second]) {
                new_.keys[index].clear();
            } else if (found != known.end()) {
                pair(found->second, index);
            }
        }
        for (AlignedList* list : {&old_, &new_}) {
            for (std::size_t index = 0; index < list->size(); ++index) {
                if (!list->partners[index]) {
                    list->traits[index].emplace(list->entries[index], keyField_);
                }
            }
        }
    }

    /// Pairs equal entries that each version has only once, wherever they are. An entry that has
    /// only got another key counts, unless that key is a number, which is all that the entry is
    /// for.
    void matchUniqueOnes() {
        const IndicesByHash present = new_.singlesByHash();
        for (const auto& [hash, olds] : old_.singlesByHash()) {
            const auto twins = present.find(hash);
            if (olds.size() != 1 || twins == present.end() || twins->second.size() != 1) {
                continue;
            }
            const Json* key = findChild(old_.entries[olds[0]], keyField_);
            if (key == nullptr || (key->is_string() && old_.traits[olds[0]]->fieldCount() > 0)) {
                pair(olds[0], twins->second[0]);
                gaveKeys_ = gaveKeys_ || (key == nullptr && !new_.keys[twins->second[0]].empty());
            }
        }
        // An id in another place is more likely that of a new entry with the same values.
        const std::vector<bool> moved = movedEntries(new_.partners);
        for (std::size_t index = 0; keyField_ == "id" && index < new_.size(); ++index) {
            if (const auto old = new_.partners[index];
                moved[index] && !old_.keys[*old].empty() && old_.keys[*old] != new_.keys[index]) {
                old_.partners[*old] = new_.partners[index] = std::nullopt;
            }
        }
    }

    /// The anchors are the pairs that have kept their order.
    void matchBetweenAnchors() {
        const std::vector<bool> moved = movedEntries(new_.partners);
        Indices news;
        std::size_t nextOld = 0;
        for (std::size_t index = 0; index <= new_.size(); ++index) {
            if (index < new_.size() && !new_.partners[index]) {
                news.push_back(index);
            } else if (index == new_.size() || !moved[index]) {
                Indices olds;
                for (const std::size_t end = index < new_.size() ? *new_.partners[index]
                                                                 : old_.size();
                     nextOld < end; ++nextOld) {
                    if (!old_.partners[nextOld] && old_.keys[nextOld].empty()) {
                        olds.push_back(nextOld);
                    }
                }
                matchCheapest(olds, std::exchange(news, {}));
            }
        }
    }

    /// The editor gives an id to each entry that it makes, and to old ones only all together.
    bool looksNew(std::size_t present) const { return !gaveKeys_ && !new_.keys[present].empty(); }

    double distance(std::size_t old, std::size_t present) const {
        return old_.traits[old]->distanceTo(*new_.traits[present]);
    }

    bool areEqual(std::size_t old, std::size_t present) const {
        return old_.traits[old]->hash() == new_.traits[present]->hash();
    }

    void matchCheapest(const Indices& olds, const Indices& news) {
        if (olds.empty() || news.empty()) {
            return;
        }
        // Any change costs less than removing an entry and adding another.
        const std::vector<Fate> fates =
            cheapestFates(olds.size(), news.size(), [&](std::size_t row, std::size_t column) {
                return (looksNew(news[column]) ? 0.4 : 0) +
                       (areEqual(olds[row], news[column])
                            ? 0
                            : 0.5 + distance(olds[row], news[column]));
            });
        for (std::size_t row = 0; row < olds.size(); ++row) {
            if (fates[row].position) {
                pair(olds[row], news[*fates[row].position]);
            }
            if (fates[row].hasAlternative) {
                doubt(olds[row]);
            }
        }
    }

    /// Whether an old entry was paired by likeness with one that differs from it.
    bool wasChanged(std::size_t old) const {
        return old_.traits[old] && old_.partners[old] && !areEqual(old, *old_.partners[old]);
    }

    void doubtRewrites() {
        const auto keepsNothing = [&](std::size_t old) {
            return old < old_.size() && wasChanged(old) && distance(old, *old_.partners[old]) >= 1;
        };
        for (std::size_t old = 0; old < old_.size(); ++old) {
            if (!wasChanged(old)) {
                continue;
            }
            const Traits& traits = *old_.traits[old];
            const std::size_t present = *old_.partners[old];
            const bool keepsLittle =
                traits.fieldCount() > 1 &&
                3 * traits.sharedWith(*new_.traits[present]) < traits.fieldCount();
            const bool isInARewrittenRun = old_.entries[old].is_object() && keepsNothing(old) &&
                                           (keepsNothing(old - 1) || keepsNothing(old + 1));
            if (looksNew(present) || keepsLittle || isInARewrittenRun) {
                doubt(old, Certainty::Rewritten);
            }
        }
    }

    /// The new entries that equal no old one, by each of their features and by their whole hash.
    IndicesByHash unsettledByFeature() const {
        IndicesByHash found;
        for (std::size_t index = 0; index < new_.size(); ++index) {
            if (new_.partners[index] && !wasChanged(*new_.partners[index])) {
                continue;
            }
            found[new_.traits[index]->hash()].push_back(index);
            for (const Traits::Feature& feature : new_.traits[index]->features()) {
                if (Indices& holders = found[feature.hash];
                    holders.empty() || holders.back() != index) {
                    holders.push_back(index);
                }
            }
        }
        return found;
    }

    /// Those that equal an old entry or share a rare feature with it. There are few of them.
    Indices rivalsFor(std::size_t old, const IndicesByHash& byFeature) const {
        constexpr std::size_t rare = 8;
        constexpr std::size_t mostRivals = 32;
        Indices rivals;
        if (const auto equal = byFeature.find(old_.traits[old]->hash()); equal != byFeature.end()) {
            rivals.push_back(equal->second.front());
        }
        for (const Traits::Feature& feature : old_.traits[old]->features()) {
            if (const auto found = byFeature.find(feature.hash); found != byFeature.end() &&
                                                                 found->second.size() <= rare &&
                                                                 rivals.size() < mostRivals) {
                rivals.insert(rivals.end(), found->second.begin(), found->second.end());
            }
        }
        return rivals;
    }

    /// Matching in order cannot see an entry that was both moved and changed.
    void doubtWhereAnotherIsCloser() {
        constexpr double rounding = 1e-6;
        const IndicesByHash byFeature = unsettledByFeature();
        for (std::size_t old = 0; old < old_.size(); ++old) {
            const auto partner = old_.partners[old];
            if (!old_.keys[old].empty() || (partner && !wasChanged(old))) {
                continue;
            }
            const double own = partner ? distance(old, *partner) - rounding : 0.5 + rounding;
            for (const std::size_t rival : rivalsFor(old, byFeature)) {
                const auto other = new_.partners[rival];
                const double apart = distance(old, rival);
                if (apart >= own || (looksNew(rival) && !other) ||
                    (other && (distance(*other, rival) + rounding < apart ||
                               old_.traits[*other]->hash() == old_.traits[old]->hash()))) {
                    continue;
                }
                doubt(old);
                if (other) {
                    doubt(*other);
                }
            }
        }
    }

    /// 10, 20, 30 becomes 20, 30, 40 by losing its first entry and gaining a last, but also by
    /// adding 10 to each. So the entries between a removed and an added one are in doubt, if they
    /// differ from a neighbour only in numbers.
    void doubtShifts() {
        Indices gone;
        Indices added;
        for (std::size_t index = 0; index < old_.size(); ++index) {
            if (!old_.partners[index] && old_.keys[index].empty()) {
                gone.push_back(index);
            }
        }
        for (std::size_t index = 0; index < new_.size(); ++index) {
            if (!new_.partners[index] && !looksNew(index)) {
                added.push_back(index);
            }
        }
        bool isInDoubt = false;
        for (std::size_t old = 0; !gone.empty() && !added.empty() && old < old_.size(); ++old) {
            const auto present = old_.partners[old];
            if (present && old_.keys[old].empty() &&
                ((gone.front() < old && added.back() > *present) ||
                 (gone.back() > old && added.front() < *present)) &&
                (differOnlyInNumbers(old, *present - 1) ||
                 differOnlyInNumbers(old, *present + 1))) {
                doubt(old);
                isInDoubt = true;
            }
        }
        for (const std::size_t old : isInDoubt ? gone : Indices()) {
            doubt(old);
        }
    }

    bool differOnlyInNumbers(std::size_t old, std::size_t present) const {
        return present < new_.size() && new_.traits[present] && old_.traits[old]->hasNumbers() &&
               old_.traits[old]->hashWithoutNumbers() == new_.traits[present]->hashWithoutNumbers();
    }

    std::string_view keyField_;
    AlignedList old_;
    AlignedList new_;
    std::vector<Certainty> certainties_;
    /// Whether old entries without a key have got one.
    bool gaveKeys_ = false;
};

} // namespace

Alignment matchEntries(const Json& before, const Json& after, std::string_view keyField) {
    return Aligner(before, after, keyField).align();
}

Origins alignEntries(const Json& before, const Json& after) {
    Origins origins = matchEntries(before, after).origins;
    const auto lackIds = [](const Json& list) {
        return std::ranges::all_of(list,
                                   [](const Json& entry) { return entryKey(entry, "id").empty(); });
    };
    if (before.size() == after.size() && lackIds(before) && lackIds(after) &&
        !std::ranges::all_of(origins, [](const auto& origin) { return origin.has_value(); })) {
        for (std::size_t index = 0; index < origins.size(); ++index) {
            origins[index] = index;
        }
    }
    return origins;
}

std::vector<bool> movedEntries(const Origins& origins) {
    std::vector<bool> moved(origins.size());
    std::vector<std::size_t> ends;
    std::vector<std::optional<std::size_t>> previous(origins.size());
    for (std::size_t index = 0; index < origins.size(); ++index) {
        if (origins[index]) {
            const std::size_t length =
                std::ranges::lower_bound(ends, origins[index], {},
                                         [&](std::size_t end) { return origins[end]; }) -
                ends.begin();
            previous[index] = length > 0 ? std::optional(ends[length - 1]) : std::nullopt;
            ends.resize(std::max(ends.size(), length + 1));
            ends[length] = index;
            moved[index] = true;
        }
    }
    for (auto kept = ends.empty() ? std::nullopt : std::optional(ends.back()); kept;
         kept = previous[*kept]) {
        moved[*kept] = false;
    }
    return moved;
}

std::string entryKey(const Json& entry, std::string_view keyField) {
    const Json* key = entry.is_object() ? findChild(entry, keyField) : nullptr;
    return key != nullptr && key->is_number() ? numberJson(key->get<double>()).dump()
                                              : textOf(entry, keyField);
}

} // namespace playbench::editor
