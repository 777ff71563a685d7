#include "editor/cli/sarif.h"

#include <QUrl>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::cli {
namespace {

/// A submodule or a worktree has a file of that name, and not a folder.
std::filesystem::path repositoryAround(const std::filesystem::path& project) {
    std::error_code ignored;
    for (std::filesystem::path folder = project;; folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / ".git", ignored)) {
            return folder;
        }
        if (folder == folder.parent_path()) {
            return project;
        }
    }
}

std::string uriOf(const std::filesystem::path& path) {
    return QByteArray::fromStdString(path.generic_string()).toPercentEncoding("/").toStdString();
}

Json ruleOf(const std::string& code) {
    std::string title = code;
    std::ranges::replace(title, '-', ' ');
    return {{"id", code},
            {"shortDescription", {{"text", title}}},
            {"help", {{"text", "See '" + code + "' in Playbench's manual, on the page Checks."}}}};
}

} // namespace

Json sarifOf(const std::vector<Diagnostic>& diagnostics, const std::filesystem::path& project) {
    const std::filesystem::path folder = std::filesystem::canonical(project);
    const std::filesystem::path prefix = folder.lexically_relative(repositoryAround(folder));
    std::vector<std::string> codes;
    Json rules = Json::array();
    Json results = Json::array();
    for (const Diagnostic& one : diagnostics) {
        const std::ptrdiff_t rule = std::ranges::find(codes, one.code) - codes.begin();
        if (rule == std::ssize(codes)) {
            rules.push_back(ruleOf(codes.emplace_back(one.code)));
        }
        const Json place = {
            {"artifactLocation", {{"uri", uriOf((prefix / one.file).lexically_normal())}}},
            {"region", {{"startLine", one.position.line}, {"startColumn", one.position.column}}}};
        results.push_back(
            {{"ruleId", one.code},
             {"ruleIndex", rule},
             {"level", one.severity == Severity::Advice ? "note" : nameOf(one.severity)},
             {"message", {{"text", one.message}}},
             {"locations", Json::array({{{"physicalLocation", place}}})}});
    }
    const Json driver = {{"name", "Playbench"}, {"version", PLAYBENCH_VERSION}, {"rules", rules}};
    const Json run = {
        {"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results}};
    return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({run})}};
}

} // namespace playbench::editor::cli
