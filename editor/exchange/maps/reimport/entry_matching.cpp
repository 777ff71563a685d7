#include "editor/exchange/maps/reimport/entry_matching.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/levels/level.h"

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

/// The kind, and the words of its role, such as which enemy it is.
Json sortOfEntry(const MapEntry& entry) {
    Json sort = Json::array({kindOfEntry(entry)});
    if (const Json* role = findChild(*entry.value, "role")) {
        for (const auto& member : role->items()) {
            if (member.value().is_string() && member.key() != "kind") {
                sort.push_back(member.value());
            }
        }
    }
    return sort;
}

Json byNumber(const MapEntry& entry) {
    return entry.number == 0 ? Json() : Json(entry.number);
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

Json byAllButPlace(const MapEntry& entry) {
    Json content = byContent(entry);
    content[1].erase("x");
    content[1].erase("y");
    return content;
}

Json byName(const MapEntry& entry) {
    return Json::array({entry.layer, textOf(*entry.value, "name"), sortOfEntry(entry)});
}

Json byKind(const MapEntry& entry) {
    return Json::array({entry.layer, sortOfEntry(entry)});
}

bool hasNumbers(const std::vector<MapEntry>& entries) {
    return std::ranges::any_of(entries, [](const MapEntry& entry) { return entry.number != 0; });
}

/// Pairs the entries of two lists, by ever weaker evidence.
class EntryPairing {
public:
    EntryPairing(const std::vector<MapEntry>& earlier, const std::vector<MapEntry>& later)
        : earlier_(earlier), later_(later), isTaken_(earlier.size()), origins_(later.size()),
          areNumbered_(hasNumbers(earlier) && hasNumbers(later)) {}

    /// For each of the later entries, its position among the earlier.
    std::vector<std::optional<std::size_t>> run(MapEntries kind) {
        pair(byNumber, Ids::Any, Ids::Any);
        pair(byIdInLayer, Ids::Any, Ids::Any);
        pair(byId, Ids::Any, Ids::Any);
        pair(byContent, Ids::Any, Ids::Any);
        if (kind == MapEntries::Layers) {
            pair(byName, Ids::Any, Ids::Any);
        }
        pair(byPlace, Ids::None, Ids::Any);
        pair(byPlace, Ids::Any, Ids::None);
        for (const Signature signature : {byAllButPlace, byName, byKind}) {
            pair(signature, Ids::None, Ids::None, Counts::Equal);
        }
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
    /// Where one of several that are alike was added or deleted, their order tells nothing.
    enum class Counts : std::uint8_t { Any, Equal };
    using Groups = std::map<std::string, std::vector<std::size_t>>;

    /// The positions of those that are not paired yet, by their signatures.
    template <class Paired>
    Groups groupsOf(const std::vector<MapEntry>& entries, const Paired& paired, Signature signature,
                    Ids ids) const {
        Groups groups;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const MapEntry& entry = entries[index];
            const bool hasId = entry.value->contains("id") || (areNumbered_ && entry.number != 0);
            if (const Json key =
                    !paired[index] && (ids == Ids::Any || !hasId) ? signature(entry) : Json();
                !key.is_null()) {
                groups[key.dump(-1, ' ', false, Json::error_handler_t::replace)].push_back(index);
            }
        }
        return groups;
    }

    void pair(Signature signature, Ids ofEarlier, Ids ofLater, Counts counts = Counts::Any) {
        const Groups free = groupsOf(earlier_, isTaken_, signature, ofEarlier);
        if (free.empty()) {
            return;
        }
        for (const auto& [key, later] : groupsOf(later_, origins_, signature, ofLater)) {
            const auto same = free.find(key);
            if (same == free.end() ||
                (counts == Counts::Equal && same->second.size() != later.size())) {
                continue;
            }
            for (std::size_t at = 0; at < std::min(later.size(), same->second.size()); ++at) {
                origins_[later[at]] = same->second[at];
                isTaken_[same->second[at]] = true;
            }
        }
    }

    const std::vector<MapEntry>& earlier_;
    const std::vector<MapEntry>& later_;
    std::vector<bool> isTaken_;
    std::vector<std::optional<std::size_t>> origins_;
    bool areNumbered_;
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

std::map<const Json*, int> takeTiledNumbers(Json& level) {
    std::map<const Json*, int> numbers;
    const auto take = [&](Json& entry) {
        if (entry.contains(tiledNumberField)) {
            numbers[&entry] =
                static_cast<int>(std::clamp(numberOf(entry, tiledNumberField), 0.0, 2e9));
            entry.erase(tiledNumberField);
        }
    };
    if (!level.contains("layers")) {
        return numbers;
    }
    for (Json& layer : level["layers"]) {
        take(layer);
        if (layer.contains("entities")) {
            std::ranges::for_each(layer["entities"], take);
        }
    }
    return numbers;
}

Json withoutTiledNumbers(Json level) {
    takeTiledNumbers(level);
    return level;
}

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
