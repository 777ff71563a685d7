#include "editor/ui/features/importing/import_dialog.h"

#include "editor/exchange/files/map_import.h"
#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/maps/map_page.h"
#include "editor/ui/features/importing/tables/tables_page.h"
#include "runtime/base/files.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QVBoxLayout>

namespace playbench::editor::ui {
namespace {

constexpr int progressSteps = 1000;

struct FileToImport {
    std::string bytes;
    bool isMap = false;
};

QString importFilters() {
    const QList<std::pair<QString, QString>> kinds = {
        {"Workbooks", "*.xlsx *.xlsm *.xltx *.xltm *.ods *.ots"},
        {"Sheets as text", "*.csv *.tsv *.txt"},
        {"JSON, JSON Lines and CastleDB", "*.json *.jsonc *.json5 *.jsonl *.ndjson *.cdb"},
        {"Tiled and LDtk maps", "*.tmx *.tmj *.json *.ldtk"},
        {"Translations", "*.po *.pot *.csv *.tsv *.xlsx *.ods"}};
    QStringList filters;
    QStringList all;
    for (const auto& [name, patterns] : kinds) {
        filters.append(QString("%1 (%2)").arg(name, patterns));
        all += patterns.split(' ');
    }
    all.removeDuplicates();
    filters.prepend("All that can be imported (" + all.join(' ') + ")");
    filters.append("All files (*)");
    return filters.join(";;");
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, Document& document, const std::filesystem::path& file)
    : Dialog(parent, "Import " + QFileInfo(file).fileName(), "Import"), document_(document),
      summary_(new ElidedLabel({}, "heading")), stage_(plainLabel({}, "muted")),
      bar_(new QProgressBar) {
    resize(QSize(1320, 860).boundedTo(screen()->availableSize() - QSize(40, 50)));
    summary_->setObjectName("summary");
    bar_->setObjectName("progress");
    bar_->setAccessibleName("Progress");
    bar_->setTextVisible(false);
    bar_->setFixedSize(240, 8);
    auto* top = new QHBoxLayout;
    top->setSpacing(10);
    top->addWidget(summary_, 1);
    top->addWidget(stage_);
    top->addWidget(bar_);
    body()->addLayout(top);
    body()->addStretch();
    // A plan that is ready by the first tick shows no bar, which would only flicker.
    progressTimer_.setInterval(200);
    connect(&progressTimer_, &QTimer::timeout, this, &ImportDialog::showProgress);
    connect(&job_, &ImportJob::busyChanged, this, &ImportDialog::showState);
    connect(&document, &Document::changed, this, &ImportDialog::followProject);
    connect(&document, &Document::replaced, this, &ImportDialog::reject);
    showProgress();
    read(file);
}

void ImportDialog::accept() {
    document_.settle();
    // What is imported must be what the preview has shown.
    if (followProject() || !proceedButton()->isEnabled()) {
        return;
    }
    disconnect(&document_, &Document::changed, this, nullptr);
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const Status imported = page_->carryOut(document_);
    QGuiApplication::restoreOverrideCursor();
    if (imported) {
        Dialog::accept();
        return;
    }
    connect(&document_, &Document::changed, this, &ImportDialog::followProject);
    showError(this, "Nothing was imported.", qt(imported.error().message));
    page_->planFor(plannedFor_);
}

void ImportDialog::done(int result) {
    disconnect(&document_, nullptr, this, nullptr);
    job_.cancel();
    Dialog::done(result);
}

void ImportDialog::read(const std::filesystem::path& file) {
    job_.start<FileToImport>(
        [file](const Progress& /*progress*/) -> Result<FileToImport> {
            auto bytes = readFile(file);
            if (!bytes) {
                return bytes.error();
            }
            const bool isMap = isMapFile(file, *bytes);
            return FileToImport{std::move(*bytes), isMap};
        },
        [this, file](Result<FileToImport> read) {
            if (!read) {
                readingFailure_ = qt(read.error().message);
            } else if (read->isMap) {
                showPage(new MapPage(job_, file, document_.folder()));
            } else {
                showPage(new TablesPage(*this, job_, file, std::move(read->bytes), document_));
            }
        });
}

void ImportDialog::showPage(ImportPage* page) {
    delete body()->takeAt(1);
    body()->addWidget(page, 1);
    page->show();
    page->setFocus();
    document_.settle();
    plannedFor_ = document_.project();
    page_ = page;
    connect(page, &ImportPage::outcomeChanged, this, &ImportDialog::showState);
    page->planFor(plannedFor_);
}

bool ImportDialog::followProject() {
    if (page_ == nullptr || patchesBetween(plannedFor_, document_.project()).empty()) {
        return false;
    }
    plannedFor_ = document_.project();
    page_->planFor(plannedFor_);
    return true;
}

void ImportDialog::showState() {
    if (isBusy()) {
        summary_->setText("Preparing the preview…");
        setObjection({});
        proceedButton()->setEnabled(false);
        if (!progressTimer_.isActive()) {
            progressTimer_.start();
        }
        return;
    }
    progressTimer_.stop();
    showProgress();
    const ImportPage::Outcome outcome =
        page_ != nullptr ? page_->outcome() : ImportPage::Outcome{.objection = readingFailure_};
    summary_->setText(outcome.objection.isEmpty() ? outcome.summary
                                                  : "Nothing can be imported yet");
    setObjection(outcome.objection);
    proceedButton()->setEnabled(outcome.objection.isEmpty() && outcome.changesSomething);
}

void ImportDialog::showProgress() {
    const double share = job_.progress().share();
    stage_->setText(job_.progress().stage());
    // A bar without a maximum sweeps to and fro.
    bar_->setMaximum(share > 0 ? progressSteps : 0);
    bar_->setValue(qRound(share * progressSteps));
    stage_->setVisible(isBusy());
    bar_->setVisible(isBusy());
}

void askToImport(QWidget* parent, Document& document) {
    constexpr auto folderSetting = "sheetFolder";
    const QFileInfo file(QFileDialog::getOpenFileName(
        parent, "Import a sheet, a map or translations",
        QSettings().value(folderSetting, QFileInfo(document.folder()).path()).toString(),
        importFilters()));
    if (!file.filePath().isEmpty()) {
        QSettings().setValue(folderSetting, file.path());
        ImportDialog(parent, document, file.filesystemFilePath()).exec();
    }
}

} // namespace playbench::editor::ui
