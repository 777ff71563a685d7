#include "editor/ui/shell/crash_recovery.h"

#include "editor/ui/dialogs/change_list.h"
#include "editor/ui/dialogs/conflict_dialog.h"
#include "editor/ui/dialogs/dialog.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace playbench::editor::ui {

CrashRecovery::CrashRecovery(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window) {
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setInterval(700);
    const auto keepEdits = [this] {
        keep(patchesBetween(document_.snapshot().project, document_.project()));
    };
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
        QTimer::singleShot(0, this, &CrashRecovery::offerAbandoned);
    });
}

void CrashRecovery::discard() {
    keep({});
    writer_.waitForDone();
}

void CrashRecovery::keep(std::vector<Patch> patches) {
    timer_.stop();
    if (!file_) {
        return;
    }
    writer_.start([this, file = file_, patches = std::move(patches)] {
        if (const Status written = file->write(patches); !written) {
            QMetaObject::invokeMethod(this, [this, written] {
                Q_EMIT document_.notified("Unsaved edits would not survive a crash. " +
                                          qt(written.error().message));
            });
        }
    });
}

void CrashRecovery::offerAbandoned() {
    if (!document_.isOpen()) {
        return;
    }
    for (const auto& abandoned : RecoveryFile::findAbandoned(document_.folder())) {
        const auto edits = abandoned->read();
        if (!edits) {
            Q_EMIT document_.notified("Unsaved edits cannot be restored. " +
                                      qt(edits.error().message));
        } else if (offer(*edits) && file_->write(patchesBetween(document_.snapshot().project,
                                                                document_.project()))) {
            std::ignore = abandoned->write({});
        }
    }
}

bool CrashRecovery::offer(const std::vector<Patch>& edits) {
    const Project project = document_.project();
    const std::vector<Patch> missing =
        mergeChanges(project, edits, [](const Conflict& /*conflict*/) { return Side::Theirs; });
    if (missing.empty()) {
        return true;
    }
    constexpr int discarded = QDialog::Accepted + 1;
    Dialog dialog(window_, "Unsaved edits", "Restore");
    dialog.setObjectName("recovery");
    dialog.resize(600, 400);
    dialog.findChild<QDialogButtonBox*>()
        ->button(QDialogButtonBox::Cancel)
        ->setText("Ask next time");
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
    const auto merged = mergeAsking(window_, project, edits, "Recovered");
    return merged && document_.apply(ChangeSet{"restore unsaved edits", *merged});
}

} // namespace playbench::editor::ui
