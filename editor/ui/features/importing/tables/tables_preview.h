#pragma once

#include "editor/exchange/files/import.h"
#include "editor/exchange/links/linked_import.h"
#include "editor/ui/features/importing/tables/table_choices.h"

namespace playbench::editor::ui {

/// All that a preview is worked out from. It owns this, so any thread can do the work.
struct TablesRequest {
    Project project;
    std::string fileName;
    std::shared_ptr<const std::string> bytes;
    /// The type that is selected in the window.
    std::string offeredType;
    /// Null to have the bytes read, at first and after a change of encoding or delimiter.
    std::shared_ptr<const ImportFile> file = {};
    TableChoices choices = {};
    LinkPaths paths = {};
};

/// One of a plan's diagnostics, and where the preview has its cause.
struct TableProblem {
    Severity severity = Severity::Error;
    std::string message;
    /// A position among the choices' tables.
    std::optional<std::size_t> entry = {};
    /// In a JSON list, line 0 is the headers.
    std::optional<Position> cell = {};
};

struct TablesPreview {
    /// Null if it cannot be read.
    std::shared_ptr<const ImportFile> file = {};
    /// Those of the request, with what was guessed.
    TableChoices choices = {};
    Result<ImportPlan> plan = Error();
    /// The project as it will be.
    Project after = Project();
    /// Errors first.
    std::vector<TableProblem> problems = {};
    /// Whether the file has only just been read. Its tables can then be shown while a second
    /// request plans them.
    bool awaitsPlan = false;

    /// The plan of one of the choices' tables; null if it has none.
    const ImportPlan* planOf(std::size_t entry) const;
};

TablesPreview previewTables(const TablesRequest& request, const Progress& progress);

} // namespace playbench::editor::ui
