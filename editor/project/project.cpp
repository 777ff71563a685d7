#include "editor/project/project.h"

#include "editor/project/link_files.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QByteArrayView>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

namespace playbench::editor {
namespace {

/// The digits at the start of `text`, taken off it, without leading zeros.
std::string_view takeNumber(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

/// "wave_2" comes before "wave_10". 0 only for ids that differ at most in case.
int compareIgnoringCase(std::string_view left, std::string_view right) {
    const auto isDigit = [](char character) { return character >= '0' && character <= '9'; };
    const auto lower = [](char character) {
        return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : +character;
    };
    const int plainOrder = QByteArrayView(left).compare(right, Qt::CaseInsensitive);
    while (plainOrder != 0 && !left.empty() && !right.empty()) {
        if (isDigit(left.front()) && isDigit(right.front())) {
            const std::string_view first = takeNumber(left);
            const std::string_view second = takeNumber(right);
            if (first != second) {
                return std::pair(first.size(), first) < std::pair(second.size(), second) ? -1 : 1;
            }
        } else if (const int order = lower(left.front()) - lower(right.front()); order != 0) {
            return order;
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() == right.empty() ? plainOrder : left.empty() ? -1 : 1;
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

std::vector<RecordPtr> patched(std::span<const RecordPtr> old, std::vector<const Patch*> patches) {
    std::ranges::stable_sort(patches, isBefore,
                             [](const Patch* patch) { return std::string_view(patch->key.id); });
    std::vector<RecordPtr> table;
    table.reserve(old.size() + patches.size());
    auto rest = old.begin();
    for (const Patch* patch : patches) {
        const auto place = std::ranges::lower_bound(rest, old.end(), patch->key.id, isBefore, idOf);
        table.insert(table.end(), rest, place);
        rest = place != old.end() && (*place)->key == patch->key ? place + 1 : place;
        if (!table.empty() && table.back()->key == patch->key) {
            table.pop_back();
        }
        if (patch->after) {
            table.push_back(patch->after);
        }
    }
    table.insert(table.end(), rest, old.end());
    return table;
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

void ChangeSet::append(const std::vector<Patch>& later) {
    std::unordered_map<RecordKey, std::size_t, RecordKeyHash> places;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        places[patches[index].key] = index;
    }
    for (const Patch& patch : later) {
        if (const auto [place, isNew] = places.emplace(patch.key, patches.size()); isNew) {
            patches.push_back(patch);
        } else {
            patches[place->second].after = patch.after;
        }
    }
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
        if (!std::ranges::is_sorted(table, isBefore, idOf)) {
            std::ranges::sort(table, isBefore, idOf);
        }
        tables_[type] = std::make_shared<const Table>(std::move(table));
    }
    compileSchemas();
}

void Project::compileSchemas() {
    std::map<std::string, std::string> files;
    for (const RecordPtr& record : records(schemaFolder)) {
        files[record->key.id + ".json"] = fileTextOf(*record).value_or("");
    }
    catalog_ = files.empty() ? schema::Catalog::builtIn() : schema::Catalog::withTeamFiles(files);
}

const schema::Node& Project::schemaOf(std::string_view type) const {
    static const schema::Node anything;
    const schema::Node* node = catalog_->find(type);
    return node != nullptr ? *node : anything;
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

std::vector<std::string> Project::tableNames() const {
    std::vector<std::string> names;
    names.reserve(tables_.size());
    for (const auto& [type, table] : tables_) {
        names.push_back(type);
    }
    return names;
}

std::vector<RecordPtr> Project::allRecords() const {
    std::vector<RecordPtr> all;
    for (const auto& [type, table] : tables_) {
        if (type != linkFolder) {
            all.insert(all.end(), table->begin(), table->end());
        }
    }
    return all;
}

std::size_t Project::recordCount() const {
    std::size_t count = 0;
    for (const auto& [type, table] : tables_) {
        const bool counts =
            type != RecordKey::project().type && type != schemaFolder && type != linkFolder;
        count += counts ? table->size() : 0;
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
    std::map<std::string, std::vector<const Patch*>> byType;
    for (const Patch& patch : patches) {
        byType[patch.key.type].push_back(&patch);
    }
    Project next = *this;
    for (auto& [type, own] : byType) {
        next.tables_[type] = std::make_shared<const Table>(patched(records(type), std::move(own)));
    }
    if (byType.contains(std::string(schemaFolder))) {
        next.compileSchemas();
    }
    return next;
}

Project Project::withFaults(std::vector<Diagnostic> faults) const {
    Project next = *this;
    next.faults_ = std::make_shared<const std::vector<Diagnostic>>(std::move(faults));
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
    const RecordPtr none;
    std::vector<Patch> patches;
    std::vector<std::string> types;
    std::ranges::set_union(from.tableNames(), to.tableNames(), std::back_inserter(types));
    for (const std::string& type : types) {
        const auto before = from.records(type);
        const auto after = to.records(type);
        auto left = before.begin();
        auto right = after.begin();
        while (left != before.end() || right != after.end()) {
            const bool both = left != before.end() && right != after.end();
            const bool takesLeft = both ? *left == *right || !isBefore(idOf(*right), idOf(*left))
                                        : left != before.end();
            const bool takesRight = both ? *left == *right || !isBefore(idOf(*left), idOf(*right))
                                         : right != after.end();
            const RecordPtr& old = takesLeft ? *left++ : none;
            const RecordPtr& present = takesRight ? *right++ : none;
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

Status checkNewKey(const Project& project, const RecordKey& key) {
    if (project.catalog().find(key.type) == nullptr || key.type == RecordKey::project().type) {
        return Error{"No record can be added to " + inQuotes(key.type) + "."};
    }
    if (!isValidId(key.id)) {
        return Error{std::string(idRule)};
    }
    if (const auto taken = project.namesakes(key); !taken.empty()) {
        return Error{"The id " + inQuotes(taken.front()->key.id) + " is taken."};
    }
    if (project.recordCount() >= limits::records) {
        return Error{"The project has reached the limit of 200,000 records."};
    }
    return Done{};
}

} // namespace playbench::editor
