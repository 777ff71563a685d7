#include "editor/exchange/maps/reimport/entry_matching.h"

#include "editor/levels/level.h"

#include <deque>
#include <set>
#include <span>

namespace playbench::editor {

namespace {

/// What two entries must share to be taken for one. Null matches nothing.
using Signature = Json (*)(const MapEntry&);

Json kindOfEntry(const MapEntry& entry) {
    const Json* role = findChild(*entry.value, "role");
    const std::string kind = textOf(role != nullptr ? *role : *entry.value, "kind");
    return kind.empty() ? "marker" : kind;
}

Json byId(const MapEntry& entry) {
    const std::string id = textOf(*entry.value, "id");
    return id.empty() ? Json() : Json::array({id, textOf(*entry.value, "kind")});
}

Json byIdInLayer(const MapEntry& entry) {
    return byId(entry).is_null() ? Json() : Json::array({entry.layer, byId(entry)});
}

Json byContent(const MapEntry& entry) {
    Json content = *entry.value;
    content.erase("id");
    return Json::array({entry.layer, std::move(content)});
}

Json byPlace(const MapEntry& entry) {
    return Json::array({entry.layer, textOf(*entry.value, "name"), kindOfEntry(entry),
                        numberOf(*entry.value, "x"), numberOf(*entry.value, "y")});
}

Json byName(const MapEntry& entry) {
    return Json::array({entry.layer, textOf(*entry.value, "name"), kindOfEntry(entry)});
}

Json byKind(const MapEntry& entry) {
    return Json::array({entry.layer, kindOfEntry(entry)});
}

/// Pairs the entries of two lists, by ever weaker evidence.
class EntryPairing {
public:
    EntryPairing(const std::vector<MapEntry>& earlier, const std::vector<MapEntry>& later)
        : earlier_(earlier), later_(later), isTaken_(earlier.size()), origins_(later.size()) {}

    /// For each of the later entries, its position among the earlier.
    std::vector<std::optional<std::size_t>> run(MapEntries kind) {
        pair(byIdInLayer, Ids::Any, Ids::Any);
        pair(byId, Ids::Any, Ids::Any);
        pair(byContent, Ids::Any, Ids::Any);
        if (kind == MapEntries::Layers) {
            pair(byName, Ids::Any, Ids::Any);
        }
        pair(byPlace, Ids::None, Ids::Any);
        pair(byPlace, Ids::Any, Ids::None);
        pair(byName, Ids::None, Ids::None);
        pair(byKind, Ids::None, Ids::None);
        return origins_;
    }

    /// For what both sides have added, where a likeness proves nothing.
    std::vector<std::optional<std::size_t>> runStrictly() {
        pair(byId, Ids::Any, Ids::Any);
        pair(byContent, Ids::None, Ids::None);
        return origins_;
    }

private:
    enum class Ids : std::uint8_t { Any, None };

    void pair(Signature signature, Ids ofEarlier, Ids ofLater) {
        const auto signatureOf = [&](const MapEntry& entry, Ids ids) {
            const Json key =
                ids == Ids::Any || !entry.value->contains("id") ? signature(entry) : Json();
            return key.is_null() ? "" : key.dump(-1, ' ', false, Json::error_handler_t::replace);
        };
        std::map<std::string, std::deque<std::size_t>> free;
        for (std::size_t index = 0; index < earlier_.size(); ++index) {
            if (!isTaken_[index]) {
                free[signatureOf(earlier_[index], ofEarlier)].push_back(index);
            }
        }
        free.erase("");
        for (std::size_t index = 0; index < later_.size() && !free.empty(); ++index) {
            const auto same =
                origins_[index] ? free.end() : free.find(signatureOf(later_[index], ofLater));
            if (same != free.end() && !same->second.empty()) {
                origins_[index] = same->second.front();
                isTaken_[same->second.front()] = true;
                same->second.pop_front();
            }
        }
    }

    const std::vector<MapEntry>& earlier_;
    const std::vector<MapEntry>& later_;
    std::vector<bool> isTaken_;
    std::vector<std::optional<std::size_t>> origins_;
};

/// Those of `order` that `other` has too.
std::vector<std::size_t> sharedWith(std::vector<std::size_t> order,
                                    const std::vector<std::size_t>& other) {
    const std::set<std::size_t> known(other.begin(), other.end());
    std::erase_if(order, [&](std::size_t entry) { return !known.contains(entry); });
    return order;
}

bool ordersDiffer(const EntryOrders& orders, std::size_t one, std::size_t other) {
    return sharedWith(orders[one], orders[other]) != sharedWith(orders[other], orders[one]);
}

} // namespace

std::vector<EntryMatch> matchMapEntries(const std::array<std::vector<MapEntry>, 3>& versions,
                                        MapEntries kind) {
    std::vector<EntryMatch> matches(versions[inBase].size());
    for (std::size_t index = 0; index < matches.size(); ++index) {
        matches[index][inBase] = index;
    }
    std::array<std::vector<MapEntry>, 3> added;
    std::array<std::vector<std::size_t>, 3> positions;
    for (const std::size_t side : bothSides) {
        const auto origins = EntryPairing(versions[inBase], versions[side]).run(kind);
        for (std::size_t index = 0; index < origins.size(); ++index) {
            if (const auto origin = origins[index]) {
                matches[*origin][side] = index;
            } else {
                added[side].push_back(versions[side][index]);
                positions[side].push_back(index);
            }
        }
    }
    const std::size_t firstAdded = matches.size();
    for (const std::size_t position : positions[inOurs]) {
        matches.emplace_back()[inOurs] = position;
    }
    const auto twins = EntryPairing(added[inOurs], added[inTheirs]).runStrictly();
    for (std::size_t index = 0; index < twins.size(); ++index) {
        const auto twin = twins[index];
        (twin ? matches[firstAdded + *twin] : matches.emplace_back())[inTheirs] =
            positions[inTheirs][index];
    }
    return matches;
}

bool ordersConflict(const EntryOrders& orders) {
    return ordersDiffer(orders, inBase, inOurs) && ordersDiffer(orders, inBase, inTheirs) &&
           ordersDiffer(orders, inOurs, inTheirs);
}

std::vector<std::size_t> mergeOrders(const EntryOrders& orders, bool prefersTheirs) {
    const bool theirsLeads = ordersDiffer(orders, inBase, inTheirs) &&
                             (prefersTheirs || !ordersDiffer(orders, inBase, inOurs));
    const std::size_t leader = theirsLeads ? inTheirs : inOurs;
    const std::vector<std::size_t>& frame = orders[leader];
    const std::set<std::size_t> inFrame(frame.begin(), frame.end());
    // Each run of the other side's own entries goes after the shared entry before it.
    std::map<std::optional<std::size_t>, std::vector<std::size_t>> runs;
    std::optional<std::size_t> last;
    for (const std::size_t entry : orders[otherSide(leader)]) {
        if (inFrame.contains(entry)) {
            last = entry;
        } else {
            runs[last].push_back(entry);
        }
    }
    // What Playbench has put on top of everything stays there.
    std::vector<std::size_t> onTop;
    if (theirsLeads) {
        onTop = std::exchange(runs[last], {});
    }
    // So does what it has put below everything.
    const std::vector<std::size_t> shared = sharedWith(frame, orders[inTheirs]);
    const auto start = shared.empty() ? frame.begin() : std::ranges::find(frame, shared.front());
    std::vector<std::size_t> merged(frame.begin(), start);
    merged.insert(merged.end(), runs[std::nullopt].begin(), runs[std::nullopt].end());
    for (const std::size_t entry : std::span(start, frame.end())) {
        merged.push_back(entry);
        if (const auto run = runs.find(entry); run != runs.end()) {
            merged.insert(merged.end(), run->second.begin(), run->second.end());
        }
    }
    merged.insert(merged.end(), onTop.begin(), onTop.end());
    return merged;
}

} // namespace playbench::editor
