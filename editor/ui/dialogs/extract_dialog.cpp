#include "editor/ui/dialogs/extract_dialog.h"

#include "editor/exchange/maps/tiled/tiled_export.h"
#include "editor/exchange/sheets/extract.h"
#include "editor/project/strings.h"
#include "editor/ui/dialogs/dialog.h"
#include "editor/ui/look/text.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <QComboBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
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

void offerStrings(const Document& document, QComboBox& scope, QComboBox& format) {
    scope.addItem("All languages, or a blank PO file", qt(stringsName));
    for (const RecordPtr& language : document.project().records("languages")) {
        scope.addItem("Only " + qt(document.nameOf(language->key)),
                      qt(stringsName) + "/" + qt(language->key.id));
        if (language->key == document.selection().key) {
            scope.setCurrentIndex(scope.count() - 1);
        }
    }
    format.addItem("PO, with speakers and context", ".po");
}

void writeFile(QWidget* parent, Document& document, const RecordKey& subject,
               const QString& extension) {
    const QString name = qt(subject.id.empty() ? subject.type : subject.id) + extension;
    const QString file = QFileDialog::getSaveFileName(
        parent, "Extract to", QFileInfo(document.folder()).dir().filePath(name), "*" + extension);
    if (file.isEmpty()) {
        return;
    }
    const auto write = [&](const std::filesystem::path& path) -> Status {
        if (extension == ".tmj") {
            return extractTiledMap(document.project(), document.folder(), subject, path);
        }
        const auto bytes = extractFile(document.project(), subject,
                                       path.has_extension() ? path.string() : name.toStdString());
        return bytes ? writeFileAtomically(path, *bytes) : bytes.error();
    };
    if (const Status written = write(QFileInfo(file).filesystemFilePath())) {
        Q_EMIT document.notified("Wrote " + file + ".");
    } else {
        showError(parent, "The file was not written.", qt(written.error().message));
    }
}

} // namespace

void askToExtract(QWidget* parent, Document& document, bool wantsStrings) {
    document.settle();
    const Project& project = document.project();
    const RecordKey selected = document.selection().key;
    wantsStrings = wantsStrings || selected.type == "languages";
    if (!wantsStrings && selected.type == "levels" && !selected.id.empty()) {
        writeFile(parent, document, selected, ".tmj");
        return;
    }
    const schema::Node& type = project.schemaOf(selected.type);
    Dialog dialog(parent, "Extract " + (wantsStrings ? "strings" : qt(type.title)), "Save as…");
    dialog.resize(960, 540);
    auto* scope = new QComboBox;
    auto* format = new QComboBox;
    format->addItem("CSV, for any spreadsheet", ".csv");
    format->addItem("TSV, with tabs", ".tsv");
    if (wantsStrings) {
        offerStrings(document, *scope, *format);
    } else {
        if (!type.rows.empty() && !selected.id.empty()) {
            scope->addItem("Only " + qt(selected.id), qt(selected.name()));
        }
        scope->addItem("All " + qt(type.title).toLower(), qt(selected.type));
        format->addItem("JSON, a list of objects", ".json");
    }
    QLabel* size = plainLabel({}, "muted");
    auto* table = new QTableWidget;
    table->setObjectName("preview");
    table->setTabKeyNavigation(false);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->horizontalHeader()->setMaximumSectionSize(240);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->verticalHeader()->hide();
    const auto subject = [&] {
        return RecordKey::parse(scope->currentData().toString().toStdString());
    };
    const auto refresh = [&] {
        const auto grid = extractGrid(project, subject());
        showGrid(*table, grid ? *grid : Grid(1));
        size->setText(
            grid ? qt(countOf(grid->size() - 1, "row")) +
                       (wantsStrings ? "." : ". A blank cell is inherited or has its default.")
                 : "");
        dialog.setObjection(grid ? "" : qt(grid.error().message));
    };
    QObject::connect(scope, &QComboBox::activated, &dialog, refresh);
    auto* choices = new QHBoxLayout;
    choices->addWidget(scope);
    choices->addWidget(format);
    choices->addWidget(size, 1);
    dialog.body()->addLayout(choices);
    dialog.body()->addWidget(table);
    scope->setVisible(scope->count() > 1);
    refresh();
    if (dialog.exec() == QDialog::Accepted) {
        writeFile(parent, document, subject(), format->currentData().toString());
    }
}

} // namespace playbench::editor::ui
