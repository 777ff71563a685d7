#pragma once

#include "editor/ui/features/panels/playtest/session/playtest.h"

#include <QWidget>

#include <deque>

namespace playbench::editor::ui {

/// Health and enemies over the whole run, and what the latest frames took.
class LiveGraphs : public QWidget {
    Q_OBJECT

public:
    explicit LiveGraphs(Playtest& playtest) : playtest_(playtest) { setMinimumHeight(180); }

    void addFrame(double milliseconds);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Playtest& playtest_;
    std::deque<double> frames_;
};

} // namespace playbench::editor::ui
