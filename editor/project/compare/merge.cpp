#include "editor/project/compare/merge.h"

#include "editor/project/compare/alignment.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <list>

namespace playbench::editor {
namespace {

/// One value as the base and the two sides have it.
struct Versions {
    const Json* base = nullptr;
    const Json* ours = nullptr;
    const Json* theirs = nullptr;
};

bool areEqual(const Json* left, const Json* right) {
    return left == nullptr || right == nullptr ? left == right : *left == *right;
}

std::optional<Json> copyOf(const Json* value) {
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

bool allHaveIds(const Json& list) {
    return std::ranges::none_of(list,
                                [](const Json& entry) { return textOf(entry, "id").empty(); });
}

/// The entries of three versions of a list, each once, and each side's order of them.
class Entries {
public:
    using Order = std::vector<std::size_t>;

    Entries(const Json& base, const Json& ours, const Json& theirs) : baseSize_(base.size()) {
        for (const Json& entry : base) {
            all_.push_back({&entry});
        }
        ours_ = add(base, ours, &Versions::ours);
        theirs_ = add(base, theirs, &Versions::theirs);
    }

    const Versions& operator[](std::size_t entry) const { return all_[entry]; }

    /// Empty if both sides moved entries, and differently.
    std::optional<std::list<std::size_t>> order() const {
        const Order ours = keptByBoth(ours_);
        const Order theirs = keptByBoth(theirs_);
        const bool followsOurs = ours == theirs || std::ranges::is_sorted(theirs);
        if (!followsOurs && !std::ranges::is_sorted(ours)) {
            return std::nullopt;
        }
        return followsOurs ? weave(ours_, theirs_, &Versions::theirs)
                           : weave(theirs_, ours_, &Versions::ours);
    }

private:
    Order add(const Json& base, const Json& list, const Json* Versions::* side) {
        // What both sides added is one entry if it has one id or, without, one value.
        auto addedByOthers = std::exchange(added_, {});
        Order order;
        for (const auto& origin : alignEntries(base, list)) {
            const Json& entry = list[order.size()];
            if (origin) {
                order.push_back(*origin);
            } else {
                const std::string id = textOf(entry, "id");
                const std::string identity = id.empty() ? entry.dump() : "#" + id;
                const auto twin = addedByOthers.extract(identity);
                order.push_back(twin ? twin.mapped() : all_.size());
                all_.resize(std::max(all_.size(), order.back() + 1));
                added_.emplace(identity, order.back());
            }
            all_[order.back()].*side = &entry;
        }
        return order;
    }

    Order keptByBoth(Order order) const {
        std::erase_if(order, [&](std::size_t entry) {
            return entry >= baseSize_ || all_[entry].ours == nullptr ||
                   all_[entry].theirs == nullptr;
        });
        return order;
    }

    /// Puts what only `second` has after the entry that it follows there.
    std::list<std::size_t> weave(const Order& first, const Order& second,
                                 const Json* Versions::* secondSide) const {
        std::list<std::size_t> order;
        std::map<std::size_t, std::list<std::size_t>::iterator> places;
        for (const std::size_t entry : first) {
            places[entry] = order.insert(order.end(), entry);
        }
        auto next = order.begin();
        for (const std::size_t entry : second) {
            if (const auto known = places.find(entry); known != places.end()) {
                next = std::next(known->second);
                continue;
            }
            while (next != order.end() && all_[*next].*secondSide == nullptr) {
                ++next;
            }
            order.insert(next, entry);
        }
        return order;
    }

    std::size_t baseSize_;
    std::vector<Versions> all_;
    std::multimap<std::string, std::size_t> added_;
    Order ours_;
    Order theirs_;
};

class Merger {
public:
    explicit Merger(const Chooser& choose) : choose_(choose) {}

    std::optional<Json> merge(const Versions& value, const std::string& pointer) const {
        const auto& [base, ours, theirs] = value;
        if (areEqual(ours, theirs) || areEqual(base, theirs)) {
            return copyOf(ours);
        }
        if (areEqual(base, ours)) {
            return copyOf(theirs);
        }
        if (ours != nullptr && theirs != nullptr && ours->type() == theirs->type() &&
            (base == nullptr || base->type() == ours->type())) {
            // The fields of one kind of variant do not fit another.
            if (ours->is_object() &&
                (pointer.empty() || textOf(*ours, "kind") == textOf(*theirs, "kind"))) {
                return mergeObjects(value, pointer);
            }
            if (auto list = ours->is_array() ? mergeLists(value, pointer) : std::nullopt) {
                return list;
            }
        }
        const Side side =
            choose_({{{}, pointer}, sharedCopyOf(base), sharedCopyOf(ours), sharedCopyOf(theirs)});
        return copyOf(side == Side::Ours ? ours : theirs);
    }

private:
    Json mergeObjects(const Versions& object, const std::string& pointer) const {
        Json merged = Json::object();
        for (const Json* side : {object.ours, object.theirs}) {
            for (const auto& member : side->items()) {
                const std::string& key = member.key();
                if (side == object.theirs && object.ours->contains(key)) {
                    continue;
                }
                const Versions field = {
                    object.base != nullptr ? findChild(*object.base, key) : nullptr,
                    findChild(*object.ours, key), findChild(*object.theirs, key)};
                if (auto value = merge(field, childPointer(pointer, key))) {
                    merged[key] = std::move(*value);
                }
            }
        }
        return merged;
    }

    std::optional<Json> mergeLists(const Versions& list, const std::string& pointer) const {
        // Without a base, both lists may be edits of an inherited one that is not in sight.
        if (list.base == nullptr && !(allHaveIds(*list.ours) && allHaveIds(*list.theirs))) {
            return std::nullopt;
        }
        const Json none = Json::array();
        const Entries entries(list.base != nullptr ? *list.base : none, *list.ours, *list.theirs);
        const auto order = entries.order();
        if (!order) {
            return std::nullopt;
        }
        Json merged = Json::array();
        std::size_t position = 0;
        for (const std::size_t index : *order) {
            const Versions& entry = entries[index];
            if (auto value = merge(entry, childPointer(pointer, position))) {
                merged.push_back(std::move(*value));
            }
            position += entry.ours != nullptr ? 1 : 0;
        }
        return merged;
    }

    const Chooser& choose_;
};

JsonPtr wholeOf(const RecordPtr& record) {
    if (!record || record->isEditable()) {
        return record ? record->value : nullptr;
    }
    return std::make_shared<const Json>(fileTextOf(*record).value_or(""));
}

RecordPtr mergeRecords(const schema::Node& schema, const RecordPtr& ours, const Patch& theirs,
                       const Chooser& choose) {
    const RecordPtr& base = theirs.before;
    if (holdTheSame(base, theirs.after) || holdTheSame(ours, theirs.after)) {
        return ours;
    }
    if (holdTheSame(base, ours)) {
        return theirs.after;
    }
    if (!ours || !theirs.after || !ours->isEditable() || !theirs.after->isEditable()) {
        const Conflict whole = {{theirs.key}, wholeOf(base), wholeOf(ours), wholeOf(theirs.after)};
        return choose(whole) == Side::Ours ? ours : theirs.after;
    }
    const auto merged =
        mergeValues(base && base->isEditable() ? base->value.get() : nullptr, ours->value.get(),
                    theirs.after->value.get(), [&](Conflict conflict) {
                        conflict.place.key = theirs.key;
                        return choose(conflict);
                    });
    return makeRecord(theirs.key, schema, merged.value_or(Json::object()));
}

} // namespace

std::optional<Json> mergeValues(const Json* base, const Json* ours, const Json* theirs,
                                const Chooser& choose) {
    return Merger(choose).merge({base, ours, theirs}, "");
}

std::vector<Patch> mergeChanges(const Project& ours, const std::vector<Patch>& theirs,
                                const Chooser& choose) {
    std::vector<Patch> patches;
    Project types = ours;
    // The schemas come first, because they give the order of the records' keys.
    for (const bool isSchema : {true, false}) {
        for (const Patch& patch : theirs) {
            if (patch.key.isSchema() != isSchema) {
                continue;
            }
            const RecordPtr own = ours.find(patch.key);
            const RecordPtr merged =
                mergeRecords(types.schemaOf(patch.key.type), own, patch, choose);
            if (!holdTheSame(own, merged)) {
                patches.push_back({patch.key, own, merged});
            }
        }
        types = isSchema ? ours.with(patches) : types;
    }
    return patches;
}

} // namespace playbench::editor
