#pragma once

#include "editor/project/record.h"
#include "editor/schema/compiling/catalog.h"
#include "runtime/base/result.h"
#include "runtime/content/assets.h"

#include <map>
#include <span>

namespace playbench::editor {

/// Replaces one record. A null `before` creates it and a null `after` deletes it.
struct Patch {
    RecordKey key;
    RecordPtr before;
    RecordPtr after;
};

/// One step of undo.
struct ChangeSet {
    /// What it does, as in "Undo <label>".
    std::string label;
    std::vector<Patch> patches;
    /// The field of the first record that it is about.
    std::string pointer = {};

    ChangeSet inverted() const;
    std::vector<RecordKey> keys() const;
    /// Adds what was done next, so that each record still has one patch.
    void append(const std::vector<Patch>& later);
};

/// All authored records. An immutable value whose copies share what has not changed, so that
/// background work can hold one without locks.
class Project {
public:
    explicit Project(std::vector<RecordPtr> records = {}, std::vector<Diagnostic> faults = {},
                     content::AssetReader assets = content::noAssets());

    const schema::Catalog& catalog() const { return *catalog_; }
    /// Keeps the schemas' nodes alive for whoever points at them.
    const std::shared_ptr<const schema::Catalog>& sharedCatalog() const { return catalog_; }
    /// For a type that the catalog lacks, a schema that takes anything.
    const schema::Node& schemaOf(std::string_view type) const;

    /// Null if there is none.
    RecordPtr find(const RecordKey& key) const;

    /// In the order of their ids, whatever their case, and with numbers in them by value.
    std::span<const RecordPtr> records(std::string_view type) const;
    /// The records whose id differs from the key's at most in case.
    std::span<const RecordPtr> namesakes(const RecordKey& key) const;
    /// The types that hold records or once did, sorted.
    std::vector<std::string> tableNames() const;
    std::vector<RecordPtr> allRecords() const;
    /// Without project.json and the schemas.
    std::size_t recordCount() const;

    /// The ids that a slip in `key` could be for: all, or in a large type its neighbours by name.
    std::vector<std::string> idsNear(const RecordKey& key) const;

    /// About files that are no records.
    const std::vector<Diagnostic>& faults() const { return *faults_; }

    std::string name() const;

    const content::AssetReader& assets() const { return assets_; }

    /// Of several patches to one record, the last counts.
    Project with(std::span<const Patch> patches) const;
    Project withFaults(std::vector<Diagnostic> faults) const;

private:
    using Table = std::vector<RecordPtr>;

    void compileSchemas();

    std::shared_ptr<const schema::Catalog> catalog_ = schema::Catalog::builtIn();
    std::map<std::string, std::shared_ptr<const Table>, std::less<>> tables_;
    std::shared_ptr<const std::vector<Diagnostic>> faults_;
    content::AssetReader assets_;
};

/// Whether two versions of a record, either of which may be null, differ at most in layout.
bool holdTheSame(const RecordPtr& left, const RecordPtr& right);

/// The patches that turn `from` into `to`.
std::vector<Patch> patchesBetween(const Project& from, const Project& to);

/// "There is no enemy 'wakler'. Did you mean 'walker'?"
std::string describeMissing(const Project& project, const RecordKey& key,
                            const std::vector<std::string>& moreIds = {});

/// Why a new record cannot have this key, if it cannot.
Status checkNewKey(const Project& project, const RecordKey& key);

} // namespace playbench::editor
