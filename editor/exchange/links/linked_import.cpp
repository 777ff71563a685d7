#include "editor/exchange/links/linked_import.h"

#include "editor/exchange/links/baseline_import.h"
#include "editor/exchange/links/renamed_ids.h"
#include "editor/exchange/links/table_places.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/compare/alignment.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

RecordKey freeLinkKey(const Project& project, const std::filesystem::path& path) {
    const std::string stem = idFromText(path.stem().string());
    for (int number = 1;; ++number) {
        std::string id = stem.empty() ? "file" : stem;
        id.append(number == 1 ? "" : "_" + std::to_string(number)).append(linkSuffix);
        if (RecordKey key = {std::string(linkFolder), id}; project.namesakes(key).empty()) {
            return key;
        }
    }
}

std::vector<Patch> withoutRivals(const Project& project, const LinkPaths& paths,
                                 const FileLink& link) {
    std::vector<Patch> patches;
    for (const RecordPtr& record : linksToFile(project, paths.projectFolder, paths.file)) {
        const auto other = readLink(*record);
        if (!other || other->mapping == link.mapping ||
            std::ranges::any_of(other->records, [&](const auto& entry) {
                return link.records.contains(entry.first) ||
                       link.records.contains(other->keyInProject(entry.first));
            })) {
            patches.push_back({record->key, record, nullptr});
        }
    }
    return patches;
}

/// The renames in the file's links that this version of the file has not caught up with.
std::map<RecordKey, std::string> lastingRenames(const Project& project, const LinkPaths& paths,
                                                const ImportFile& file, const Mapping& mapping,
                                                const Progress& progress = {}) {
    std::map<RecordKey, std::string> renamed;
    for (const RecordPtr& record : linksToFile(project, paths.projectFolder, paths.file)) {
        if (auto link = readLink(*record);
            link && !link->renamed.empty() &&
            importIntoBaseline(project, *link, file, mapping, progress)) {
            renamed.merge(link->renamed);
        }
    }
    return renamed;
}

bool hasRenumberedRows(const Json& inFile, const Json& inProject, const std::string& rows) {
    const Json* before = rows.empty() ? nullptr : findChild(inFile, rows);
    const Json* after = rows.empty() ? nullptr : findChild(inProject, rows);
    if (before == nullptr || after == nullptr || !before->is_array() || !after->is_array()) {
        return false;
    }
    const Origins origins = alignEntries(*before, *after);
    for (std::size_t index = 0; index < origins.size(); ++index) {
        if (origins[index].value_or(index) != index) {
            return true;
        }
    }
    return false;
}

/// An import goes by the waves' numbers. Where the link knows that they have shifted, it would
/// overwrite one wave and repeat another.
Status checkRowNumbers(const Project& project, const LinkPaths& paths, const ImportPlan& plan) {
    for (const RecordPtr& record : linksToFile(project, paths.projectFolder, paths.file)) {
        const auto link = readLink(*record);
        const auto shifted = std::ranges::find_if(plan.changes.patches, [&](const Patch& patch) {
            return link && patch.before && patch.before->value &&
                   link->records.contains(patch.key) &&
                   hasRenumberedRows(*link->records.at(patch.key).value, *patch.before->value,
                                     project.schemaOf(patch.key.type).rows);
        });
        if (shifted != plan.changes.patches.end()) {
            return Error{"The rows of " + shifted->key.name() +
                         " have other numbers in the project than in the linked file, so importing "
                         "would overwrite the wrong ones. Sync instead, or unlink the file first."};
        }
    }
    return Done{};
}

/// For a plan that was made under the file's ids.
Status moveToProjectIds(ImportPlan& plan, const Project& project, const ProjectInFileIds& view) {
    RecordsByKey records;
    std::vector<Patch> patches;
    for (const Patch& patch : plan.changes.patches) {
        if (patch.key.isSchema()) {
            patches.push_back(patch);
        } else {
            records[patch.key] = patch.after;
        }
    }
    const auto renamed = withIdsRenamed(project.with(patches), std::move(records), view.renamed);
    if (!renamed) {
        return renamed.error();
    }
    for (const auto& [key, record] : *renamed) {
        if (!holdTheSame(project.find(key), record)) {
            patches.push_back({key, project.find(key), record});
        }
    }
    plan.changes.patches = std::move(patches);
    return Done{};
}

void listProjectIds(ImportPlan& plan, const std::map<RecordKey, std::string>& renamed) {
    for (const auto list : {&ImportPlan::created, &ImportPlan::updated}) {
        for (std::string& name : plan.*list) {
            const RecordKey key =
                plan.parts.empty() ? RecordKey{plan.type, name} : RecordKey::parse(name);
            if (const auto found = renamed.find(key); found != renamed.end()) {
                name =
                    plan.parts.empty() ? found->second : RecordKey{key.type, found->second}.name();
            }
        }
    }
    for (ImportPlan& part : plan.parts) {
        listProjectIds(part, renamed);
    }
}

/// A cell that an import found blank stays `filled`, so that the link still sees it was emptied.
void takeImportedRow(LinkedRecord& linked, const LinkedRecord& row, const std::string& rows) {
    std::vector<std::string> filled;
    std::ranges::set_union(linked.filled, row.filled, std::back_inserter(filled));
    linked.value = row.value;
    linked.filled = std::move(filled);
    std::erase_if(linked.gaps, [&](std::size_t gap) {
        return std::ranges::binary_search(row.filled, childPointer(childPointer("", rows), gap));
    });
}

/// `after` has the import's changes, and so the records and types that are new to the baseline.
Result<RecordPtr> linkAfterImport(const Project& after, FileLink link, const ImportFile& file,
                                  const Mapping& mapping) {
    FileLink reader = link;
    const auto own = readLinkedRows(after, reader, file);
    const auto imported = importIntoBaseline(after, link, file, mapping);
    if (!imported || imported->plan.errorCount() != 0) {
        return Error{file.name + " cannot be compared with its link " + link.key.file() +
                     ". Take in its changes with 'playbench sync', or link it again."};
    }
    for (const auto& [key, row] : imported->rows) {
        if (link.records.contains(key) || (own && own->rows.contains(key))) {
            takeImportedRow(link.records[key], row, after.schemaOf(key.type).rows);
        }
    }
    // The language of the source texts has no row.
    for (const Patch& patch : imported->plan.changes.patches) {
        if (const auto linked = link.records.find(patch.key); linked != link.records.end()) {
            linked->second.value = patch.after->value;
        }
    }
    return recordOfLink(link);
}

} // namespace

Result<ImportPlan> planImportFollowingLinks(const Project& project, const LinkPaths& paths,
                                            const ImportFile& file, const Mapping& mapping,
                                            const Progress& progress) {
    const auto view = withFileIds(project, lastingRenames(project, paths, file, mapping, progress));
    auto plan = view ? planImport(view->project, file, mapping, progress) : view.error();
    if (const Status numbered = plan ? checkRowNumbers(project, paths, *plan) : plan.error();
        !numbered) {
        return numbered.error();
    }
    if (view->renamed.empty()) {
        return plan;
    }
    listProjectIds(*plan, view->renamed);
    const Status moved = moveToProjectIds(*plan, project, *view);
    return moved ? std::move(plan) : moved.error();
}

FileLink linkOfImport(const Project& after, const ImportFile& file, const Mapping& mapping,
                      const ImportPlan& plan) {
    FileLink link = {{}, "", mapping};
    link.records = rowsOfPlan(plan, after);
    // What was guessed once must not be guessed otherwise when the file has other columns or names.
    if (mapping.type.empty() && mapping.tables.empty() && plan.parts.empty() &&
        plan.table.empty() && !importsStrings(plan)) {
        link.mapping.type = plan.type;
    }
    noteTablePlaces(after, link, file);
    for (const RecordPtr& language :
         importsStrings(plan) ? after.records("languages") : std::span<const RecordPtr>()) {
        if (language->isEditable()) {
            link.records.try_emplace(language->key, language->value);
        }
    }
    std::erase_if(link.records, [](const auto& entry) { return !entry.second.value; });
    return link;
}

Edit linkedImport(const Project& project, const LinkPaths& paths, const ImportFile& file,
                  const Mapping& mapping, const ImportPlan& plan) {
    const auto stored = linkPathOf(paths.projectFolder, paths.file);
    if (!stored || plan.errorCount() != 0) {
        return stored ? Error{file.name + " has errors, so it cannot be linked."} : stored.error();
    }
    const auto renamed = lastingRenames(project, paths, file, mapping);
    const auto after = withFileIds(project.with(plan.changes.patches), renamed);
    if (!after) {
        return after.error();
    }
    FileLink link = linkOfImport(after->project, file, mapping, plan);
    link.file = *stored;
    link.renamed = renamed;
    dropUnusedRenames(link);
    const std::vector<Patch> replaced = withoutRivals(project, paths, link);
    link.key = freeLinkKey(project.with(replaced), paths.file);
    const auto record = recordOfLink(link);
    if (!record) {
        return record.error();
    }
    ChangeSet changes = plan.changes;
    changes.label = (changes.patches.empty() ? "link " : "import and link ") + file.name;
    changes.append(replaced);
    changes.append({{link.key, nullptr, *record}});
    return changes;
}

Edit plainImport(const Project& project, const LinkPaths& paths, const ImportFile& file,
                 const Mapping& mapping, const ImportPlan& plan) {
    ChangeSet changes = plan.changes;
    for (const RecordPtr& record : linksToFile(project, paths.projectFolder, paths.file)) {
        const auto link = readLink(*record);
        const auto next =
            link ? linkAfterImport(project.with(plan.changes.patches), *link, file, mapping)
                 : link.error();
        if (!next) {
            return next.error();
        }
        if (!holdTheSame(record, *next)) {
            changes.append({{record->key, record, *next}});
        }
    }
    return changes;
}

} // namespace playbench::editor
