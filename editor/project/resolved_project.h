#pragma once

#include "editor/project/references.h"
#include "editor/project/resolve.h"

#include <set>
#include <unordered_map>

namespace playbench::editor {

/// Every record resolved, with an index of who refers to whom. Kept up to date edit by edit.
class ResolvedProject {
public:
    /// What an edit changed, inheritance included.
    struct Effects {
        std::set<RecordKey> values;
        /// Records that were created or deleted.
        std::set<RecordKey> existence;
        /// Records, existing or not, that gained or lost a user.
        std::set<RecordKey> users;
    };

    explicit ResolvedProject(Project project);

    const Project& project() const { return project_; }

    /// Null if there is no such record.
    const Resolved* find(const RecordKey& key) const;
    /// Null also if the record does not parse.
    const Json* valueOf(const RecordKey& key) const;

    std::span<const Reference> referencesFrom(const RecordKey& user) const;
    std::span<const Reference> referencesBetween(const RecordKey& user,
                                                 const RecordKey& target) const;
    /// The records that name `target`, whether or not it exists.
    const std::set<RecordKey>& usersOf(const RecordKey& target) const;

    /// The records that something names and that do not exist, where they could. No stats.
    std::vector<RecordKey> missingRecords() const;

    /// Not for changes to schemas, which may affect every record.
    Effects apply(const ChangeSet& changes);
    void setFaults(std::vector<Diagnostic> faults) {
        project_ = project_.withFaults(std::move(faults));
    }

private:
    struct Entry {
        Resolved resolved;
        std::vector<Reference> references;
    };

    std::set<RecordKey> withHeirs(std::vector<RecordKey> keys) const;
    void resolveAll(const std::vector<RecordPtr>& records);

    Project project_;
    std::unordered_map<RecordKey, Entry, RecordKeyHash> entries_;
    std::map<RecordKey, std::set<RecordKey>> users_;
};

} // namespace playbench::editor
