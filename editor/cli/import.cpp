#include "editor/exchange/files/import.h"

#include "editor/cli/command.h"
#include "editor/exchange/files/map_import.h"
#include "editor/exchange/links/linked_import.h"
#include "editor/project/store/storage.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// Splits each at its last '='. `usage` starts the message about one that has none.
Result<Pairs> splitPairs(const std::vector<std::string>& texts, const std::string& usage) {
    Pairs pairs;
    for (const std::string& text : texts) {
        const std::size_t sign = text.rfind('=');
        if (sign == std::string::npos) {
            return Error{usage + ", not " + inQuotes(text) + ".", Fault::Usage};
        }
        pairs.emplace_back(text.substr(0, sign), text.substr(sign + 1));
    }
    return pairs;
}

Json jsonOfTable(const ImportPlan& plan) {
    Json json = {{"table", plan.table},        {"type", plan.type},
                 {"new_type", plan.isNewType}, {"created", plan.created},
                 {"updated", plan.updated},    {"unchanged", plan.unchanged},
                 {"columns", Json::object()},  {"unmapped", Json::array()}};
    for (const ImportPlan::Column& column : plan.columns) {
        if (column.field.empty()) {
            json["unmapped"].push_back(column.header);
        } else {
            json["columns"][column.header] = column.field;
        }
    }
    return json;
}

class Import final : public Command {
public:
    std::string name() const override { return "import"; }
    std::string help() const override {
        return "Update or add records from a workbook, a CSV, JSON or CastleDB file, a Tiled map, "
               "an LDtk project or translations";
    }

    std::vector<Argument> arguments() override {
        constexpr int mostRows = 1'000'000;
        return {
            {"PROJECT", "The project's folder", &project_, true},
            {"FILE", "The table, map or PO file", &file_, true},
            {"--type",
             "TYPE, or TYPE/ID for the waves of one table or a map's level. An unknown type is "
             "created",
             &given_.type},
            {"--mapping", "A file of these settings", &mappingFile_},
            {"--save-mapping", "Write the settings to this file", &savedMapping_},
            {"--map", "HEADER=FIELD, or HEADER= to leave a column out; may be repeated", &pairs_},
            {"--encoding", "Such as windows-1252 (default: UTF-8, or as a byte order mark says)",
             &given_.encoding},
            {"--delimiter", "comma, semicolon, tab or one character", &given_.delimiter},
            {"--decimal", "The decimal mark: point or comma", &given_.decimal},
            {"--header-row", "The row that names the columns, from 1",
             Argument::Count{&given_.headerRow, 1, mostRows}},
            {"--skip-rows", "How many rows below the header hold no records",
             Argument::Count{&given_.skipRows, 0, mostRows}},
            {"--table", "Which sheet of a workbook, or list of a JSON file, to read",
             &given_.table},
            {"--range", "The cells that hold the table, such as A5:D20", &given_.range},
            {"--records", "Whether the records are rows or columns", &given_.records},
            {"--into",
             "TABLE=TYPE for one of several tables, or TABLE= to leave it out; may be repeated",
             &typesOfTables_},
            {"--clear-blanks", "Let a blank cell remove a record's value", &given_.clearBlanks},
            {"--fill-required",
             "Give new records a starting value for required fields that the table lacks",
             &given_.fillRequired},
            {"--create-missing", "Also create the records that the table refers to",
             &given_.createMissing},
            {"--link", "Stay linked to the file, for 'sync' and the editor to take in its changes",
             &link_},
            {"--prefer-file",
             "Where a map and Playbench have both changed something, take the map's",
             &prefersFile_},
            {"--dry-run", "Show the changes and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const auto mapping = chosenMapping();
        const auto project = mapping ? loadProject(project_) : mapping.error();
        const auto bytes = project ? readFile(file_) : project.error();
        if (const RecordKey target = bytes ? RecordKey::parse(mapping->type) : RecordKey();
            bytes && isMapFile(file_, *bytes)) {
            if (target.type.empty() || target.type == "levels") {
                return link_ ? output.fail({"A map cannot be linked. Importing it again keeps what "
                                            "was done in Playbench.",
                                            Fault::Usage})
                             : importMap(output, *project, target.id);
            }
            if (!file_.ends_with(".json")) {
                return output.fail({"A map becomes a level, so --type must be levels or levels/ID.",
                                    Fault::Usage});
            }
        }
        const auto file =
            bytes ? openImportFile(std::filesystem::path(file_).filename(), *bytes, *mapping)
                  : bytes.error();
        const auto whole = file ? withTypesOfTables(*project, *file, *mapping) : file.error();
        return whole ? importTables(output, *project, *file, *whole) : output.fail(whole.error());
    }

private:
    int importTables(const Output& output, const Project& project, const ImportFile& file,
                     const Mapping& mapping) const {
        const auto plan =
            planImportFollowingLinks(project, {projectFolder(project_), file_}, file, mapping);
        if (!plan) {
            return output.fail(plan.error());
        }
        if (plan->errorCount() != 0) {
            return output.fail({file_ + " has " + countOf(plan->errorCount(), "error") +
                                ", so nothing was imported."},
                               plan->diagnostics);
        }
        if (const Status written = dryRun_ ? Done{} : write(project, file, *plan, mapping);
            !written) {
            return output.fail(written.error());
        }
        const auto differences = dryRun_ || output.format() == "json"
                                     ? differencesIn(plan->changes.patches)
                                     : std::vector<RecordDifference>();
        std::string text = dryRun_ ? describe(differences) : "";
        for (const ImportPlan& part :
             plan->parts.empty() ? std::span(&*plan, 1) : std::span(plan->parts)) {
            text.append(dryRun_ ? "Would import into " : "Imported into ")
                .append(part.isNewType ? "the new type " : "")
                .append(part.type + ": " + part.summary() + ".\n");
        }
        if (link_) {
            text += (dryRun_ ? "Would link to " : "Linked to ") + file_ + ".\n";
        }
        text.pop_back();
        return output.report(plan->diagnostics, text, toJson(*plan, differences), 0);
    }

    int importMap(const Output& output, const Project& project, const std::string& id) const {
        const auto plan =
            planMapImport(project, file_, id, {}, {projectFolder(project_), prefersFile_});
        const Status written = !plan     ? plan.error()
                               : dryRun_ ? Done{}
                                         : storePatches(projectFolder(project_), project,
                                                        plan->changes.patches, {}, plan->images);
        if (!written) {
            return output.fail(written.error());
        }
        Json files = Json::array();
        for (const Patch& patch : plan->changes.patches) {
            files.push_back(patch.key.file());
        }
        for (const FileChange& image : plan->images) {
            files.push_back(image.file);
        }
        std::string text;
        for (const Json& file : files) {
            text += file.get<std::string>() + "\n";
        }
        return output.report(plan->diagnostics,
                             text + (dryRun_ ? "Would import: " : "Imported: ") + plan->summary() +
                                 ".",
                             {{"type", "levels"},
                              {"dry_run", dryRun_},
                              {"created", plan->created},
                              {"updated", plan->updated},
                              {"unchanged", plan->unchanged},
                              {"conflicts", plan->conflicts},
                              {"files", files}},
                             0);
    }

    Result<Mapping> chosenMapping() const {
        Mapping given = given_;
        const auto columns = splitPairs(pairs_, "--map takes HEADER=FIELD");
        if (!columns) {
            return columns.error();
        }
        for (const auto& [header, field] : *columns) {
            given.columns[header] = field;
        }
        const auto saved = mappingFile_.empty() ? Mapping() : loadMapping(mappingFile_);
        return saved ? combined(*saved, given) : saved;
    }

    Result<Mapping> withTypesOfTables(const Project& project, const ImportFile& file,
                                      const Mapping& mapping) const {
        const auto types = splitPairs(typesOfTables_, "--into takes TABLE=TYPE");
        if (!types) {
            return types.error();
        }
        return types->empty() ? mapping : withTablesTyped(project, file, mapping, *types);
    }

    Status write(const Project& project, const ImportFile& file, const ImportPlan& plan,
                 Mapping mapping) const {
        const LinkPaths paths = {projectFolder(project_), file_};
        const Edit changes = link_ ? linkedImport(project, paths, file, mapping, plan)
                                   : plainImport(project, paths, file, mapping, plan);
        if (!changes) {
            return changes.error();
        }
        mapping.type = mapping.type.empty() && mapping.tables.empty() && file.tables.size() <= 1
                           ? plan.type
                           : mapping.type;
        const Status saved = savedMapping_.empty() ? Done{} : saveMapping(savedMapping_, mapping);
        return saved ? storePatches(projectFolder(project_), project, changes->patches) : saved;
    }

    Json toJson(const ImportPlan& plan, const std::vector<RecordDifference>& differences) const {
        Json json = jsonOfTable(plan);
        json.update({{"dry_run", dryRun_},
                     {"linked", link_},
                     {"missing", Json::array()},
                     {"changes", jsonOf(differences)}});
        for (const ImportPlan& part : plan.parts) {
            json["tables"].push_back(jsonOfTable(part));
        }
        for (const RecordKey& key : plan.missing) {
            json["missing"].push_back(key.name());
        }
        return json;
    }

    std::string project_;
    std::string file_;
    std::string mappingFile_;
    std::string savedMapping_;
    std::vector<std::string> pairs_;
    std::vector<std::string> typesOfTables_;
    Mapping given_;
    bool link_ = false;
    bool prefersFile_ = false;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> importCommand() {
    return std::make_unique<Import>();
}

} // namespace playbench::editor::cli
