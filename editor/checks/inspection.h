#pragma once

#include "editor/checks/survey/topics.h"
#include "editor/project/resolved_project.h"
#include "editor/schema/fields.h"

class QBitArray;

namespace playbench::editor {

class NameIndex;
class SharedWork;
class Survey;
struct Link;
struct ScriptSite;

/// Something that a check looked at beyond its own record.
struct Reading {
    enum class Kind : std::uint8_t {
        Value,
        /// Whether a record with this id exists, in any case. The id is in lower case.
        Existence,
        Users,
        /// The list of a type's ids. The id is empty.
        Ids,
    };

    Kind kind = Kind::Value;
    RecordKey key;

    /// Readings are kept as these. Two that collide only cost a needless check.
    std::size_t hash() const { return RecordKeyHash()(key) * 4 + static_cast<std::size_t>(kind); }
};

/// What a check sees of one record. It notes every look at the rest of the project, so that the
/// check runs again exactly when one of those changes.
class Inspection {
public:
    /// The record must exist and parse.
    Inspection(const ResolvedProject& project, const Survey& survey, const RecordKey& key,
               std::shared_ptr<SharedWork> shared = {});

    const RecordKey& key() const { return resolved_.chain.front()->key; }
    const schema::Node& schema() const { return project_.project().schemaOf(key().type); }
    const Json& value() const { return *resolved_.value; }
    std::span<const Reference> references() const { return project_.referencesFrom(key()); }
    const schema::Catalog& catalog() const { return project_.project().catalog(); }
    const std::shared_ptr<const schema::Catalog>& sharedCatalog() const {
        return project_.project().sharedCatalog();
    }
    const Resolved& resolved() const { return resolved_; }
    std::string singular(std::string_view type) const;
    /// Files are not noted: a record looks at its own again when it is next checked.
    Result<std::string> readAsset(const std::string& path) const;
    /// Whatever its work reads must have been read through this Inspection first.
    SharedWork& shared() const { return *shared_; }
    void forEachField(const std::function<void(const schema::Field&)>& visit) const;

    std::span<const RecordPtr> namesakes(const RecordKey& key);
    bool exists(const RecordKey& key);
    std::vector<RecordKey> keysOf(const std::string& type);
    std::size_t recordCount(const std::string& type);
    std::string describeMissing(const RecordKey& key, const std::vector<std::string>& moreIds);
    /// The ids that a missing one could be a slip for, built-in ones included. They are few even in
    /// a large type.
    std::vector<std::string> idsNear(const RecordKey& key);
    /// Null if the record is missing or does not parse.
    const Json* valueOf(const RecordKey& key);
    const std::set<RecordKey>& usersOf(const RecordKey& key);
    std::span<const Reference> referencesBetween(const RecordKey& user, const RecordKey& target);

    /// These ask the Survey, which describes them.
    Modes modesWhere(Atom atom);
    bool holds(Atom atom) { return modesWhere(atom) != 0; }
    double totalIn(Atom atom, int modeBit);
    const NameIndex& namesIn(Atom atom);
    const QBitArray& wavesOf(Atom atom);
    const std::vector<Link>& cycleOf(Atom atom);

    /// The pointer is into the resolved value; the diagnostic lands on the file that supplied it.
    void report(Diagnostic diagnostic);
    void error(const std::string& code, const std::string& pointer, const std::string& message);
    void warning(const std::string& code, const std::string& pointer, const std::string& message,
                 const std::optional<Fix>& fix = {});
    void advice(const std::string& code, const std::string& pointer, const std::string& message,
                const std::optional<Fix>& fix = {});
    /// Lets a later check stay silent about a value that is known to be wrong.
    bool hasErrorAt(const std::string& pointer) const { return faulty_.contains(pointer); }
    bool hasErrorWithin(const std::string& pointer) const;

    std::vector<Diagnostic> takeDiagnostics() { return std::move(diagnostics_); }
    /// Their hashes, each once.
    std::vector<std::size_t> takeReadings();

private:
    struct KnownField {
        const schema::Node* node = nullptr;
        const Json* value = nullptr;
        std::string pointer;
    };

    void note(const Reading& reading) { readings_.push_back(reading.hash()); }

    const ResolvedProject& project_;
    const Survey& survey_;
    std::shared_ptr<SharedWork> shared_;
    const Resolved& resolved_;
    /// Found once for all checks.
    std::vector<KnownField> fields_;
    std::vector<Diagnostic> diagnostics_;
    std::set<std::string> faulty_;
    std::vector<std::size_t> readings_;
};

/// Calls `visit` with each place in the record at which a script can run.
void forEachSite(const Inspection& record, const std::function<void(const ScriptSite&)>& visit);

} // namespace playbench::editor
