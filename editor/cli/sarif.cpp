#include "editor/cli/sarif.h"

#include "runtime/base/wording.h"

#include <QUrl>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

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

Json runOf(std::span<const Diagnostic> diagnostics, const std::filesystem::path& prefix) {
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
    return {
        {"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results}};
}

/// GitHub takes 10 MB after compression, and its upload adds a fingerprint to each result.
bool isTooLargeToUpload(const Json& run) {
    constexpr qsizetype mostBytes = 9'000'000;
    const auto text =
        QByteArray::fromStdString(run.dump(2, ' ', false, Json::error_handler_t::replace));
    return text.size() > mostBytes && qCompress(text).size() > mostBytes;
}

std::string describeOmission(std::span<const Diagnostic> leftOut) {
    std::vector<std::string> counts;
    for (const auto& [severity, singular] : {std::pair{Severity::Error, "error"},
                                             {Severity::Warning, "warning"},
                                             {Severity::Advice, "note"}}) {
        if (const std::size_t count =
                std::ranges::count(leftOut, severity, &Diagnostic::severity)) {
            counts.push_back(countOf(count, singular));
        }
    }
    return "Left out to stay within GitHub's limits of 25,000 results and 10 MB: " +
           listOf(counts, "and") + ". '--format json' lists all.";
}

} // namespace

Sarif sarifOf(std::vector<Diagnostic> diagnostics, const std::filesystem::path& project) {
    constexpr std::size_t mostResults = 25'000;
    const std::filesystem::path folder = std::filesystem::canonical(project);
    const std::filesystem::path prefix = folder.lexically_relative(repositoryAround(folder));
    std::size_t kept = std::min(diagnostics.size(), mostResults);
    Json run = kept == diagnostics.size() ? runOf(diagnostics, prefix) : Json();
    std::string omission;
    if (run.is_null() || isTooLargeToUpload(run)) {
        std::ranges::stable_sort(diagnostics, isMoreSevere, &Diagnostic::severity);
        while (isTooLargeToUpload(run = runOf(std::span(diagnostics).first(kept), prefix))) {
            kept /= 2;
        }
    }
    if (kept < diagnostics.size()) {
        omission = describeOmission(std::span(diagnostics).subspan(kept));
        const Json notice = {{"level", "warning"}, {"message", {{"text", omission}}}};
        run["invocations"] = Json::array({{{"executionSuccessful", true},
                                           {"toolExecutionNotifications", Json::array({notice})}}});
    }
    return {{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Json::array({std::move(run)})}},
            omission};
}

} // namespace playbench::editor::cli
