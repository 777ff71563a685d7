#pragma once

#include "editor/ui/features/importing/page/import_page.h"
#include "editor/ui/features/importing/tables/tables_preview.h"

class QCheckBox;

namespace playbench::editor::ui {

class ColumnList;
class Dialog;
class FileSettings;
class ImportJob;
class ImportProblemList;
class PlannedChanges;
class SourcePane;
class TableList;
class TableSettings;

/// A file of tables or translations: which tables are imported, how they are read, which field each
/// column goes to, and what that would change.
class TablesPage : public ImportPage {
public:
    /// Adds its buttons to the dialog.
    TablesPage(Dialog& dialog, ImportJob& job, std::filesystem::path file, std::string bytes,
               const Document& document);

    void planFor(const Project& project) override;
    Outcome outcome() const override;
    Status carryOut(Document& document) const override;

private:
    void layOut();
    void connectEdits();
    void addMappingButtons(Dialog& dialog, const QString& folder);
    /// Changes the current table, if there is one, and plans again.
    void edit(const std::function<void(TableEntry&)>& change);
    void setRange(const std::string& range);
    void readAgain();
    /// For a change that adds or removes tables, after which the last plan fits them no more.
    void planOtherTables();
    void plan();
    void showTables();
    void showPlan();
    void showTable(std::size_t entry);
    void goToProblem(int row);

    ImportJob& job_;
    std::filesystem::path file_;
    TablesRequest request_;
    /// Never null. It has the same tables as the request.
    std::shared_ptr<const TablesPreview> preview_ = std::make_shared<TablesPreview>();
    std::size_t current_ = 0;
    TableList* tables_;
    FileSettings* fileSettings_;
    QCheckBox* keepLinked_;
    TableSettings* tableSettings_;
    SourcePane* source_;
    ColumnList* columns_;
    PlannedChanges* changes_;
    ImportProblemList* problems_;
};

} // namespace playbench::editor::ui
