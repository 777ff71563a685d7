#include "editor/project/store/samples.h"

#include "editor/project/editing/edits.h"
#include "editor/project/store/storage.h"
#include "editor/project/store/tooling.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <QCoreApplication>
#include <QDir>
#include <QUuid>

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> sampleIds() {
    std::vector<std::string> ids;
    for (const QString& id : QDir(samplesFolder()).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        ids.push_back(id.toStdString());
    }
    return ids;
}

std::string textField(const Project& project, const RecordKey& key, std::string_view field) {
    const RecordPtr record = project.find(key);
    return record && record->value ? textOf(*record->value, field) : "";
}

/// Under this name, and with an id that no other game has.
Result<Project> asNewGame(Project project, const QString& name) {
    for (const auto& [field, text] :
         {std::pair{"/name", name}, std::pair{"/id", QUuid::createUuid().toString(QUuid::Id128)}}) {
        const auto edit = setField(project, RecordKey::project(), field, text.toStdString());
        if (!edit) {
            return edit.error();
        }
        project = project.with(edit->patches);
    }
    return project;
}

} // namespace

fs::path samplesFolder() {
    return QDir(QCoreApplication::applicationDirPath()).filesystemPath().parent_path() /
           "share/playbench/sample_content";
}

std::vector<Sample> listSamples() {
    std::vector<Sample> samples;
    for (const std::string& id : sampleIds()) {
        if (const auto project = loadProject(samplesFolder() / id)) {
            const std::string mode = textField(*project, RecordKey::project(), "default_mode");
            samples.push_back(
                {id, project->name(), textField(*project, {"modes", mode}, "description")});
        }
    }
    return samples;
}

Result<std::vector<FileChange>> planNewProject(const fs::path& folder, std::string_view sample) {
    if (const auto ids = sampleIds(); std::ranges::count(ids, sample) == 0) {
        return Error{"There is no sample " + inQuotes(sample) + "." + suggestOrList(sample, ids),
                     Fault::Usage};
    }
    const QDir target(QDir(folder).absolutePath());
    if (folder.empty() || QFileInfo(folder).isFile() || !target.isEmpty()) {
        return Error{"A new project needs a new or empty folder, and '" + folder.string() +
                         "' is neither.",
                     Fault::Usage};
    }
    const fs::path source = samplesFolder() / sample;
    const auto project = loadProject(source);
    const auto named = project ? asNewGame(*project, target.dirName()) : project.error();
    if (!named) {
        return named.error();
    }
    std::vector<FileChange> files;
    for (const RecordPtr& record : named->allRecords()) {
        files.push_back({record->key.file(), std::nullopt, record->bytes});
    }
    std::error_code noAssets;
    for (const auto& asset : fs::recursive_directory_iterator(source / "assets", noAssets)) {
        if (const auto bytes = readFile(asset.path())) {
            files.push_back({asset.path().lexically_relative(source), std::nullopt, *bytes});
        }
    }
    std::ranges::move(planTooling(folder, project->catalog()), std::back_inserter(files));
    return files;
}

Status createProject(const fs::path& folder, std::string_view sample) {
    const auto files = planNewProject(folder, sample);
    return files ? commitFiles(folder, *files) : files.error();
}

} // namespace playbench::editor
