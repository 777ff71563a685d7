#pragma once

#include "editor/project/store/recovery.h"
#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/notice.h"

#include <QThreadPool>
#include <QTimer>

namespace playbench::editor::ui {

/// Keeps a copy of the unsaved edits that is at most a second old, and offers those of an editor
/// that crashed.
class CrashRecovery : public QObject {
    Q_OBJECT

public:
    CrashRecovery(Document& document, QWidget* window);

    /// Deletes the copy, when the user has chosen to discard the edits.
    void discard();

private:
    /// Writes what `edited` has that `saved` lacks.
    void keep(const Project& saved, const Project& edited);
    void findAbandoned();
    void offerAbandoned();
    /// What restoring the edits would change, with their value in each conflict.
    std::vector<Patch> missingOf(const std::vector<Patch>& edits) const;
    /// Whether the file has been dealt with, one way or the other.
    bool offer(const std::vector<Patch>& edits);

    Document& document_;
    QWidget* window_;
    Notice* notice_;
    std::shared_ptr<const RecoveryFile> file_;
    std::vector<std::unique_ptr<RecoveryFile>> abandoned_;
    QTimer timer_;
    /// One thread, so that writes keep their order.
    QThreadPool writer_;
};

} // namespace playbench::editor::ui
