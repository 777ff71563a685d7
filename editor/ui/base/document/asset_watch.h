#pragma once

#include "editor/ui/base/document/document.h"

#include <QElapsedTimer>
#include <QFutureWatcher>
#include <QTimer>

namespace playbench::editor::ui {

/// Looks at the assets folder in the background, and refreshes the records whose files have come,
/// gone or been saved again.
class AssetWatch : public QObject {
public:
    AssetWatch(Document& document, QObject* parent);

private:
    /// The size and the time of each file, by its path in the project.
    using Stamps = std::map<std::string, std::pair<qint64, qint64>>;

    struct Look {
        std::filesystem::path folder;
        Stamps stamps;
        std::set<RecordKey> affected = {};
    };

    static Stamps stampsIn(const std::filesystem::path& folder);
    static Look lookAt(const std::filesystem::path& folder, const Project& project,
                       const Stamps& known);
    void startLooking();
    void finishLooking();

    Document& document_;
    QTimer timer_;
    QElapsedTimer duration_;
    QFutureWatcher<Look> job_;
    Stamps known_;
};

} // namespace playbench::editor::ui
