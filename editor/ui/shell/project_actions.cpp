#include "editor/ui/shell/project_actions.h"

#include "editor/export/export.h"
#include "editor/export/tester_folder.h"
#include "editor/project/store/samples.h"
#include "editor/story/story_check.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/shell/crash_recovery.h"
#include "editor/ui/shell/external_changes.h"
#include "runtime/base/wording.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace playbench::editor::ui {
namespace {

constexpr auto recentSetting = "recentProjects";
constexpr auto bundlesSetting = "bundleByProject";

QString folderOf(const Document& document) {
    return QDir(document.folder()).path();
}

} // namespace

ProjectActions::ProjectActions(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      externalChanges_(new ExternalChanges(document, window)),
      recovery_(new CrashRecovery(document, window)),
      save_(makeAction(this, "save", "&Save", icon("save"), QKeySequence::Save)),
      export_(
          makeAction(this, "export", "&Export bundle…", icon("box-seam"), Qt::CTRL | Qt::Key_E)),
      forTester_(makeAction(this, "exportForTester", "Export for a &tester…", {})),
      close_(makeAction(this, "closeProject", "&Close project", {},
                        Qt::CTRL | Qt::SHIFT | Qt::Key_W)) {
    export_->setIconText("Export");
    connect(save_, &QAction::triggered, this, &ProjectActions::save);
    connect(export_, &QAction::triggered, this, &ProjectActions::exportBundle);
    connect(forTester_, &QAction::triggered, this, &ProjectActions::exportForTester);
    connect(close_, &QAction::triggered, this, [this] {
        if (mayLeave()) {
            document_.close();
        }
    });
    const auto refresh = [this] {
        for (QAction* action : {save_, export_, forTester_, close_}) {
            action->setEnabled(document_.isOpen());
        }
    };
    connect(&document, &Document::replaced, this, refresh);
    refresh();
}

QWidget* ProjectActions::folderWarning() const {
    return externalChanges_->warning();
}

void ProjectActions::fill(QMenu& menu, const QList<QAction*>& otherActions) {
    QMenu* samples = menu.addMenu(icon("folder-plus"), "&New project from");
    for (const Sample& sample : listSamples()) {
        samples->addAction(plainCaption(qt(sample.name)) + "…", this,
                           [this, sample] { createFrom(sample.id); });
    }
    QAction* choose =
        makeAction(this, "open", "&Open project…", icon("folder2-open"), QKeySequence::Open);
    connect(choose, &QAction::triggered, this, &ProjectActions::chooseAndOpen);
    menu.addAction(choose);
    QMenu* recent = menu.addMenu("Open &recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& folder : recentProjects()) {
            recent->addAction(plainCaption(folder), this, [this, folder] { open(folder); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addSeparator();
    menu.addActions({save_, export_, forTester_});
    menu.addSeparator();
    menu.addActions(otherActions);
    menu.addSeparator();
    QAction* quit = makeAction(this, "quit", "&Quit", {}, Qt::CTRL | Qt::Key_Q);
    connect(quit, &QAction::triggered, window_, &QWidget::close);
    menu.addActions({close_, quit});
}

QStringList ProjectActions::recentProjects() {
    QStringList folders = QSettings().value(recentSetting).toStringList();
    folders.removeIf([](const QString& folder) { return !QFileInfo::exists(folder); });
    return folders;
}

Status ProjectActions::load(const QString& folder) {
    constexpr int mostRecent = 8;
    Status opened = document_.open(QDir(folder).filesystemPath());
    if (opened) {
        QStringList folders = QSettings().value(recentSetting).toStringList();
        folders.removeAll(folderOf(document_));
        folders.prepend(folderOf(document_));
        QSettings().setValue(recentSetting, folders.mid(0, mostRecent));
    }
    return opened;
}

void ProjectActions::open(const QString& folder) {
    if (const Status opened = mayLeave() ? load(folder) : Done{}; !opened) {
        showError(window_, "The project cannot be opened.", qt(opened.error().message));
    }
}

void ProjectActions::chooseAndOpen() {
    const QString folder = QFileDialog::getExistingDirectory(
        window_, "Open a project's folder",
        QFileInfo(recentProjects().value(0, QDir::homePath() + "/")).path());
    if (!folder.isEmpty()) {
        open(folder);
    }
}

void ProjectActions::createFrom(const std::string& sample) {
    const QString folder = QFileDialog::getSaveFileName(
        window_, "Name the new project's folder", QDir::home().filePath("my_" + qt(sample)), {},
        nullptr, QFileDialog::DontConfirmOverwrite);
    if (folder.isEmpty()) {
        return;
    }
    if (const Status created = createProject(QDir(folder).filesystemPath(), sample); created) {
        open(folder);
    } else {
        showError(window_, "The project cannot be made.", qt(created.error().message));
    }
}

bool ProjectActions::mayLeave() {
    if (!document_.isModified()) {
        return true;
    }
    const auto answer = QMessageBox::warning(
        window_, "Playbench", "The project has edits that are not saved.",
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

bool ProjectActions::mayQuit() {
    const bool isFree = mayLeave();
    if (isFree) {
        recovery_->discard();
    }
    return isFree;
}

bool ProjectActions::save() {
    const Result<bool> isUpToDate = externalChanges_->catchUp();
    if (isUpToDate && !*isUpToDate) {
        Q_EMIT document_.notified("Nothing was saved.");
        return false;
    }
    const Status saved = isUpToDate ? document_.save() : isUpToDate.error();
    if (saved) {
        Q_EMIT document_.notified("Saved.");
    } else {
        showError(window_, "Nothing was saved. Your edits are still here.",
                  qt(saved.error().message));
    }
    return static_cast<bool>(saved);
}

std::optional<Analysis> ProjectActions::checkedForExport() {
    document_.settle();
    // The check in the background may not have come to the latest edit yet.
    Analysis analysis = document_.analysis();
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    story::addStoryCheck(analysis);
    QGuiApplication::restoreOverrideCursor();
    const auto& problems = analysis.diagnostics();
    if (const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
        error != problems.end()) {
        const Location place = {error->record, error->pointer};
        showError(window_, "A project with errors cannot be exported. This is the first:",
                  qt(error->file + ": " + error->message));
        document_.reveal(place);
        return std::nullopt;
    }
    return analysis;
}

void ProjectActions::reportExport(const Analysis& analysis, const QString& news) {
    constexpr int mostListed = 5;
    Q_EMIT document_.notified(news);
    QStringList warnings;
    for (const Diagnostic& one : analysis.diagnostics()) {
        if (one.severity == Severity::Warning && warnings.size() < mostListed) {
            warnings.push_back(qt(one.file + ": " + one.message));
        }
    }
    if (warnings.isEmpty()) {
        return;
    }
    const std::size_t count = analysis.count(Severity::Warning);
    if (count > mostListed) {
        warnings.push_back("Problems lists the rest.");
    }
    auto* box = new QMessageBox(QMessageBox::Warning, "Playbench",
                                "The game was exported with " + qt(countOf(count, "warning")) +
                                    ".\n\n" + warnings.join("\n\n"),
                                QMessageBox::Ok, window_);
    box->setObjectName("exportWarnings");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void ProjectActions::exportForTester() {
    const std::optional<Analysis> analysis = checkedForExport();
    const QString folder =
        analysis ? QFileDialog::getSaveFileName(window_, "Name the tester's folder",
                                                folderOf(document_) + "_for_testing", {}, nullptr,
                                                QFileDialog::DontConfirmOverwrite)
                 : "";
    if (folder.isEmpty()) {
        return;
    }
    const std::filesystem::path player =
        QDir(QCoreApplication::applicationDirPath()).filesystemPath() / "playbench-player";
    if (const auto summary =
            editor::exportForTester(*analysis, QDir(folder).filesystemPath(), player)) {
        reportExport(*analysis, "Exported to " + folder + ". The tester runs play.sh there.");
    } else {
        showError(window_, "The folder was not exported.", qt(summary.error().message));
    }
}

void ProjectActions::exportBundle() {
    const std::optional<Analysis> analysis = checkedForExport();
    if (!analysis) {
        return;
    }
    QVariantMap bundles = QSettings().value(bundlesSetting).toMap();
    const QString folder = folderOf(document_);
    const QString file = QFileDialog::getSaveFileName(
        window_, "Export bundle", bundles.value(folder, folder + ".zip").toString(),
        "Bundles (*.zip)");
    if (file.isEmpty()) {
        return;
    }
    const auto summary = editor::exportBundle(*analysis, QFileInfo(file).filesystemFilePath());
    if (!summary) {
        showError(window_, "The bundle was not exported.", qt(summary.error().message));
        return;
    }
    bundles[folder] = file;
    QSettings().setValue(bundlesSetting, bundles);
    reportExport(*analysis,
                 "Exported " + qt(countOf(summary->records, "record")) + " to " + file + ".");
}

void ProjectActions::addTo(ActionRegistry& registry) const {
    registry.add({ActionList::ToolBar, 10, 10}, {save_, export_});
}

} // namespace playbench::editor::ui
