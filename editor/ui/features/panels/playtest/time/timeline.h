#pragma once

#include "editor/ui/features/panels/playtest/session/playtest.h"

#include <QWidget>

namespace playbench::editor::ui {

/// The run from its start to its end, with what happened marked on it. Dragging goes to that
/// moment.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Playtest& playtest);

    QSize sizeHint() const override { return {200, 26}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    double placeOf(int tick) const;
    int tickAt(double x) const;
    QString marksNear(double x) const;

    Playtest& playtest_;
};

/// "1:05.3"
QString momentText(int tick);

} // namespace playbench::editor::ui
