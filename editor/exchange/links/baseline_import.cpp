#include "editor/exchange/links/baseline_import.h"

#include "editor/exchange/links/renamed_ids.h"
#include "editor/exchange/links/table_places.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

Result<BaselineImport> importOnce(const Project& project, const FileLink& link,
                                  const ImportFile& file, Mapping mapping,
                                  const Progress& progress) {
    if (mapping.formerlyFilled) {
        auto filled = std::make_shared<Mapping::Places>();
        for (const auto& [key, linked] : link.records) {
            (*filled)[key.name()] = {linked.filled.begin(), linked.filled.end()};
        }
        mapping.formerlyFilled = std::move(filled);
    }
    const Project baseline = projectOfBaseline(project, link);
    auto plan = planImport(baseline, file, mapping, progress);
    if (!plan) {
        // Whatever the importer lacks, it is the file that has changed, and not the request.
        return Error{plan.error().message};
    }
    Project after = baseline.with(plan->changes.patches);
    LinkedRecords rows = rowsOfPlan(*plan, after);
    return BaselineImport{std::move(*plan), std::move(after), std::move(rows)};
}

} // namespace

Project projectOfBaseline(const Project& project, const FileLink& link) {
    std::vector<Patch> patches;
    for (const auto& [key, id] : link.renamed) {
        const RecordPtr now = project.find({key.type, id});
        if (now && now->isEditable()) {
            patches.push_back({key, nullptr, recordWithValue(project, key, *now->value)});
        }
    }
    for (const auto& [key, linked] : link.records) {
        patches.push_back({key, nullptr, recordWithValue(project, key, *linked.value)});
    }
    return project.with(patches);
}

Result<BaselineImport> importIntoBaseline(const Project& project, FileLink& link,
                                          const ImportFile& file, const Mapping& mapping,
                                          const Progress& progress) {
    auto imported = importOnce(project, link, file, mapping, progress);
    const auto hasCaughtUp =
        imported ? catchUpWithRenames(project, link, imported->rows) : imported.error();
    if (!hasCaughtUp) {
        return hasCaughtUp.error();
    }
    return *hasCaughtUp ? importOnce(project, link, file, mapping, progress) : std::move(imported);
}

Result<BaselineImport> readLinkedRows(const Project& project, FileLink& link,
                                      const ImportFile& file, const Progress& progress) {
    const auto warnings = link.fields.empty()
                              ? std::vector<Diagnostic>()
                              : followColumns(projectOfBaseline(project, link), link, file);
    auto mapping = presentMapping(project, link, file);
    if (!mapping) {
        return mapping.error();
    }
    // Each import fills this in from the baseline that it starts from.
    mapping->formerlyFilled = std::make_shared<Mapping::Places>();
    auto imported = importIntoBaseline(project, link, file, *mapping, progress);
    if (imported) {
        std::ranges::copy(warnings, std::back_inserter(imported->plan.diagnostics));
    }
    return imported;
}

} // namespace playbench::editor
