#include "editor/project/store/tooling.h"

#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/files.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;
using Settings = nlohmann::ordered_json;

constexpr std::string_view copiesFolder = ".vscode/playbench/";
constexpr auto settingsFile = ".vscode/settings.json";

FileChange unchanged(const fs::path& folder, const std::string& file) {
    const auto bytes = readFile(folder / file);
    const auto held = bytes ? std::optional(*bytes) : std::nullopt;
    return {file, held, held};
}

FileChange withLines(const fs::path& folder, const std::string& file,
                     const std::vector<std::string>& lines) {
    FileChange change = unchanged(folder, file);
    std::string text = change.before.value_or("");
    for (const std::string& line : lines) {
        if (text.find(line) == std::string::npos) {
            text += (text.empty() || text.ends_with('\n') ? "" : "\n") + line + "\n";
        }
    }
    change.after = text;
    return change;
}

FileChange withMapping(const fs::path& folder, const schema::Catalog& catalog) {
    FileChange change = unchanged(folder, settingsFile);
    Settings settings = Settings::parse(change.before.value_or("{}"));
    const std::string copies = "./" + std::string(copiesFolder);
    Settings mapping = Settings::array();
    for (const Settings& entry : settings.value("json.schemas", Settings::array())) {
        if (!textOf(Json(entry), "url").starts_with(copies)) {
            mapping.push_back(entry);
        }
    }
    for (const std::string& type : schema::keysOf(catalog.types())) {
        const std::string files = type == "project" ? "/project.json" : "/" + type + "/*.json";
        mapping.push_back({{"fileMatch", {files}}, {"url", copies + schema::fileOfType(type)}});
    }
    settings["json.schemas"] = mapping;
    change.after = settings.dump(2) + "\n";
    return change;
}

} // namespace

bool hasTooling(const fs::path& folder) {
    std::error_code failure;
    return fs::is_directory(folder / copiesFolder, failure);
}

std::vector<FileChange> planSchemaMapping(const fs::path& folder, const schema::Catalog& catalog) {
    std::vector<FileChange> changes;
    for (const auto& [name, text] : catalog.sources()) {
        changes.push_back(unchanged(folder, std::string(copiesFolder) + name));
        changes.back().after = text;
    }
    if (canEditSettings(folder)) {
        changes.push_back(withMapping(folder, catalog));
    }
    return changes;
}

std::vector<FileChange> planTooling(const fs::path& folder, const schema::Catalog& catalog) {
    std::vector<FileChange> changes = planSchemaMapping(folder, catalog);
    // The order of a schema's keys matters, so those files merge as text.
    changes.push_back(withLines(folder, ".gitattributes",
                                {"*.json text eol=lf merge=playbench", "/schemas/** merge=text",
                                 "/.vscode/** merge=text", "/assets/**/*.json !text !eol !merge"}));
    changes.push_back(withLines(folder, ".gitignore", {".playbench-*"}));
    std::erase_if(changes, [](const FileChange& change) { return change.before == change.after; });
    return changes;
}

bool canEditSettings(const fs::path& folder) {
    const JsonPtr settings = parseJson(unchanged(folder, settingsFile).before.value_or("{}")).value;
    return settings && settings->is_object();
}

} // namespace playbench::editor
