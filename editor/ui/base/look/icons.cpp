#include "editor/ui/base/look/icons.h"

#include "editor/ui/base/look/text.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <QToolButton>

namespace playbench::editor::ui {
namespace {

QImage rendered(const QString& file, const QColor& color, const QSize& size) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    QPainter painter(&image);
    QSvgRenderer(file).render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(image.rect(), color);
    painter.end();
    return image;
}

class ThemedIcon final : public QIconEngine {
public:
    ThemedIcon(QString file, QColor Theme::* color) : file_(std::move(file)), color_(color) {}

    QIconEngine* clone() const override { return new ThemedIcon(file_, color_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
               QIcon::State state) override {
        const int side = std::min(area.width(), area.height());
        QRect square(0, 0, side, side);
        square.moveCenter(area.center());
        painter->drawPixmap(
            square, pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& room, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QSize size = room.boundedTo(room.transposed());
        QColor color = theme().*color_;
        color.setAlphaF(mode == QIcon::Disabled ? 0.3F : 1);
        const QString key = file_ + color.name(QColor::HexArgb) + QString::number(size.width());
        QPixmap picture;
        if (!QPixmapCache::find(key, &picture) && !size.isEmpty()) {
            picture = QPixmap::fromImage(rendered(file_, color, size));
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QString file_;
    QColor Theme::* color_;
};

} // namespace

QIcon icon(const QString& name, QColor Theme::* color) {
    const QString file = ":/icons/" + name + ".svg";
    Q_ASSERT_X(QFile::exists(file), "icon", qPrintable(name));
    return QIcon(new ThemedIcon(file, color));
}

QIcon iconOf(Severity severity) {
    if (severity == Severity::Advice) {
        return icon("lightbulb", &Theme::accent);
    }
    return severity == Severity::Error ? icon("x-circle-fill", &Theme::error)
                                       : icon("exclamation-triangle-fill", &Theme::warning);
}

QIcon iconOfType(const schema::Node& type) {
    const QString name = QString::fromStdString(type.icon);
    return icon(QFile::exists(":/icons/" + name + ".svg") ? name : "table", &Theme::accent);
}

QIcon swatch(const QColor& color) {
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().muted, 1.5));
    painter.setBrush(color.isValid() ? QBrush(color) : QBrush());
    painter.drawRoundedRect(QRectF(3, 3, 26, 26), 6, 6);
    painter.end();
    return {picture};
}

QToolButton* iconButton(const QString& name, const QString& purpose) {
    auto* button = new QToolButton;
    button->setIcon(icon(name, &Theme::muted));
    button->setIconSize({14, 14});
    button->setToolTip(plainToolTip(purpose));
    button->setAccessibleName(purpose);
    button->setProperty("role", "small");
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QImage iconImage(const QString& name, const QColor& color, int side) {
    static QHash<QString, QImage> made;
    QImage& image = made[name + color.name() + QString::number(side)];
    if (image.isNull()) {
        image = rendered(":/icons/" + name + ".svg", color, {side, side});
    }
    return image;
}

} // namespace playbench::editor::ui
