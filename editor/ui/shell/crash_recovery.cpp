#include "editor/ui/shell/crash_recovery.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/change_list.h"
#include "editor/ui/widgets/dialogs/conflict_dialog.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "runtime/base/wording.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QStatusBar>
#include <QVBoxLayout>

namespace playbench::editor::ui {

CrashRecovery::CrashRecovery(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      notice_(new Notice("recoveryNotice", "Review…", Qt::CTRL | Qt::SHIFT | Qt::Key_R)) {
    qobject_cast<QMainWindow*>(window)->statusBar()->addPermanentWidget(notice_);
    notice_->hide();
    connect(notice_->button(), &QPushButton::clicked, this, &CrashRecovery::offerAbandoned);
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setInterval(700);
    const auto keepEdits = [this] { keep(document_.snapshot().project, document_.project()); };
    connect(&timer_, &QTimer::timeout, this, keepEdits);
    connect(&document, &Document::saved, this, keepEdits);
    connect(&document, &Document::changed, this, [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    });
    connect(&document, &Document::replaced, this, [this] {
        discard();
        file_ = document_.isOpen() ? RecoveryFile::create(document_.folder()) : nullptr;
        findAbandoned();
    });
}

void CrashRecovery::discard() {
    keep(Project(), Project());
    writer_.waitForDone();
}

void CrashRecovery::keep(const Project& saved, const Project& edited) {
    timer_.stop();
    if (!file_) {
        return;
    }
    writer_.start([this, file = file_, saved, edited] {
        if (const Status written = file->write(editsToKeep(saved, edited)); !written) {
            QMetaObject::invokeMethod(this, [this, written] {
                Q_EMIT document_.notified("Unsaved edits would not survive a crash. " +
                                          qt(written.error().message));
            });
        }
    });
}

void CrashRecovery::findAbandoned() {
    abandoned_.clear();
    if (document_.isOpen()) {
        abandoned_ = RecoveryFile::findAbandoned(document_.folder());
    }
    std::erase_if(abandoned_, [this](const auto& abandoned) {
        const auto edits = abandoned->read();
        if (!edits) {
            Q_EMIT document_.notified("Unsaved edits cannot be restored. " +
                                      qt(edits.error().message));
        }
        return !edits || (missingOf(*edits).empty() && abandoned->write({}));
    });
    notice_->setMessage(abandoned_.empty() ? "" : "Playbench ended with unsaved edits.", true);
}

void CrashRecovery::offerAbandoned() {
    document_.settle();
    std::erase_if(abandoned_, [this](const auto& abandoned) {
        const auto edits = abandoned->read();
        return edits && offer(*edits) &&
               file_->write(editsToKeep(document_.snapshot().project, document_.project())) &&
               abandoned->write({});
    });
    notice_->setVisible(!abandoned_.empty());
}

std::vector<Patch> CrashRecovery::missingOf(const std::vector<Patch>& edits) const {
    return restoreEdits(document_.project(), edits,
                        [](const Conflict& /*conflict*/) { return Side::Theirs; });
}

bool CrashRecovery::offer(const std::vector<Patch>& edits) {
    const Project project = document_.project();
    const std::vector<Patch> missing = missingOf(edits);
    if (missing.empty()) {
        return true;
    }
    constexpr int discarded = QDialog::Accepted + 1;
    Dialog dialog(window_, "Unsaved edits", "Restore");
    dialog.setObjectName("recovery");
    dialog.resize(600, 400);
    dialog.findChild<QDialogButtonBox*>()
        ->button(QDialogButtonBox::Cancel)
        ->setText("Decide later");
    connect(dialog.addSideButton("discard", "Discard them"), &QPushButton::clicked, &dialog,
            [&] { dialog.done(discarded); });
    auto* list = new ChangeList;
    list->showChanges(project.with(missing), missing);
    dialog.body()->addWidget(paragraph(qt("Playbench ended before these edits to " +
                                          countOf(missing.size(), "record") + " were saved.")));
    dialog.body()->addWidget(list);
    if (const int answer = dialog.exec(); answer != QDialog::Accepted) {
        return answer == discarded;
    }
    const auto merged = mergeAsking(
        window_, project,
        [&](const Chooser& choose) { return restoreEdits(project, edits, choose); }, "Recovered");
    return merged && document_.apply(ChangeSet{"restore unsaved edits", *merged});
}

} // namespace playbench::editor::ui
