#pragma once

#include "editor/ui/features/editors/levels/level_model.h"
#include "editor/ui/features/editors/levels/level_view.h"

#include <QQuickPaintedItem>

namespace playbench::editor::ui {

/// Takes the mouse and the keyboard to the level's tools and its view.
class LevelCanvas : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(playbench::editor::ui::LevelModel* editor READ editor WRITE setEditor NOTIFY changed)
    Q_PROPERTY(bool showsGrid MEMBER showsGrid_ NOTIFY changed)
    Q_PROPERTY(bool showsRanges MEMBER showsRanges_ NOTIFY changed)
    /// While it is set, the next click starts a playtest there.
    Q_PROPERTY(bool picksStart MEMBER picksStart_ NOTIFY changed)
    /// Whether the keys moved the pointer last, and not the mouse.
    Q_PROPERTY(bool pointsByKeys MEMBER pointsByKeys_ NOTIFY moved)
    /// The cell under the pointer, and the zoom.
    Q_PROPERTY(QString position READ position NOTIFY moved)

public:
    explicit LevelCanvas(QQuickItem* parent = nullptr);

    LevelModel* editor() const { return editor_; }
    void setEditor(LevelModel* editor);
    QString position() const;

    Q_INVOKABLE void fit();
    Q_INVOKABLE void zoom(int steps);
    /// Where a spot of the level is on the canvas.
    QPointF pointAt(Vec2 spot) const;

    void paint(QPainter* painter) override;

Q_SIGNALS:
    void changed();
    void moved();

protected:
    bool event(QEvent* event) override;
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseUngrabEvent() override;
    void hoverEnterEvent(QHoverEvent* event) override;
    void hoverMoveEvent(QHoverEvent* event) override;
    void hoverLeaveEvent(QHoverEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Tool, Pan, Minimap };

    LevelSession& session() const { return editor_->session(); }
    void track(const QSinglePointEvent& event);
    void track(QPointF point, bool isShift);
    void pressTool();
    void dragTool();
    void releaseTool();
    void pointByKeys(Cell step);
    void viewMoved();
    void takeIdleKeyboard();
    void selectEntityUnderPointer();
    bool pressCommandKey(int key);
    bool pressPlainKey(int key);

    LevelModel* editor_ = nullptr;
    std::optional<LevelView> view_;
    bool showsGrid_ = true;
    bool showsRanges_ = true;
    bool picksStart_ = false;
    /// Until the view is moved, it follows the canvas's size.
    bool isFitted_ = true;
    bool holdsSpace_ = false;
    bool pointsByKeys_ = false;
    Drag drag_ = Drag::None;
    Qt::MouseButton button_ = Qt::NoButton;
    QPointF point_;
    QPointF mousePoint_;
    std::optional<Pointer> pointer_;
    int wheelRest_ = 0;
};

} // namespace playbench::editor::ui
