#include "editor/export/export.h"

#include "editor/export/playable.h"
#include "editor/project/strings.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/bundle/archive.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

using content::ResolvedRecord;

bundle::Entries entriesOf(const ResolvedProject& resolved,
                          const std::vector<ResolvedRecord>& records) {
    const Project& project = resolved.project();
    std::map<std::string, Json> files = {{"strings/source.json", Json::object()}};
    Json& strings = files.begin()->second;
    bundle::Entries entries;
    for (const ResolvedRecord& record : records) {
        if (const RecordKey key = {record.type, record.id}; key.isSchema()) {
            entries[key.file()] =
                nlohmann::ordered_json::parse(fileTextOf(*project.find(key)).value_or("")).dump() +
                "\n";
            continue;
        }
        files["content/" + record.type + ".json"][record.id] = *record.value;
        schema::forEachField(project.schemaOf(record.type), *record.value,
                             [&](const schema::Field& field) {
                                 if (!field.node.asset.empty() && field.value.is_string() &&
                                     !entries.contains(field.value.get<std::string>())) {
                                     const auto path = field.value.get<std::string>();
                                     if (auto bytes = project.assets()(path)) {
                                         entries[path] = std::move(*bytes);
                                     }
                                 }
                             });
    }
    for (const SourceString& source : sourceStrings(resolved)) {
        strings[source.key] = source.text;
    }
    for (const RecordPtr& language : project.records("languages")) {
        files["strings/" + language->key.id + ".json"] = stringsIn(resolved, language->key.id);
    }
    for (const auto& [path, value] : files) {
        entries[path] = value.dump() + "\n";
    }
    return entries;
}

} // namespace

Result<ExportSummary> exportBundle(const Analysis& analysis, const std::filesystem::path& file) {
    const auto records = playableRecords(analysis);
    if (!records) {
        return records.error();
    }
    if (const auto loaded = content::Content::load(*records); !loaded) {
        return loaded.error();
    }
    bundle::Entries entries = entriesOf(analysis.resolved(), *records);
    const auto hashes = bundle::hashEntries(entries);
    const std::string contentHash = bundle::contentHashOf(hashes);
    const Json manifest = {{"format", bundle::format},
                           {"name", analysis.project().name()},
                           {"content_hash", contentHash},
                           {"files", hashes}};
    entries[std::string(bundle::manifestPath)] = manifest.dump(2) + "\n";
    const auto bytes = bundle::zip(entries);
    if (!bytes) {
        return bytes.error();
    }
    if (const Status written = writeFileAtomically(file, *bytes); !written) {
        return written.error();
    }
    return ExportSummary{contentHash, records->size(), bytes->size()};
}

Project projectOf(const bundle::Bundle& bundle) {
    std::vector<RecordPtr> records;
    for (const auto& [path, bytes] : bundle.entries) {
        if (const RecordKey key = RecordKey::parse(path);
            key.isSchema() && path.ends_with(".json")) {
            records.push_back(readRecord({key.type, key.id.substr(0, key.id.rfind('.'))}, bytes));
        }
    }
    const Project types(records);
    for (const ResolvedRecord& record : bundle.records) {
        if (const schema::Node* schema = types.catalog().find(record.type)) {
            records.push_back(makeRecord({record.type, record.id}, *schema, *record.value));
        }
    }
    return Project(std::move(records), {}, content::assetsInMemory(bundle.entries));
}

} // namespace playbench::editor
