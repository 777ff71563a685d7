#include "editor/project/resolved_project.h"

#include "editor/project/link_files.h"
#include "editor/project/parallel.h"

#include <algorithm>

namespace playbench::editor {

ResolvedProject::ResolvedProject(Project project) : project_(std::move(project)) {
    resolveAll(project_.allRecords());
}

const Resolved* ResolvedProject::find(const RecordKey& key) const {
    const auto entry = entries_.find(key);
    return entry == entries_.end() ? nullptr : &entry->second.resolved;
}

const Json* ResolvedProject::valueOf(const RecordKey& key) const {
    const Resolved* resolved = find(key);
    return resolved != nullptr ? resolved->value.get() : nullptr;
}

std::span<const Reference> ResolvedProject::referencesFrom(const RecordKey& user) const {
    const auto entry = entries_.find(user);
    return entry == entries_.end() ? std::span<const Reference>() : entry->second.references;
}

std::span<const Reference> ResolvedProject::referencesBetween(const RecordKey& user,
                                                              const RecordKey& target) const {
    return std::ranges::equal_range(referencesFrom(user), target, {}, &Reference::target);
}

const std::set<RecordKey>& ResolvedProject::usersOf(const RecordKey& target) const {
    static const std::set<RecordKey> none;
    const auto users = users_.find(target);
    return users == users_.end() ? none : users->second;
}

std::vector<RecordKey> ResolvedProject::missingRecords() const {
    std::vector<RecordKey> missing;
    for (const auto& [target, users] : users_) {
        // An unknown name in a formula counts as a stat, and is more often a slip.
        if (!users.empty() && !entries_.contains(target) && target.type != "stats" &&
            checkNewKey(project_, target)) {
            missing.push_back(target);
        }
    }
    return missing;
}

ResolvedProject::Effects ResolvedProject::apply(const ChangeSet& changes) {
    project_ = project_.with(changes.patches);
    std::vector<RecordKey> keys = changes.keys();
    std::erase_if(keys, isLink);
    Effects effects{withHeirs(std::move(keys)), {}, {}};
    std::vector<RecordPtr> records;
    std::map<RecordKey, std::set<RecordKey>> formerTargets;
    for (const RecordKey& key : effects.values) {
        for (const Reference& reference : referencesFrom(key)) {
            users_[reference.target].erase(key);
            formerTargets[key].insert(reference.target);
        }
        const RecordPtr record = project_.find(key);
        if ((entries_.erase(key) != 0) != (record != nullptr)) {
            effects.existence.insert(key);
        }
        if (record) {
            records.push_back(record);
        }
    }
    resolveAll(records);
    for (const RecordKey& key : effects.values) {
        std::set<RecordKey> targets;
        for (const Reference& reference : referencesFrom(key)) {
            targets.insert(reference.target);
        }
        std::ranges::set_symmetric_difference(formerTargets[key], targets,
                                              std::inserter(effects.users, effects.users.end()));
    }
    return effects;
}

std::set<RecordKey> ResolvedProject::withHeirs(std::vector<RecordKey> keys) const {
    std::set<RecordKey> all;
    while (!keys.empty()) {
        const RecordKey key = keys.back();
        keys.pop_back();
        if (!all.insert(key).second) {
            continue;
        }
        for (const RecordKey& user : usersOf(key)) {
            if (user.type == key.type && textOf(*valueOf(user), "extends") == key.id) {
                keys.push_back(user);
            }
        }
    }
    return all;
}

void ResolvedProject::resolveAll(const std::vector<RecordPtr>& records) {
    std::vector<Entry> entries(records.size());
    entries_.reserve(project_.recordCount());
    forEachIndexInParallel(records.size(), [&](std::size_t index) {
        Entry& entry = entries[index];
        entry.resolved = resolve(project_, records[index]);
        if (entry.resolved.value) {
            entry.references =
                referencesIn(project_.schemaOf(records[index]->key.type), *entry.resolved.value);
        }
    });
    for (std::size_t index = 0; index < records.size(); ++index) {
        for (const Reference& reference : entries[index].references) {
            users_[reference.target].insert(records[index]->key);
        }
        entries_[records[index]->key] = std::move(entries[index]);
    }
}

} // namespace playbench::editor
