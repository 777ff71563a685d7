#include "editor/checks/inspection.h"

#include "editor/checks/shared_work.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/checks/survey/survey.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {

Inspection::Inspection(const ResolvedProject& project, const Survey& survey, const RecordKey& key,
                       std::shared_ptr<SharedWork> shared)
    : project_(project), survey_(survey),
      shared_(shared ? std::move(shared) : std::make_shared<SharedWork>()),
      resolved_(*project.find(key)) {
    constexpr std::size_t usualFields = 64;
    fields_.reserve(usualFields);
    schema::forEachField(schema(), value(), [&](const schema::Field& field) {
        fields_.push_back({&field.node, &field.value, field.pointer});
    });
    for (const Diagnostic& fault : resolved_.faults) {
        report(fault);
    }
}

std::string Inspection::singular(std::string_view type) const {
    return project_.project().catalog().singular(type);
}

Result<std::string> Inspection::readAsset(const std::string& path) const {
    return project_.project().assets()(path);
}

void Inspection::forEachField(const std::function<void(const schema::Field&)>& visit) const {
    for (const KnownField& field : fields_) {
        visit({*field.node, *field.value, field.pointer});
    }
}

std::vector<std::size_t> Inspection::takeReadings() {
    std::ranges::sort(readings_);
    return {readings_.begin(), std::ranges::unique(readings_).begin()};
}

std::span<const RecordPtr> Inspection::namesakes(const RecordKey& key) {
    note({Reading::Kind::Existence, {key.type, lowerCase(key.id)}});
    return project_.project().namesakes(key);
}

bool Inspection::exists(const RecordKey& key) {
    return std::ranges::count(namesakes(key), key, &Record::key) != 0;
}

std::vector<RecordKey> Inspection::keysOf(const std::string& type) {
    note({Reading::Kind::Ids, {type, ""}});
    const auto records = project_.project().records(type);
    std::vector<RecordKey> keys(records.size());
    std::ranges::transform(records, keys.begin(), &Record::key);
    return keys;
}

std::size_t Inspection::recordCount(const std::string& type) {
    note({Reading::Kind::Ids, {type, ""}});
    return project_.project().records(type).size();
}

std::string Inspection::describeMissing(const RecordKey& key,
                                        const std::vector<std::string>& moreIds) {
    note({Reading::Kind::Ids, {key.type, ""}});
    return editor::describeMissing(project_.project(), key, moreIds);
}

std::vector<std::string> Inspection::idsNear(const RecordKey& key) {
    note({Reading::Kind::Ids, {key.type, ""}});
    std::vector<std::string> ids = project_.project().idsNear(key);
    std::ranges::move(builtInIds(key.type), std::back_inserter(ids));
    return ids;
}

const Json* Inspection::valueOf(const RecordKey& key) {
    note({Reading::Kind::Value, key});
    return project_.valueOf(key);
}

const std::set<RecordKey>& Inspection::usersOf(const RecordKey& key) {
    note({Reading::Kind::Users, key});
    return project_.usersOf(key);
}

std::span<const Reference> Inspection::referencesBetween(const RecordKey& user,
                                                         const RecordKey& target) {
    note({Reading::Kind::Value, user});
    return project_.referencesBetween(user, target);
}

Modes Inspection::modesWhere(Atom atom) {
    readings_.push_back(atom);
    return survey_.modesWhere(atom);
}

double Inspection::totalIn(Atom atom, int modeBit) {
    readings_.push_back(atom);
    return survey_.totalIn(atom, modeBit);
}

const NameIndex& Inspection::namesIn(Atom atom) {
    readings_.push_back(atom);
    return survey_.namesIn(atom);
}

const QBitArray& Inspection::wavesOf(Atom atom) {
    readings_.push_back(atom);
    return survey_.wavesOf(atom);
}

const std::vector<Link>& Inspection::cycleOf(Atom atom) {
    readings_.push_back(atom);
    return survey_.cycleOf(atom);
}

void Inspection::report(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::Error) {
        faulty_.insert(diagnostic.pointer);
    }
    const Origin origin = originOf(resolved_, diagnostic.pointer);
    if (diagnostic.fix && diagnostic.fix->record == key() && diagnostic.pointer == origin.pointer) {
        diagnostic.fix->record = origin.record->key;
    }
    diagnostic.record = origin.record->key;
    diagnostic.file = origin.record->key.file();
    diagnostic.pointer = origin.pointer;
    diagnostics_.push_back(std::move(diagnostic));
}

void Inspection::error(const std::string& code, const std::string& pointer,
                       const std::string& message) {
    report({.code = code, .message = message, .pointer = pointer});
}

void Inspection::warning(const std::string& code, const std::string& pointer,
                         const std::string& message, const std::optional<Fix>& fix) {
    report({.code = code,
            .severity = Severity::Warning,
            .message = message,
            .pointer = pointer,
            .fix = fix});
}

void Inspection::advice(const std::string& code, const std::string& pointer,
                        const std::string& message, const std::optional<Fix>& fix) {
    report({.code = code,
            .severity = Severity::Advice,
            .message = message,
            .pointer = pointer,
            .fix = fix});
}

bool Inspection::hasErrorWithin(const std::string& pointer) const {
    const auto inside = faulty_.lower_bound(pointer + "/");
    return hasErrorAt(pointer) || (inside != faulty_.end() && pointerIsWithin(*inside, pointer));
}

void forEachSite(const Inspection& record, const std::function<void(const ScriptSite&)>& visit) {
    record.forEachField([&](const schema::Field& field) {
        if (const auto site = siteOf(record.catalog(), record.key(), record.value(), field)) {
            visit(*site);
        }
    });
}

} // namespace playbench::editor
