#pragma once

#include "editor/ui/features/editors/roster/roster_model.h"
#include "runtime/player/scene/preview.h"
#include "runtime/player/sdl/picture.h"

#include <QQuickPaintedItem>

namespace playbench::editor::ui {

/// An enemy in motion, played and drawn by the runtime itself.
class EnemyPreview : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(playbench::editor::ui::RosterModel* roster MEMBER roster_ NOTIFY subjectChanged)
    Q_PROPERTY(QString enemy MEMBER enemy_ NOTIFY subjectChanged)

public:
    explicit EnemyPreview(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

Q_SIGNALS:
    void subjectChanged();

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    RosterModel* roster_ = nullptr;
    QString enemy_;
    /// What the preview was made from: content, wave and enemy.
    std::tuple<content::ContentPtr, int, QString> source_;
    std::optional<player::Preview> preview_;
    std::unique_ptr<player::Picture> picture_;
};

} // namespace playbench::editor::ui
