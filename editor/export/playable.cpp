#include "editor/export/playable.h"

#include "editor/project/parallel.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

bool isPlayed(const RecordKey& key) {
    return key.type != "scenarios";
}

} // namespace

content::ResolvedRecord playableRecord(const ResolvedProject& project, const RecordKey& key) {
    const Json* resolved = project.valueOf(key);
    if (resolved == nullptr) {
        return {key.type, key.id, nullptr};
    }
    auto value = std::make_shared<Json>(*resolved);
    schema::removeEditorOnly(project.project().schemaOf(key.type), *value);
    return {key.type, key.id, std::move(value)};
}

std::vector<content::ResolvedRecord> playableRecords(const ResolvedProject& project,
                                                     const std::set<RecordKey>& keys) {
    std::vector<content::ResolvedRecord> records;
    records.reserve(keys.size());
    for (const RecordKey& key : keys) {
        if (isPlayed(key)) {
            records.push_back(playableRecord(project, key));
        }
    }
    return records;
}

Result<std::vector<content::ResolvedRecord>> playableRecords(const Analysis& analysis) {
    if (const std::size_t errors = analysis.count(Severity::Error); errors != 0) {
        return Error{"The project has " + countOf(errors, "error") + "."};
    }
    std::vector<RecordPtr> all = analysis.project().allRecords();
    std::erase_if(all, [](const RecordPtr& record) { return !isPlayed(record->key); });
    std::vector<content::ResolvedRecord> records(all.size());
    forEachIndexInParallel(all.size(), [&](std::size_t index) {
        records[index] = playableRecord(analysis.resolved(), all[index]->key);
    });
    return records;
}

Result<content::ContentPtr> playableContent(const Analysis& analysis) {
    const auto records = playableRecords(analysis);
    return records ? content::Content::load(*records) : records.error();
}

} // namespace playbench::editor
