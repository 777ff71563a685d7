#include "editor/ui/widgets/dialogs/extract_dialog.h"

#include "editor/exchange/links/linked_extract.h"
#include "editor/exchange/maps/replaced_map.h"
#include "editor/exchange/maps/tiled/tiled_export.h"
#include "editor/exchange/sheets/extract.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/project/strings.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "runtime/base/wording.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

namespace playbench::editor::ui {
namespace {

void showGrid(QTableWidget& table, const Grid& grid) {
    constexpr int mostRows = 200;
    table.clear();
    table.setColumnCount(static_cast<int>(grid.front().size()));
    table.setRowCount(std::min(mostRows, static_cast<int>(grid.size()) - 1));
    for (int column = 0; column < table.columnCount(); ++column) {
        table.setHorizontalHeaderItem(column, new QTableWidgetItem(qt(grid.front()[column])));
        for (int row = 0; row < table.rowCount(); ++row) {
            table.setItem(row, column,
                          new QTableWidgetItem(qt(grid[row + 1][column]).simplified()));
        }
    }
    table.resizeColumnsToContents();
}

/// The file is written at once, so its link is saved too, unless that would save other edits.
Status keepExtractedLink(Document& document, const ChangeSet& links) {
    const bool wasSaved = !document.isModified();
    if (!document.apply(links)) {
        return Error{"Its link could not be updated."};
    }
    if (const Status saved = wasSaved ? document.save() : Done{}; !saved) {
        document.undoStack().undo();
        return saved.error();
    }
    return Done{};
}

/// Returns what was left out, or where a map that was replaced is kept.
Result<std::vector<Diagnostic>> extractTo(Document& document,
                                          const std::vector<RecordKey>& subjects,
                                          const std::filesystem::path& path) {
    document.settle();
    const Project project = document.project();
    const auto write = [&](const std::string& bytes) {
        return writeExtracted(
            project, {document.folder(), path}, subjects, bytes,
            [&](const ChangeSet& links) { return keepExtractedLink(document, links); });
    };
    const auto kept = keepReplacedMap(project, document.folder(), subjects.front(), path);
    if (!kept) {
        return kept.error();
    }
    std::vector<Diagnostic> warnings = *kept;
    Status written = Done{};
    if (subjects.size() > 1 || isExtractedAsWorkbook(path.string())) {
        const auto workbook = extractWorkbook(project, subjects, path.string());
        written = workbook ? write(workbook->bytes) : workbook.error();
        warnings = workbook ? workbook->warnings : warnings;
    } else if (isTiledName(path.string())) {
        written = extractTiledMap(project, document.folder(), subjects.front(), path);
    } else {
        const auto bytes = extractFile(project, subjects.front(), path.string());
        written = bytes ? write(*bytes) : bytes.error();
    }
    return written ? Result<std::vector<Diagnostic>>(warnings) : written.error();
}

void writeFile(QWidget* parent, Document& document, const std::vector<RecordKey>& subjects,
               const QString& extension) {
    const RecordKey& first = subjects.front();
    const QFileInfo folder(document.folder());
    const QString name =
        subjects.size() > 1 ? folder.fileName() : qt(first.id.empty() ? first.type : first.id);
    QFileDialog chooser(parent, "Extract to", folder.dir().filePath(name + extension),
                        extension == ".tmj" ? "*.tmj *.tmx" : "*" + extension);
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix(extension);
    if (chooser.exec() != QDialog::Accepted) {
        return;
    }
    const QString file = chooser.selectedFiles().front();
    QApplication::setOverrideCursor(Qt::WaitCursor);
    const auto leftOut = extractTo(document, subjects, QFileInfo(file).filesystemFilePath());
    QApplication::restoreOverrideCursor();
    if (!leftOut) {
        showError(parent, "The file was not written.", qt(leftOut.error().message));
        return;
    }
    Q_EMIT document.notified("Wrote " + file + ".");
    QStringList messages;
    for (const Diagnostic& warning : *leftOut) {
        messages << qt(warning.message);
    }
    if (!messages.isEmpty()) {
        showError(parent,
                  leftOut->front().code == "map-replaced"
                      ? "A copy of the replaced map was kept."
                      : "The workbook was written without some columns.",
                  messages.join("\n\n"));
    }
}

class ExtractDialog final : public Dialog {
public:
    /// `subject` is the selected type or record, or the strings.
    ExtractDialog(QWidget* parent, const Document& document, const RecordKey& subject)
        : Dialog(parent, "Extract", "Save as…"), project_(document.project()), type_(subject.type) {
        resize(1040, 560);
        offerFormats();
        offerScopes(document, subject);
        offerSheets();
        preview_->setObjectName("preview");
        preview_->setTabKeyNavigation(false);
        preview_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        preview_->horizontalHeader()->setMaximumSectionSize(240);
        preview_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        preview_->verticalHeader()->hide();
        auto* choices = new QHBoxLayout;
        choices->addWidget(format_);
        choices->addWidget(scope_);
        choices->addWidget(size_, 1);
        auto* panes = new QHBoxLayout;
        panes->addWidget(sheets_);
        panes->addWidget(preview_, 1);
        body()->addLayout(choices);
        body()->addLayout(panes);
        connect(format_, &QComboBox::currentIndexChanged, this, [this] { showPreview(); });
        connect(scope_, &QComboBox::currentIndexChanged, this, [this] { showPreview(); });
        connect(sheets_, &QListWidget::currentRowChanged, this, [this] { showPreview(); });
        connect(sheets_, &QListWidget::itemChanged, this, [this] { showChoice(); });
        connect(all_, &QPushButton::clicked, this, [this] { tickAllOrNone(); });
        showPreview();
    }

    QString extension() const { return format_->currentData().toString(); }

    std::vector<RecordKey> subjects() const {
        if (!isWorkbook()) {
            return {subjectOf(nullptr)};
        }
        std::vector<RecordKey> ticked;
        for (int row = 0; row < sheets_->count(); ++row) {
            if (sheets_->item(row)->checkState() == Qt::Checked) {
                ticked.push_back(subjectOf(sheets_->item(row)));
            }
        }
        return ticked;
    }

private:
    bool isWorkbook() const { return isExtractedAsWorkbook("a" + extension().toStdString()); }

    /// Without an item, that of the type which the dialog was opened for.
    RecordKey subjectOf(const QListWidgetItem* sheet) const {
        const bool isOwn = sheet == nullptr || sheet->data(Qt::UserRole) == qt(type_);
        return RecordKey::parse(
            (isOwn ? scope_->currentData() : sheet->data(Qt::UserRole)).toString().toStdString());
    }

    void offerFormats() {
        format_->setObjectName("format");
        format_->setAccessibleName("Format");
        format_->addItem("Excel workbook (XLSX)", ".xlsx");
        format_->addItem("OpenDocument workbook (ODS)", ".ods");
        format_->addItem("CSV, for any spreadsheet", ".csv");
        format_->addItem("TSV, with tabs", ".tsv");
        if (type_ == stringsName) {
            format_->addItem("PO, with speakers and context", ".po");
            format_->setCurrentIndex(format_->findData(".csv"));
        } else {
            format_->addItem("JSON, a list of objects", ".json");
            format_->addItem("JSON Lines, an object a line", ".jsonl");
        }
    }

    void offerScopes(const Document& document, const RecordKey& subject) {
        scope_->setObjectName("scope");
        scope_->setAccessibleName("What to extract");
        if (type_ != stringsName) {
            const schema::Node& type = project_.schemaOf(type_);
            if (!type.rows.empty() && !subject.id.empty()) {
                scope_->addItem("Only " + qt(subject.id), qt(subject.name()));
            }
            scope_->addItem("All " + qt(type.title).toLower(), qt(type_));
            return;
        }
        scope_->addItem("All languages, or a blank PO file", qt(stringsName));
        for (const RecordPtr& language : project_.records("languages")) {
            scope_->addItem("Only " + qt(document.nameOf(language->key)),
                            qt(stringsName) + "/" + qt(language->key.id));
            if (language->key == document.selection().key) {
                scope_->setCurrentIndex(scope_->count() - 1);
            }
        }
    }

    void offerSheets() {
        sheets_->setObjectName("sheets");
        sheets_->setAccessibleName("Sheets of the workbook");
        sheets_->setFixedWidth(220);
        const auto offer = [&](const std::string& type, const QString& title) {
            auto* item = new QListWidgetItem(title, sheets_);
            item->setData(Qt::UserRole, qt(type));
            item->setCheckState(type == type_ ? Qt::Checked : Qt::Unchecked);
            if (type == type_) {
                sheets_->setCurrentItem(item);
            }
        };
        for (const auto& [type, node] : project_.catalog().types()) {
            if (type == type_ || !project_.records(type).empty()) {
                offer(type, node->title.empty() ? readable(type) : qt(node->title));
            }
        }
        offer(std::string(stringsName), "Strings for translators");
    }

    void tickAllOrNone() {
        const bool ticks = std::cmp_less(subjects().size(), sheets_->count());
        for (int row = 0; row < sheets_->count(); ++row) {
            sheets_->item(row)->setCheckState(ticks ? Qt::Checked : Qt::Unchecked);
        }
        if (ticks && type_ != stringsName) {
            scope_->setCurrentIndex(scope_->count() - 1);
        }
    }

    void showPreview() {
        const RecordKey subject = subjectOf(isWorkbook() ? sheets_->currentItem() : nullptr);
        const auto grid = extractGrid(project_, subject);
        showGrid(*preview_, grid ? *grid : Grid(1));
        const char* hint =
            subject.type == stringsName ? "." : ". A blank cell is inherited or has its default.";
        size_->setText(grid ? qt(countOf(grid->size() - 1, "row")) + hint : "");
        previewed_ = subject;
        fault_ = grid ? "" : qt(grid.error().message);
        sheets_->setVisible(isWorkbook());
        all_->setVisible(isWorkbook());
        scope_->setVisible(scope_->count() > 1);
        showChoice();
    }

    void showChoice() {
        const std::vector<RecordKey> chosen = subjects();
        all_->setText(std::cmp_less(chosen.size(), sheets_->count()) ? "Tick all" : "Tick none");
        setObjection(chosen.empty() ? "Tick the types that get a sheet."
                     : std::ranges::count(chosen, previewed_) != 0 ? fault_
                                                                   : "");
    }

    Project project_;
    std::string type_;
    RecordKey previewed_;
    /// Why that cannot be extracted, if it cannot.
    QString fault_;
    QComboBox* format_ = new QComboBox;
    QComboBox* scope_ = new QComboBox;
    QLabel* size_ = plainLabel({}, "muted");
    QListWidget* sheets_ = new QListWidget;
    QTableWidget* preview_ = new QTableWidget;
    QPushButton* all_ = addSideButton("tickAll", "Tick all");
};

} // namespace

void askToExtract(QWidget* parent, Document& document, bool wantsStrings) {
    document.settle();
    const RecordKey selected = document.selection().key;
    wantsStrings = wantsStrings || selected.type == "languages";
    if (!wantsStrings && selected.type == "levels" && !selected.id.empty()) {
        writeFile(parent, document, {selected}, ".tmj");
        return;
    }
    ExtractDialog dialog(parent, document,
                         wantsStrings ? RecordKey{std::string(stringsName), ""} : selected);
    if (dialog.exec() == QDialog::Accepted) {
        writeFile(parent, document, dialog.subjects(), dialog.extension());
    }
}

} // namespace playbench::editor::ui
