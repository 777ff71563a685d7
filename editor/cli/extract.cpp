#include "editor/cli/command.h"
#include "editor/exchange/extracting/extraction.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/project/store/storage.h"
#include "editor/project/strings.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Extract final : public Command {
public:
    std::string name() const override { return "extract"; }
    std::string help() const override {
        return "Write types or records as a workbook or a CSV, TSV or JSON table, a level as a "
               "Tiled map, or the strings for translators";
    }

    std::vector<Argument> arguments() override {
        return {
            {"PROJECT", "The project's folder", &project_, true},
            {"TYPE",
             "A type such as enemies, a record such as wave_tables/main, strings, or "
             "strings/LANGUAGE. A workbook takes several, or all",
             &subjects_, true},
            {"-o,--output",
             "The file to write: .xlsx, .ods, .csv, .tsv, .json, .jsonl, .tmj, .tmx, .po or .pot",
             &file_, true}};
    }

    int run(const Output& output) const override {
        const auto project = loadProject(project_);
        if (!project) {
            return output.fail(project.error());
        }
        const std::vector<RecordKey> subjects = subjectsIn(*project);
        const std::filesystem::path folder = projectFolder(project_);
        const auto done =
            extractToFile(*project, {folder, file_}, subjects, [&](const ChangeSet& links) {
                return storePatches(folder, *project, links.patches);
            });
        return done ? report(output, *project, subjects, done->records, done->warnings)
                    : output.fail(done.error());
    }

private:
    std::vector<RecordKey> subjectsIn(const Project& project) const {
        std::vector<RecordKey> subjects;
        for (const std::string& argument : subjects_) {
            for (const QString& part :
                 QString::fromStdString(argument).split(',', Qt::SkipEmptyParts)) {
                const std::string name = part.trimmed().toStdString();
                // A team's own type of that name comes first.
                const std::vector<RecordKey> named =
                    name == "all" && project.catalog().find(name) == nullptr
                        ? typesWithRecords(project)
                        : std::vector{RecordKey::parse(name)};
                subjects.insert(subjects.end(), named.begin(), named.end());
            }
        }
        return subjects;
    }

    int report(const Output& output, const Project& project, const std::vector<RecordKey>& subjects,
               std::size_t records, const std::vector<Diagnostic>& warnings) const {
        Json json = {{"file", file_}};
        std::vector<std::string> counts;
        const std::size_t ofStrings = std::ranges::count(subjects, stringsName, &RecordKey::type);
        if (ofStrings != subjects.size()) {
            json["records"] = records;
            counts.push_back(countOf(records, "record"));
        }
        if (ofStrings != 0) {
            const std::size_t strings = sourceStrings(ResolvedProject(project)).size();
            json["strings"] = strings;
            counts.push_back(countOf(strings, "string"));
        }
        const std::string text = "Wrote " + listOf(counts, "and") + " to " + file_ + ".";
        return warnings.empty() ? output.succeed(text, json)
                                : output.report(warnings, text, json, 0);
    }

    std::string project_;
    std::vector<std::string> subjects_;
    std::string file_;
};

} // namespace

std::unique_ptr<Command> extractCommand() {
    return std::make_unique<Extract>();
}

} // namespace playbench::editor::cli
