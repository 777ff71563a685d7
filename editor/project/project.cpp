#include "editor/project/project.h"

#include "runtime/base/wording.h"

#include <QByteArrayView>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

int compareIgnoringCase(std::string_view left, std::string_view right) {
    return QByteArrayView(left).compare(right, Qt::CaseInsensitive);
}

bool isBeforeIgnoringCase(std::string_view left, std::string_view right) {
    return compareIgnoringCase(left, right) < 0;
}

bool isBefore(std::string_view left, std::string_view right) {
    const int order = compareIgnoringCase(left, right);
    return order != 0 ? order < 0 : left < right;
}

std::string_view idOf(const RecordPtr& record) {
    return record->key.id;
}

} // namespace

ChangeSet ChangeSet::inverted() const {
    ChangeSet inverse{label, {patches.rbegin(), patches.rend()}, pointer};
    for (Patch& patch : inverse.patches) {
        std::swap(patch.before, patch.after);
    }
    return inverse;
}

std::vector<RecordKey> ChangeSet::keys() const {
    std::vector<RecordKey> keys(patches.size());
    std::ranges::transform(patches, keys.begin(), &Patch::key);
    return keys;
}

Project::Project(std::vector<RecordPtr> records, std::vector<Diagnostic> faults,
                 content::AssetReader assets)
    : faults_(std::make_shared<const std::vector<Diagnostic>>(std::move(faults))),
      assets_(std::move(assets)) {
    std::map<std::string, Table> tables;
    for (RecordPtr& record : records) {
        Table& table = tables[record->key.type];
        table.push_back(std::move(record));
    }
    for (auto& [type, table] : tables) {
        std::ranges::sort(table, isBefore, idOf);
        tables_[type] = std::make_shared<const Table>(std::move(table));
    }
}

RecordPtr Project::find(const RecordKey& key) const {
    const auto table = records(key.type);
    const auto found = std::ranges::lower_bound(table, std::string_view(key.id), isBefore, idOf);
    return found != table.end() && (*found)->key.id == key.id ? *found : nullptr;
}

std::span<const RecordPtr> Project::records(std::string_view type) const {
    const auto table = tables_.find(type);
    return table == tables_.end() ? std::span<const RecordPtr>() : *table->second;
}

std::span<const RecordPtr> Project::namesakes(const RecordKey& key) const {
    return std::ranges::equal_range(records(key.type), std::string_view(key.id),
                                    isBeforeIgnoringCase, idOf);
}

std::vector<RecordPtr> Project::allRecords() const {
    std::vector<RecordPtr> all;
    for (const auto& [type, table] : tables_) {
        all.insert(all.end(), table->begin(), table->end());
    }
    return all;
}

std::size_t Project::recordCount() const {
    std::size_t count = 0;
    for (const auto& [type, table] : tables_) {
        count += type == RecordKey::project().type ? 0 : table->size();
    }
    return count;
}

std::vector<std::string> Project::idsNear(const RecordKey& key) const {
    // Keeps the cost of many dangling references linear in their number.
    constexpr std::ptrdiff_t reach = 300;
    const auto table = records(key.type);
    const std::ptrdiff_t middle = namesakes(key).data() - table.data();
    const std::ptrdiff_t end = std::min(std::ssize(table), std::max(middle, reach) + reach);
    std::vector<std::string> ids;
    for (std::ptrdiff_t index = std::max<std::ptrdiff_t>(0, end - 2 * reach); index < end;
         ++index) {
        ids.push_back(table[index]->key.id);
    }
    return ids;
}

std::string Project::name() const {
    const RecordPtr record = find(RecordKey::project());
    return record && record->value ? textOf(*record->value, "name") : "";
}

Project Project::with(std::span<const Patch> patches) const {
    std::map<std::string, Table> copies;
    for (const Patch& patch : patches) {
        const auto old = records(patch.key.type);
        Table& table = copies.try_emplace(patch.key.type, old.begin(), old.end()).first->second;
        const auto place =
            std::ranges::lower_bound(table, std::string_view(patch.key.id), isBefore, idOf);
        const bool exists = place != table.end() && (*place)->key == patch.key;
        if (exists && patch.after) {
            *place = patch.after;
        } else if (exists) {
            table.erase(place);
        } else if (patch.after) {
            table.insert(place, patch.after);
        }
    }
    Project next = *this;
    for (auto& [type, table] : copies) {
        next.tables_[type] = std::make_shared<const Table>(std::move(table));
    }
    return next;
}

bool holdTheSame(const RecordPtr& left, const RecordPtr& right) {
    if (left == right || !left || !right) {
        return left == right;
    }
    return left->isEditable() && right->isEditable() ? *left->value == *right->value
                                                     : left->bytes == right->bytes;
}

std::vector<Patch> patchesBetween(const Project& from, const Project& to) {
    std::vector<Patch> patches;
    for (const schema::Property& type : to.catalog().types()) {
        const auto before = from.records(type.key);
        const auto after = to.records(type.key);
        auto left = before.begin();
        auto right = after.begin();
        while (left != before.end() || right != after.end()) {
            const bool both = left != before.end() && right != after.end();
            const bool takesLeft = both ? *left == *right || !isBefore(idOf(*right), idOf(*left))
                                        : left != before.end();
            const bool takesRight = both ? *left == *right || !isBefore(idOf(*left), idOf(*right))
                                         : right != after.end();
            const RecordPtr old = takesLeft ? *left++ : nullptr;
            const RecordPtr present = takesRight ? *right++ : nullptr;
            if (!holdTheSame(old, present)) {
                patches.push_back({(old ? old : present)->key, old, present});
            }
        }
    }
    return patches;
}

std::string describeMissing(const Project& project, const RecordKey& key,
                            const std::vector<std::string>& moreIds) {
    if (project.catalog().find(key.type) == nullptr) {
        return "There is no content type " + inQuotes(key.type) + "." +
               didYouMean(key.type, schema::keysOf(project.catalog().types()));
    }
    std::vector<std::string> ids = project.idsNear(key);
    ids.insert(ids.end(), moreIds.begin(), moreIds.end());
    return "There is no " + project.catalog().singular(key.type) + " " + inQuotes(key.id) + "." +
           didYouMean(key.id, ids);
}

} // namespace playbench::editor
