#include "editor/ui/features/importing/tables/tables_page.h"

#include "editor/exchange/files/lasting_mapping.h"
#include "editor/exchange/links/linked_import.h"
#include "editor/exchange/translations/strings_import.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/page/import_job.h"
#include "editor/ui/features/importing/page/import_widgets.h"
#include "editor/ui/features/importing/tables/column_list.h"
#include "editor/ui/features/importing/tables/file_settings.h"
#include "editor/ui/features/importing/tables/mapping_files.h"
#include "editor/ui/features/importing/tables/planned_changes.h"
#include "editor/ui/features/importing/tables/source_pane.h"
#include "editor/ui/features/importing/tables/table_guesses.h"
#include "editor/ui/features/importing/tables/table_list.h"
#include "editor/ui/features/importing/tables/table_settings.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "runtime/base/wording.h"

#include <QCheckBox>
#include <QDir>
#include <QPushButton>
#include <QSplitter>
#include <QVBoxLayout>

namespace playbench::editor::ui {
namespace {

/// The pane at `stretched` gets the room that is to spare.
QWidget* stackOfPanes(const QWidgetList& panes, qsizetype stretched) {
    auto* stack = new QWidget;
    auto* layout = new QVBoxLayout(stack);
    layout->setContentsMargins({});
    for (QWidget* pane : panes) {
        layout->addWidget(pane, pane == panes[stretched] ? 1 : 0);
    }
    layout->addStretch(0);
    return stack;
}

/// The first record that is created or else updated; the type alone if there is none.
RecordKey firstImportedRecord(const ImportPlan& plan) {
    const std::vector<std::string>& ids = plan.created.empty() ? plan.updated : plan.created;
    if (plan.parts.empty()) {
        return {plan.type, ids.empty() ? "" : ids.front()};
    }
    return ids.empty() ? RecordKey{plan.parts.front().type, ""} : RecordKey::parse(ids.front());
}

} // namespace

TablesPage::TablesPage(Dialog& dialog, ImportJob& job, std::filesystem::path file,
                       std::string bytes, const Document& document)
    : job_(job), file_(std::move(file)),
      request_{document.project(), file_.filename().string(),
               std::make_shared<std::string>(std::move(bytes)), document.selection().key.type},
      tables_(new TableList), fileSettings_(new FileSettings(request_.choices)),
      keepLinked_(new QCheckBox("Keep l&inked")),
      tableSettings_(new TableSettings(document.project())), source_(new SourcePane),
      columns_(new ColumnList), changes_(new PlannedChanges), problems_(new ImportProblemList) {
    request_.paths = {document.folder(), file_};
    keepLinked_->setObjectName("keepLinked");
    keepLinked_->setToolTip("When the file changes, Playbench shows the differences and offers to "
                            "apply them.");
    tableSettings_->setEnabled(false);
    layOut();
    connectEdits();
    addMappingButtons(dialog, QDir(document.folder()).filePath("mappings"));
    fileSettings_->showFor(request_.fileName, *preview_);
}

void TablesPage::layOut() {
    QWidget* tables = titledPane("&Tables", tables_);
    QWidget* columns = titledPane("C&olumns", columns_);
    QSplitter* top =
        splitPanes(Qt::Horizontal, {{stackOfPanes({tables, fileSettings_, keepLinked_}, 0), 1},
                                    {stackOfPanes({tableSettings_, source_}, 1), 3}});
    QSplitter* bottom = splitPanes(Qt::Horizontal, {{columns, 8},
                                                    {titledPane("&Changes", changes_), 7},
                                                    {titledPane("&Problems", problems_), 8}});
    // A PO file has no cells to show.
    const bool hasTables = !isPoName(request_.fileName);
    for (QWidget* pane :
         hasTables ? QWidgetList() : QWidgetList{tables, keepLinked_, source_, columns}) {
        pane->hide();
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitPanes(Qt::Vertical, {{top, hasTables ? 4 : 0}, {bottom, 3}}));
    setFocusProxy(hasTables ? static_cast<QWidget*>(tables_) : changes_);
}

void TablesPage::connectEdits() {
    connect(tables_, &TableList::chosen, this, &TablesPage::showTable);
    connect(tables_, &TableList::ticked, this, [this](std::size_t entry, bool isTicked) {
        showTable(entry);
        edit([=](TableEntry& table) { table.isTicked = isTicked; });
    });
    connect(tableSettings_, &TableSettings::typeChosen, this, [this](const std::string& type) {
        edit([&](TableEntry& table) { table.setType(type); });
    });
    connect(tableSettings_, &TableSettings::rangeTyped, this, &TablesPage::setRange);
    connect(tableSettings_, &TableSettings::readingChosen, this, [this](const Mapping& reading) {
        edit([&](TableEntry& table) { table.setReading(reading); });
    });
    connect(columns_, &ColumnList::fieldChosen, this,
            [this](const std::string& header, const std::string& field) {
                edit([&](TableEntry& table) { table.mapping.columns[header] = field; });
            });
    connect(source_, &SourcePane::marked, this, [this](const CellRange& range) {
        if (TableChoices& choices = request_.choices; current_ < choices.tables.size()) {
            current_ = choices.mark(choices.tables[current_].mapping.table, range);
            planOtherTables();
        }
    });
    connect(fileSettings_, &FileSettings::edited, this,
            [this](bool needsReading) { needsReading ? readAgain() : plan(); });
    connect(keepLinked_, &QCheckBox::toggled, this, &ImportPage::outcomeChanged);
    connect(problems_, &QListWidget::currentRowChanged, this, &TablesPage::goToProblem);
    connect(problems_, &QListWidget::clicked, this,
            [this](const QModelIndex& line) { goToProblem(line.row()); });
}

void TablesPage::addMappingButtons(Dialog& dialog, const QString& folder) {
    connect(dialog.addSideButton("loadMapping", "Load mapping…"), &QPushButton::clicked, this,
            [this, folder] {
                if (const auto saved = askToLoadMapping(this, folder)) {
                    request_.choices.load(*saved);
                    readAgain();
                }
            });
    connect(dialog.addSideButton("saveMapping", "Save mapping…"), &QPushButton::clicked, this,
            [this, folder] {
                const Mapping chosen = request_.choices.mapping();
                askToSaveMapping(this, folder, QFileInfo(file_).completeBaseName(),
                                 request_.file
                                     ? lastingMapping(request_.project, *request_.file, chosen)
                                     : chosen);
            });
}

void TablesPage::edit(const std::function<void(TableEntry&)>& change) {
    if (current_ < request_.choices.tables.size()) {
        change(request_.choices.tables[current_]);
        plan();
    }
}

void TablesPage::setRange(const std::string& range) {
    if (!range.empty()) {
        edit([&](TableEntry& table) { table.setRange(range); });
    } else if (TableChoices& choices = request_.choices; current_ < choices.tables.size()) {
        choices.forget(choices.tables[current_].mapping.table);
        planOtherTables();
    }
}

void TablesPage::readAgain() {
    request_.choices.reread();
    request_.file = nullptr;
    planOtherTables();
}

void TablesPage::planOtherTables() {
    preview_ = std::make_shared<TablesPreview>(TablesPreview{preview_->file, request_.choices});
    tables_->showTables(*preview_, current_);
    problems_->clear();
    plan();
}

void TablesPage::planFor(const Project& project) {
    request_.project = project;
    plan();
}

void TablesPage::plan() {
    job_.start<TablesPreview>(
        [request = request_](const Progress& progress) { return previewTables(request, progress); },
        [this](Result<TablesPreview> preview) {
            preview_ = std::make_shared<TablesPreview>(
                preview ? std::move(*preview)
                        : TablesPreview{request_.file, request_.choices, preview.error()});
            request_.file = preview_->file;
            request_.choices = preview_->choices;
            showTables();
            preview_->awaitsPlan ? plan() : showPlan();
        });
}

void TablesPage::showTables() {
    const std::vector<TableEntry>& entries = preview_->choices.tables;
    if (tables_->topLevelItemCount() == 0 || current_ >= entries.size()) {
        const auto ticked = std::ranges::find_if(entries, &TableEntry::isTicked);
        current_ = ticked != entries.end() ? ticked - entries.begin() : 0;
    }
    tables_->showTables(*preview_, current_);
    fileSettings_->showFor(request_.fileName, *preview_);
    showTable(current_);
}

void TablesPage::showPlan() {
    changes_->showChanges(preview_);
    const QSignalBlocker quiet(problems_);
    problems_->showProblems(preview_->problems);
}

void TablesPage::showTable(std::size_t entry) {
    const bool isAnother = std::exchange(current_, entry) != entry;
    const std::vector<TableEntry>& entries = request_.choices.tables;
    const bool exists = preview_->file && entry < entries.size();
    tables_->showCurrent(entry);
    tableSettings_->setEnabled(exists);
    if (exists) {
        tableSettings_->showEntry(entries[entry], tableOfEntry(*preview_->file, entries[entry]),
                                  preview_->planOf(entry), isAnother);
    }
    source_->showSheet(preview_, entry);
    if (const auto range = exists && isAnother ? entries[entry].range() : std::nullopt) {
        source_->scrollTo(*range);
    }
    columns_->showColumns(preview_->planOf(entry));
}

void TablesPage::goToProblem(int row) {
    if (row < 0 || row >= std::ssize(preview_->problems)) {
        return;
    }
    const TableProblem& problem = preview_->problems[row];
    if (problem.entry) {
        showTable(*problem.entry);
    }
    if (problem.cell) {
        source_->goTo(*problem.cell);
    }
}

ImportPage::Outcome TablesPage::outcome() const {
    const Result<ImportPlan>& plan = preview_->plan;
    if (!plan) {
        return {.objection = withControlNames(plan.error().message)};
    }
    if (const std::size_t errors = plan->errorCount(); errors != 0) {
        return {.objection = qt("The file has " + countOf(errors, "error") + ".")};
    }
    if (plan->changes.patches.empty()) {
        return {"The project has all of this already", {}, keepLinked_->isChecked()};
    }
    const std::string subject = plan->parts.empty()
                                    ? plan->type + (plan->isNewType ? " (new type)" : "")
                                    : countOf(plan->parts.size(), "table");
    return {qt(subject + ": " + plan->summary()), {}, true};
}

Status TablesPage::carryOut(Document& document) const {
    const ImportPlan& plan = *preview_->plan;
    const auto changesOf = keepLinked_->isChecked() ? linkedImport : plainImport;
    const Edit changes = changesOf(request_.project, request_.paths, *preview_->file,
                                   preview_->choices.mapping(), plan);
    if (!changes) {
        return changes.error();
    }
    if (!document.apply(changes)) {
        return Error{"The project has changed since the preview was made."};
    }
    if (const RecordKey first = firstImportedRecord(plan);
        document.project().catalog().find(first.type) != nullptr) {
        document.select({first});
    }
    Q_EMIT document.notified(qt("Imported: " + plan.summary() + "."));
    return Done{};
}

} // namespace playbench::editor::ui
