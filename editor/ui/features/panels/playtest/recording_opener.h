#pragma once

#include "runtime/base/result.h"

#include <QObject>

class QLabel;

namespace playbench::editor::ui {

class FeatureHost;
class Playtest;

/// Opens a recording's file in the playtest, and adds the File menu's action for that.
class RecordingOpener : public QObject {
    Q_OBJECT

public:
    /// It becomes a child of the playtest.
    RecordingOpener(FeatureHost& host, Playtest& playtest);

    /// With no project open, it first opens a copy of the recording's content as the project.
    Status open(const QString& path);

private:
    void chooseAndOpen();

    FeatureHost& host_;
    Playtest& playtest_;
    QLabel* copyWarning_;
};

} // namespace playbench::editor::ui
