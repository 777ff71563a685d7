#include "editor/export/versions.h"

#include "editor/export/export.h"
#include "editor/export/playable.h"
#include "editor/project/store/revisions/revision.h"
#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

constexpr std::string_view revisionPrefix = "git:";

bool isBundle(const std::string& name) {
    std::error_code failure;
    return std::filesystem::is_regular_file(projectFolder(name), failure);
}

Project asExported(const Project& project) {
    const ResolvedProject resolved(project);
    std::vector<RecordPtr> records = project.allRecords();
    std::erase_if(records, [](const RecordPtr& record) { return record->key.type == "scenarios"; });
    for (RecordPtr& record : records) {
        if (record->value) {
            record = makeRecord(record->key, project.schemaOf(record->key.type),
                                *playableRecord(resolved, record->key).value);
        }
    }
    return Project(std::move(records));
}

} // namespace

Result<Project> loadVersion(const std::string& name, const std::string& other) {
    Result<Project> project = Project();
    if (name.starts_with(revisionPrefix)) {
        const bool hasFolder = !other.starts_with(revisionPrefix) && !isBundle(other);
        project = loadRevision(hasFolder ? projectFolder(other) : ".",
                               name.substr(revisionPrefix.size()));
    } else if (isBundle(name)) {
        const auto bundle = bundle::read(name);
        project = bundle ? Result<Project>(projectOf(*bundle)) : bundle.error();
    } else {
        project = loadProject(name);
    }
    return project && (isBundle(name) || isBundle(other)) ? asExported(*project) : project;
}

Result<std::pair<Project, Project>> loadVersions(const std::string& older,
                                                 const std::string& newer) {
    auto first = loadVersion(older, newer);
    auto second = first ? loadVersion(newer, older) : first.error();
    if (!second) {
        return second.error();
    }
    return std::pair(std::move(*first), std::move(*second));
}

} // namespace playbench::editor
