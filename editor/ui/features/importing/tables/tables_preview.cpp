#include "editor/ui/features/importing/tables/tables_preview.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/tables/table_guesses.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <unordered_set>

namespace playbench::editor::ui {
namespace {

/// In a JSON file a position would be one in its text, so only the message names the cell.
std::optional<Position> cellOfEntryProblem(const Sheet& sheet, const std::string& message) {
    static const QRegularExpression form(R"(\A(?:Entry (\d+)(?:, |:)|Column ))");
    const QRegularExpressionMatch parts = form.match(qt(message));
    if (!parts.hasMatch()) {
        return std::nullopt;
    }
    const std::string_view rest = std::string_view(message).substr(parts.capturedLength());
    const auto header = std::ranges::find_if(
        sheet.headers, [&](const std::string& name) { return rest.starts_with(inQuotes(name)); });
    const auto row =
        std::ranges::lower_bound(sheet.rows, parts.captured(1).toInt(), {}, &Sheet::Row::number);
    return Position{
        parts.hasCaptured(1) ? static_cast<int>(row - sheet.rows.begin()) + 1 : 0,
        header != sheet.headers.end() ? static_cast<int>(header - sheet.headers.begin()) + 1 : 1};
}

std::optional<Position> cellOfProblem(const Table* table, const Diagnostic& problem) {
    if (table == nullptr) {
        return std::nullopt;
    }
    if (table->entries) {
        return cellOfEntryProblem(*table->entries, problem.message);
    }
    // What concerns no cell has the position of A1 too.
    static const QRegularExpression namesAPlace(R"(\A(Cell|Row|Column) )");
    const bool hasCell =
        problem.position != Position() || qt(problem.message).contains(namesAPlace);
    return hasCell && problem.file == table->file ? std::optional(problem.position) : std::nullopt;
}

void listProblems(TablesPreview& preview) {
    if (!preview.plan) {
        preview.problems.push_back({Severity::Error, preview.plan.error().message});
        return;
    }
    // The whole plan repeats what its tables say, with the table's name where that is needed.
    std::unordered_set<std::string> listed;
    for (std::size_t entry = 0; entry < preview.choices.tables.size(); ++entry) {
        const ImportPlan* part = preview.planOf(entry);
        if (part == nullptr) {
            continue;
        }
        const Table* table = tableOfEntry(*preview.file, preview.choices.tables[entry]);
        const bool isAmongSeveral = part != &*preview.plan;
        const std::string prefix = isAmongSeveral && table != nullptr && table->entries
                                       ? "Table " + inQuotes(table->name) + ": "
                                       : "";
        for (const Diagnostic& problem : part->diagnostics) {
            preview.problems.push_back(
                {problem.severity, prefix + problem.message, entry, cellOfProblem(table, problem)});
            listed.insert({problem.message, prefix + problem.message});
        }
    }
    for (const Diagnostic& problem : preview.plan->diagnostics) {
        if (!listed.contains(problem.message)) {
            preview.problems.push_back({problem.severity, problem.message});
        }
    }
    std::ranges::stable_sort(preview.problems, {}, &TableProblem::severity);
}

Status openForPreview(TablesPreview& preview, const TablesRequest& request,
                      const Progress& progress) {
    if (!preview.file) {
        auto file =
            openImportFile(request.fileName, *request.bytes, preview.choices.shared, progress);
        if (!file) {
            return file.error();
        }
        preview.file = std::make_shared<ImportFile>(std::move(*file));
    }
    const Status goesOn = progress.report("Finding the tables", 0, 0);
    return goesOn ? completeChoices(preview.choices, request.project, *preview.file,
                                    request.offeredType)
                  : goesOn;
}

void planTickedTables(TablesPreview& preview, const TablesRequest& request,
                      const Progress& progress) {
    std::vector<TableEntry>& tables = preview.choices.tables;
    if (std::ranges::none_of(tables, &TableEntry::isTicked)) {
        preview.plan = Error{tables.empty() ? "The file is empty." : "Tick the tables to import."};
        return;
    }
    preview.plan = planImportFollowingLinks(request.project, request.paths, *preview.file,
                                            preview.choices.mapping(), progress);
    bool hasNewFields = false;
    for (std::size_t entry = 0; entry < tables.size(); ++entry) {
        if (const ImportPlan* part = preview.planOf(entry)) {
            hasNewFields = takeSuggestedFields(tables[entry], *part) || hasNewFields;
        }
    }
    if (hasNewFields) {
        preview.plan = planImportFollowingLinks(request.project, request.paths, *preview.file,
                                                preview.choices.mapping(), progress);
    }
}

} // namespace

const ImportPlan* TablesPreview::planOf(std::size_t entry) const {
    if (!plan || entry >= choices.tables.size() || !choices.tables[entry].isTicked) {
        return nullptr;
    }
    const auto part =
        std::ranges::count_if(std::span(choices.tables).first(entry), &TableEntry::isTicked);
    if (plan->parts.empty()) {
        return &*plan;
    }
    return part < std::ssize(plan->parts) ? &plan->parts[part] : nullptr;
}

TablesPreview previewTables(const TablesRequest& request, const Progress& progress) {
    TablesPreview preview = {.file = request.file, .choices = request.choices};
    if (const Status opened = openForPreview(preview, request, progress); !opened) {
        preview.plan = opened.error();
    } else if (!request.file) {
        preview.awaitsPlan = true;
        return preview;
    } else {
        planTickedTables(preview, request, progress);
    }
    if (preview.plan) {
        preview.after = request.project.with(preview.plan->changes.patches);
    }
    listProblems(preview);
    return preview;
}

} // namespace playbench::editor::ui
