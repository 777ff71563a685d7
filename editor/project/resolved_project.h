#pragma once

#include "editor/project/references.h"
#include "editor/project/resolve.h"

#include <set>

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

    Effects apply(const ChangeSet& changes);

private:
    struct Entry {
        Resolved resolved;
        std::vector<Reference> references;
    };

    std::set<RecordKey> withHeirs(std::vector<RecordKey> keys) const;
    void resolveAll(const std::vector<RecordPtr>& records);

    Project project_;
    std::map<RecordKey, Entry> entries_;
    std::map<RecordKey, std::set<RecordKey>> users_;
};

} // namespace playbench::editor
