#include "runtime/content/content.h"

#include "runtime/base/hash.h"
#include "runtime/content/engine_stats.h"
#include "runtime/content/loader.h"

#include <algorithm>

namespace playbench::content {
namespace {

struct Change {
    int typeIndex = 0;
    const ResolvedRecord* record = nullptr;
};

std::vector<Change> playedChangesInOrder(std::span<const ResolvedRecord> records) {
    std::vector<Change> changes;
    for (const ResolvedRecord& record : records) {
        if (const int index = script::findDeclaration(recordTypes(), record.type); index >= 0) {
            changes.push_back({index, &record});
        }
    }
    std::ranges::stable_sort(changes, {}, [](const Change& change) {
        return std::tie(change.record->type, change.record->id);
    });
    return changes;
}

} // namespace

Content::Slot& Content::Table::slotFor(const std::string& id) {
    const auto [entry, isNew] = slotsById.emplace(id, static_cast<int>(slots.size()));
    if (isNew) {
        slots.push_back({id, nullptr});
    }
    return slots[entry->second];
}

std::vector<int> Content::Table::presentSlots() const {
    std::vector<int> kept;
    for (const auto& [id, slot] : slotsById) {
        if (!slots[slot].deleted) {
            kept.push_back(slot);
        }
    }
    return kept;
}

Result<ContentPtr> Content::load(std::span<const ResolvedRecord> records) {
    auto stats = std::make_shared<Table>();
    for (const EngineStatDeclaration& stat : engineStats) {
        auto def = std::make_shared<StatDef>();
        def->name = stat.name;
        def->base = stat.base;
        Slot& slot = stats->slotFor(def->name);
        slot.def = def;
        slot.deleted = true;
    }
    Content empty;
    empty.tables_.resize(recordTypes().size(), std::make_shared<Table>());
    empty.tables_[StatDef::typeIndex] = stats;
    auto content = empty.edited(records);
    if (content && (*content)->slotCount<ProjectDef>() != 1) {
        return Error{"The content needs exactly one project record."};
    }
    return content;
}

Result<ContentPtr> Content::edited(std::span<const ResolvedRecord> changes) const {
    auto next = std::make_shared<Content>(*this);
    next->isEdited_ = version_ != 0;
    const std::vector<Change> ordered = playedChangesInOrder(changes);

    // Every id gets its slot first, so that records can refer to each other in any order.
    std::vector<std::shared_ptr<Table>> copies(tables_.size());
    for (const auto& [typeIndex, record] : ordered) {
        if (!copies[typeIndex]) {
            copies[typeIndex] = std::make_shared<Table>(*tables_[typeIndex]);
            next->tables_[typeIndex] = copies[typeIndex];
        }
        if (record->value || findSlot(typeIndex, record->id) >= 0) {
            copies[typeIndex]->slotFor(record->id).deleted = !record->value;
        }
    }
    for (std::size_t type = 0; type < copies.size(); ++type) {
        if (copies[type]) {
            copies[type]->present = recordTypes()[type].refsTo(copies[type]->presentSlots());
        }
    }
    for (const auto& [typeIndex, record] : ordered) {
        const std::string name = record->type + "/" + record->id;
        next->version_ = hashBytes(name, next->version_);
        if (!record->value) {
            continue;
        }
        copies[typeIndex]->slotFor(record->id).value = record->value;
        Loader loader(*next);
        copies[typeIndex]->slotFor(record->id).def =
            recordTypes()[typeIndex].load(loader, *record->value);
        if (const auto& failure = loader.failure()) {
            return Error{name + *failure};
        }
        next->version_ = hashBytes(record->value->dump(), next->version_);
    }
    return ContentPtr(std::move(next));
}

std::vector<std::string> Content::idsOf(int typeIndex) const {
    std::vector<std::string> ids(tables_[typeIndex]->slots.size());
    std::ranges::transform(tables_[typeIndex]->slots, ids.begin(), &Slot::id);
    return ids;
}

int Content::findSlot(int typeIndex, std::string_view id) const {
    const auto& slots = tables_[typeIndex]->slotsById;
    const auto found = slots.find(id);
    return found == slots.end() ? -1 : found->second;
}

std::vector<ResolvedRecord> Content::records() const {
    std::vector<ResolvedRecord> records;
    for (int type = 0; type < std::ssize(tables_); ++type) {
        for (const Slot& slot : tables_[type]->slots) {
            if (!slot.deleted) {
                records.push_back({std::string(typeName(type)), slot.id, slot.value});
            }
        }
    }
    return records;
}

std::vector<ResolvedRecord> Content::changesTo(std::span<const ResolvedRecord> wanted) const {
    std::map<std::pair<std::string, std::string>, JsonPtr> own;
    for (ResolvedRecord& record : records()) {
        own[{record.type, record.id}] = std::move(record.value);
    }
    std::vector<ResolvedRecord> changes;
    for (const Change& change : playedChangesInOrder(wanted)) {
        const ResolvedRecord& record = *change.record;
        if (const auto former =
                record.value ? own.extract({record.type, record.id}) : decltype(own)::node_type();
            record.value && (!former || *former.mapped() != *record.value)) {
            changes.push_back(record);
        }
    }
    for (const auto& gone : own) {
        changes.push_back({gone.first.first, gone.first.second, nullptr});
    }
    return changes;
}

std::uint64_t hashOf(std::span<const ResolvedRecord> records) {
    std::uint64_t hash = 0;
    for (const ResolvedRecord& record : records) {
        hash +=
            hashBytes(record.type + "/" + record.id + (record.value ? record.value->dump() : ""));
    }
    return hash;
}

std::string_view typeName(int typeIndex) {
    return recordTypes()[typeIndex].name;
}

} // namespace playbench::content
