#include "editor/ui/features/panels/playtest/recording_opener.h"

#include "editor/testing/recorded_project.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "editor/ui/shell/feature_host.h"

#include <QAction>
#include <QFileDialog>
#include <QLabel>
#include <QStandardPaths>

namespace playbench::editor::ui {

RecordingOpener::RecordingOpener(FeatureHost& host, Playtest& playtest)
    : QObject(&playtest), host_(host), playtest_(playtest),
      copyWarning_(
          plainLabel("A copy from the recording: edits do not reach your project.", "banner")) {
    copyWarning_->setObjectName("copyWarning");
    copyWarning_->hide();
    connect(&host.document(), &Document::replaced, copyWarning_, &QWidget::hide);
    host.addStatusWidget(30, copyWarning_);
    QAction* action = makeAction(this, "openRecording", "Open a recor&ding…", icon("film"));
    connect(action, &QAction::triggered, this, &RecordingOpener::chooseAndOpen);
    host.addActions({ActionList::FileMenu, 10, 40}, {action});
}

Status RecordingOpener::open(const QString& path) {
    auto file = save::readRecording(path.toStdString());
    if (!file) {
        return file.error();
    }
    if (Document& document = host_.document(); !document.isOpen()) {
        const std::filesystem::path cache =
            QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString();
        const auto folder = unpackProject(*file, cache / "playbench" / "recorded_content");
        if (Status opened = folder ? document.open(*folder) : folder.error(); !opened) {
            return opened;
        }
        copyWarning_->setToolTip(plainToolTip("Edits are saved in " + qt(folder->string())));
        copyWarning_->show();
        host_.setTitleSuffix(" (recorded copy)");
    }
    host_.enterWorkspace(Workspace::Playtest);
    return playtest_.open(std::move(*file));
}

void RecordingOpener::chooseAndOpen() {
    QWidget* window = &host_.mainWindow();
    const QString file =
        QFileDialog::getOpenFileName(window, "Open a recording", {}, "Recordings (*.pbrec)");
    if (const Status opened = file.isEmpty() ? Done{} : open(file); !opened) {
        showError(window, "The recording cannot be opened.", qt(opened.error().message));
    }
}

} // namespace playbench::editor::ui
