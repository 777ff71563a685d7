#include "editor/exchange/files/import.h"

#include "editor/exchange/files/disagreement.h"
#include "editor/exchange/files/missing_references.h"
#include "editor/exchange/files/table_choice.h"
#include "editor/exchange/files/table_import.h"
#include "editor/exchange/files/type_guess.h"
#include "editor/exchange/json/castle_types.h"
#include "editor/exchange/translations/known_translations.h"
#include "editor/exchange/translations/strings_import.h"
#include "editor/project/store/portable_names.h"
#include "editor/project/strings.h"
#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace playbench::editor {
namespace {

Result<RecordKey> subjectOf(const Project& project, const Mapping& mapping) {
    RecordKey subject = RecordKey::parse(mapping.type);
    subject.type = typeAsSpelled(project, subject.type);
    if (const Status named = schema::checkTypeName(subject.type); !named) {
        return Error{named.error().message, Fault::Usage};
    }
    if (!subject.id.empty() && subject != RecordKey::project() &&
        (project.schemaOf(subject.type).rows.empty() || !isValidId(subject.id))) {
        return Error{"--type takes TYPE/ID only with a valid id, for a type whose rows are "
                     "entries, such as wave_tables/main.",
                     Fault::Usage};
    }
    return subject;
}

bool isStrings(const Mapping& mapping) {
    return RecordKey::parse(mapping.type).type == stringsName;
}

/// Plans the chosen tables one after the other, each on what those before it have changed.
class FilePlanner {
public:
    FilePlanner(const Project& project, const ImportFile& file, TableChoice choice,
                const Progress& progress)
        : before_(project), project_(project), file_(file), tables_(std::move(choice.tables)),
          progress_(progress), whole_{.type = "",
                                      .diagnostics = std::move(choice.notes),
                                      .changes = {"import " + file.name, {}}} {}

    Result<ImportPlan> plan(const Mapping& mapping) {
        if (const Status declared = file_.castle ? addCastleSchemas() : Done{}; !declared) {
            return declared.error();
        }
        whole_.parts.resize(tables_.size());
        for (const std::size_t index : planningOrder()) {
            auto part = planTable(tables_[index]);
            if (!part && (tables_.size() == 1 || progress_.isCancelled())) {
                return part.error();
            }
            whole_.parts[index] =
                part ? std::move(*part) : failedPart(tables_[index], part.error());
            apply(whole_.parts[index].changes.patches);
        }
        gatherParts();
        if (whole_.errorCount() == 0) {
            checkThatTablesAgree();
        }
        if (const Status goesOn = progress_.report("Checking references", 0, 0); !goesOn) {
            return goesOn.error();
        }
        if (whole_.errorCount() == 0) {
            std::erase_if(whole_.changes.patches, [](const Patch& patch) {
                return holdTheSame(patch.before, patch.after);
            });
            settleMissingReferences(whole_, project_, file_.name,
                                    tables_.size() == 1 ? tables_.front().mapping : mapping);
            warnOfUnportableIds();
        } else {
            whole_.changes.patches.clear();
        }
        return std::move(whole_);
    }

private:
    void apply(const std::vector<Patch>& patches) {
        project_ = project_.with(patches);
        whole_.changes.append(patches);
    }

    void warnOfUnportableIds() {
        for (const Patch& patch : whole_.changes.patches) {
            if (!patch.before) {
                std::ranges::copy(unportableRecord(patch.key),
                                  std::back_inserter(whole_.diagnostics));
            }
        }
    }

    /// Translations come last, because they are of the records' texts.
    std::vector<std::size_t> planningOrder() const {
        std::vector<std::size_t> order(tables_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_partition(
            order, [&](std::size_t index) { return !isStrings(tables_[index].mapping); });
        return order;
    }

    /// All at once, because they refer to each other.
    Status addCastleSchemas() {
        std::map<std::string, std::string> types;
        for (const Table& table : file_.tables) {
            if (std::string type = typeNamedBy(project_, table.name); !type.empty()) {
                types[table.name] = std::move(type);
            }
        }
        for (ChosenTable& chosen : tables_) {
            const auto subject = subjectOf(project_, chosen.mapping);
            if (!subject) {
                return subject.error();
            }
            chosen.mapping.type = subject->id.empty() ? subject->type : subject->name();
            types[chosen.table->name] = subject->type;
        }
        std::vector<Patch> patches;
        for (const ChosenTable& chosen : tables_) {
            const auto schema = isStrings(chosen.mapping)
                                    ? RecordPtr()
                                    : castleSchemaFor(project_, *file_.castle, *chosen.table,
                                                      chosen.mapping, types, whole_.diagnostics);
            if (!schema) {
                return schema.error();
            }
            if (*schema) {
                patches.push_back({(*schema)->key, project_.find((*schema)->key), *schema});
            }
        }
        apply(patches);
        return Done{};
    }

    Result<ImportPlan> planTable(const ChosenTable& chosen) const {
        if (isStrings(chosen.mapping)) {
            return planStringsImport(project_, *chosen.table, chosen.mapping, progress_);
        }
        const auto subject = subjectOf(project_, chosen.mapping);
        if (!subject) {
            return subject.error();
        }
        const Table table =
            file_.castle ? castleTableFor(project_, *chosen.table, chosen.mapping) : *chosen.table;
        auto plan = planTableImport(project_, table, *subject, chosen.mapping, progress_);
        if (plan) {
            plan->isNewType = before_.catalog().find(plan->type) == nullptr;
        }
        return plan;
    }

    ImportPlan failedPart(const ChosenTable& chosen, const Error& error) const {
        const std::string start = file_.name + ": ";
        const std::string cause =
            error.message.substr(error.message.starts_with(start) ? start.size() : 0);
        return {.type = RecordKey::parse(chosen.mapping.type).type,
                .diagnostics = {{"unreadable-table",
                                 Severity::Error,
                                 "In " + chosen.description + ": " + cause,
                                 {},
                                 file_.name}}};
    }

    void gatherParts() {
        std::set<std::string> said;
        for (std::size_t index = 0; index < tables_.size(); ++index) {
            ImportPlan& part = whole_.parts[index];
            const Table& table = *tables_[index].table;
            part.table = table.name;
            for (Diagnostic found : part.diagnostics) {
                if (table.entries && tables_.size() > 1 &&
                    (found.message.starts_with("Entry ") || found.message.starts_with("Column "))) {
                    found.message = "Table " + inQuotes(table.name) + ": " + found.message;
                }
                if (tables_.size() == 1 || said.insert(found.message).second) {
                    whole_.diagnostics.push_back(std::move(found));
                }
            }
        }
        if (tables_.size() == 1) {
            ImportPlan only = std::move(whole_.parts.front());
            only.diagnostics = std::move(whole_.diagnostics);
            only.changes = std::move(whole_.changes);
            whole_ = std::move(only);
        }
        std::set<std::string> listed;
        for (const ImportPlan& part : whole_.parts) {
            for (const auto list : {&ImportPlan::created, &ImportPlan::updated}) {
                for (const std::string& id : part.*list) {
                    if (const std::string name = part.type + "/" + id; listed.insert(name).second) {
                        (whole_.*list).push_back(name);
                    }
                }
            }
            whole_.unchanged += part.unchanged;
        }
    }

    /// A translation that a later table has just replaced must not pass for one of an old file.
    Result<ImportPlan> planAgain(const ChosenTable& chosen) const {
        return isStrings(chosen.mapping)
                   ? planStringsImport(withTranslationsKnownIn(before_, project_), *chosen.table,
                                       chosen.mapping, progress_)
                   : planTable(chosen);
    }

    /// A table that would still change something at the end was overruled by a later one.
    void checkThatTablesAgree() {
        for (std::size_t index = 0; index < whole_.parts.size(); ++index) {
            const std::string& type = whole_.parts[index].type;
            const bool isFollowed = std::ranges::count(std::span(whole_.parts).subspan(index + 1),
                                                       type, &ImportPlan::type) != 0;
            const auto again =
                isFollowed ? planAgain(tables_[index]) : Result<ImportPlan>(ImportPlan());
            if (again && !again->updated.empty()) {
                const Diagnostic disagreement = {
                    "tables-disagree",
                    Severity::Error,
                    describeDisagreement(*again, std::span(tables_).subspan(index),
                                         std::span(whole_.parts).subspan(index)),
                    {},
                    file_.name};
                whole_.parts[index].diagnostics.push_back(disagreement);
                whole_.diagnostics.push_back(disagreement);
            }
        }
    }

    const Project& before_;
    Project project_;
    const ImportFile& file_;
    std::vector<ChosenTable> tables_;
    const Progress& progress_;
    ImportPlan whole_;
};

} // namespace

Result<ImportPlan> planImport(const Project& project, const ImportFile& file,
                              const Mapping& mapping, const Progress& progress) {
    if (file.tables.empty()) {
        return planPoImport(project, file.name, file.bytes, mapping, progress);
    }
    auto choice = chooseTables(project, file, mapping);
    return choice ? FilePlanner(project, file, std::move(*choice), progress).plan(mapping)
                  : choice.error();
}

Result<ImportPlan> planImport(const Project& project, const std::string& fileName,
                              const std::string& bytes, const Mapping& mapping,
                              const Progress& progress) {
    const auto file = openImportFile(fileName, bytes, mapping, progress);
    return file ? planImport(project, *file, mapping, progress) : file.error();
}

} // namespace playbench::editor
