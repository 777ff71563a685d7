#include "editor/merge/record/entries.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace playbench::editor {
namespace {

using EntryOrder = std::vector<std::size_t>;

class Pairer {
public:
    Pairer(const Versions& lists, const ListRules& rules) : lists_(lists), rules_(rules) {
        for (std::size_t index = 0; index < lists.base->size(); ++index) {
            entries().push_back({{index}});
            pairing_.byPosition[inBase].push_back(index);
        }
        for (const std::size_t side : bothSides) {
            addSide(side);
        }
    }

    Result<Pairing> take() {
        if (std::ranges::any_of(entries(), isLostOnBothSides) || movesAmongLostOnes(inOurs) ||
            movesAmongLostOnes(inTheirs)) {
            return Error{unclearEntries};
        }
        const auto kept = orderOfKept();
        if (!kept) {
            return kept.error();
        }
        if (const Status woven = weave(*kept); !woven) {
            return woven.error();
        }
        return std::move(pairing_);
    }

private:
    static constexpr auto unclearEntries =
        "The entries have no ids, and it is not certain which of them are the same ones.";

    std::vector<PairedEntry>& entries() { return pairing_.entries; }
    const PairedEntry& entry(std::size_t index) const { return pairing_.entries[index]; }

    /// One side may have changed it beyond recognition, and not removed it.
    static bool isLostOnBothSides(const PairedEntry& one) {
        return !one.at[inOurs] && !one.at[inTheirs] &&
               std::ranges::any_of(one.certainty,
                                   [](Certainty side) { return side != Certainty::Sure; });
    }

    bool isLostBy(std::size_t side, std::size_t index) const {
        return !entry(index).at[side] && entry(index).certainty[side] != Certainty::Sure;
    }

    /// Whether this side moved entries, while the other may only seem to have removed some.
    bool movesAmongLostOnes(std::size_t side) const {
        EntryOrder old = pairing_.byPosition[side];
        std::erase_if(old, [&](std::size_t index) { return !entry(index).at[inBase]; });
        return !std::ranges::is_sorted(old) && std::ranges::any_of(old, [&](std::size_t index) {
            return isLostBy(otherSide(side), index);
        });
    }

    bool isKept(std::size_t index) const {
        return entry(index).at[inBase] && entry(index).at[inOurs] && entry(index).at[inTheirs];
    }

    /// What both sides added is one entry if this is the same. `previous` is the last old entry.
    std::string identityOf(const Json& added, std::size_t previous) const {
        if (const std::string key = entryKey(added, rules_.keyField); !key.empty()) {
            return "key " + key;
        }
        if (const std::string unique = entryKey(added, rules_.uniqueField);
            !rules_.uniqueField.empty() && !unique.empty()) {
            return "unique " + unique;
        }
        return added.dump() + (added.is_object() && isOrdered() ? std::to_string(previous) : "");
    }

    bool isOrdered() const {
        return rules_.order == ListRules::Order::Sequence ||
               rules_.order == ListRules::Order::Outline;
    }

    void addSide(std::size_t side) {
        const Json& list = *lists_.all()[side];
        const Alignment alignment = matchEntries(*lists_.base, list, rules_.keyField);
        for (std::size_t index = 0; index < alignment.certainties.size(); ++index) {
            entries()[index].certainty[side] = alignment.certainties[index];
        }
        std::size_t previous = SIZE_MAX;
        for (std::size_t position = 0; position < list.size(); ++position) {
            const auto origin = alignment.origins[position];
            previous = origin.value_or(previous);
            const std::size_t index =
                origin ? *origin : add(side, identityOf(list[position], previous));
            entries()[index].at[side] = position;
            pairing_.byPosition[side].push_back(index);
        }
    }

    std::size_t add(std::size_t side, const std::string& identity) {
        if (side == inOurs) {
            addedByUs_.emplace(identity, entries().size());
        } else if (const auto twin = addedByUs_.lower_bound(identity);
                   twin != addedByUs_.end() && twin->first == identity) {
            return addedByUs_.extract(twin).mapped();
        }
        entries().emplace_back();
        return entries().size() - 1;
    }

    EntryOrder keptIn(std::size_t side) const {
        EntryOrder order = pairing_.byPosition[side];
        std::erase_if(order, [&](std::size_t index) { return !isKept(index); });
        return order;
    }

    /// The entries that all three have. Each stretch of them follows the side that rearranged it.
    Result<EntryOrder> orderOfKept() const {
        const std::array orders = {keptIn(inBase), keptIn(inOurs), keptIn(inTheirs)};
        EntryOrder merged;
        std::size_t highest = 0;
        for (std::size_t end = 1; end <= orders[inBase].size(); ++end) {
            highest = std::max({highest, orders[inOurs][end - 1], orders[inTheirs][end - 1]});
            if (highest != orders[inBase][end - 1]) {
                continue;
            }
            const auto stretch = [&, start = merged.size()](std::size_t version) {
                return std::span(orders[version]).subspan(start, end - start);
            };
            const std::size_t mover = std::ranges::is_sorted(stretch(inOurs)) ? inTheirs : inOurs;
            const auto moved = stretch(mover);
            const auto other = stretch(otherSide(mover));
            if (rules_.order != ListRules::Order::None && !std::ranges::equal(moved, other)) {
                if (!std::ranges::is_sorted(other)) {
                    return Error{"Both sides moved entries of this list."};
                }
                if (std::ranges::any_of(moved, [&](std::size_t index) {
                        return entry(index).certainty[otherSide(mover)] == Certainty::Unsure;
                    })) {
                    return Error{unclearEntries};
                }
            }
            merged.insert(merged.end(), moved.begin(), moved.end());
        }
        return merged;
    }

    /// Entries that lie between two kept ones on one side.
    struct Run {
        EntryOrder entries;
        /// For each, how many of the base's entries come before it, as far as that side tells.
        std::vector<std::size_t> depths;
    };

    /// A side's other entries, by the place among the kept ones that they go to.
    Result<std::vector<Run>> runsOf(std::size_t side, const EntryOrder& kept) const {
        std::vector<std::size_t> rank(pairing_.entries.size());
        for (std::size_t place = 0; place < kept.size(); ++place) {
            rank[kept[place]] = place;
        }
        std::vector<Run> runs(kept.size() + 1);
        Run run;
        std::size_t slot = 0;
        std::size_t depth = 0;
        const auto place = [&](std::size_t target) {
            Run& known = runs[target];
            known.entries.insert(known.entries.end(), run.entries.begin(), run.entries.end());
            known.depths.insert(known.depths.end(), run.depths.begin(), run.depths.end());
            run = {};
        };
        for (const std::size_t index : pairing_.byPosition[side]) {
            depth = entry(index).at[inBase] ? index + 1 : depth;
            if (!isKept(index)) {
                run.entries.push_back(index);
                run.depths.push_back(depth);
                continue;
            }
            if (isOrdered() && slot != 0 && addsAlone(run, side)) {
                if (rank[index] != slot) {
                    return Error{"One side added an entry between two that the other side parted."};
                }
                if (entry(index).certainty[otherSide(side)] == Certainty::Unsure ||
                    entry(kept[slot - 1]).certainty[otherSide(side)] == Certainty::Unsure ||
                    std::ranges::any_of(run.entries, [&](std::size_t one) {
                        return isLostBy(otherSide(side), one);
                    })) {
                    return Error{unclearEntries};
                }
            }
            place(slot);
            slot = rank[index] + 1;
        }
        place(kept.size());
        return runs;
    }

    bool addsAlone(const Run& run, std::size_t side) const {
        return std::ranges::any_of(run.entries, [&](std::size_t index) {
            return !entry(index).at[inBase] && !entry(index).at[otherSide(side)];
        });
    }

    Status weave(const EntryOrder& kept) {
        const auto ours = runsOf(inOurs, kept);
        const auto theirs = runsOf(inTheirs, kept);
        if (!ours || !theirs) {
            return !ours ? ours.error() : theirs.error();
        }
        for (std::size_t slot = 0; slot <= kept.size(); ++slot) {
            if (rules_.order == ListRules::Order::Outline && addsAlone((*ours)[slot], inOurs) &&
                addsAlone((*theirs)[slot], inTheirs)) {
                return Error{"Both sides added points to the same edge."};
            }
            join((*ours)[slot], (*theirs)[slot]);
            if (slot < kept.size()) {
                pairing_.order.push_back(kept[slot]);
            }
        }
        return Done{};
    }

    /// Ours come first, unless the base or an entry that both sides added says otherwise.
    void join(const Run& ours, const Run& theirs) {
        std::size_t next = 0;
        const auto takeOursWhile = [&](const auto& comesFirst) {
            while (next < ours.entries.size() && comesFirst(entry(ours.entries[next]))) {
                pairing_.order.push_back(ours.entries[next++]);
            }
        };
        for (std::size_t place = 0; place < theirs.entries.size(); ++place) {
            const auto twin = entry(theirs.entries[place]).at[inOurs];
            takeOursWhile([&](const PairedEntry& own) {
                return twin ? own.at[inOurs] <= twin
                            : !own.at[inTheirs] && ours.depths[next] <= theirs.depths[place];
            });
            if (!twin) {
                pairing_.order.push_back(theirs.entries[place]);
            }
        }
        takeOursWhile([](const PairedEntry& /*own*/) { return true; });
    }

    Versions lists_;
    ListRules rules_;
    Pairing pairing_;
    std::multimap<std::string, std::size_t> addedByUs_;
};

} // namespace

Versions PairedEntry::valuesIn(const Versions& lists) const {
    const auto valueIn = [&](std::size_t version) {
        return at[version] ? &(*lists.all()[version])[*at[version]] : nullptr;
    };
    return {valueIn(inBase), valueIn(inOurs), valueIn(inTheirs)};
}

bool PairedEntry::isRemoved(const Versions& lists) const {
    if (!at[inBase] || (at[inOurs] && at[inTheirs])) {
        return false;
    }
    const std::size_t keeper = at[inOurs] ? inOurs : inTheirs;
    const auto values = valuesIn(lists).all();
    return !at[keeper] || (!isWanted[keeper] && certainty[keeper] == Certainty::Sure &&
                           onlyGainedIds(*values[inBase], *values[keeper]));
}

Result<Pairing> pairEntries(const Versions& lists, const ListRules& rules) {
    return Pairer(lists, rules).take();
}

} // namespace playbench::editor
