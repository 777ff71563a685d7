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
    for (const auto& [typeIndex, record] : ordered) {
        const std::string name = record->type + "/" + record->id;
        next->version_ = hashBytes(name, next->version_);
        if (!record->value) {
            continue;
        }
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

int Content::findSlot(int typeIndex, std::string_view id) const {
    const auto& slots = tables_[typeIndex]->slotsById;
    const auto found = slots.find(id);
    return found == slots.end() ? -1 : found->second;
}

} // namespace playbench::content
