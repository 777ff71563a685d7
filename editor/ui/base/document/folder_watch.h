#pragma once

#include "editor/ui/base/document/document.h"

#include <QElapsedTimer>
#include <QFileSystemWatcher>
#include <QFutureWatcher>
#include <QTimer>

namespace playbench::editor::ui {

/// Reads the open project's folder again in the background: when the system reports a change,
/// when the editor gets the focus, and every few seconds, because a write in place is not reported.
class FolderWatch : public QObject {
    Q_OBJECT

public:
    FolderWatch(const Document& document, QObject* parent);

Q_SIGNALS:
    /// What the folder holds, which may be what was known.
    void read(const playbench::Result<playbench::editor::Snapshot>& snapshot);

private:
    void watchFolders();
    void readSoon();
    void startReading();
    void finishReading();

    const Document& document_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
    QElapsedTimer duration_;
    QFutureWatcher<std::shared_ptr<const Result<Snapshot>>> job_;
    int savedVersion_ = 0;
    bool isWanted_ = false;
};

} // namespace playbench::editor::ui
