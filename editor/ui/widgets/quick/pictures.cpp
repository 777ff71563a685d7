#include "editor/ui/widgets/quick/pictures.h"

#include "editor/ui/base/look/icons.h"

#include <QQmlEngine>
#include <QQuickImageProvider>

namespace playbench::editor::ui {

namespace {

QHash<QString, QImage>& published() {
    static QHash<QString, QImage> pictures;
    return pictures;
}

class Provider final : public QQuickImageProvider {
public:
    using Make = QImage (*)(const QString& first, const QString& second, int side);

    explicit Provider(Make make) : QQuickImageProvider(Image), make_(make) {}

    QImage requestImage(const QString& id, QSize* size, const QSize& requested) override {
        const QImage image = make_(id.section('/', 0, 0), id.section('/', 1), requested.width());
        *size = image.size();
        return image;
    }

private:
    Make make_;
};

} // namespace

void addImageProviders(QQmlEngine& engine) {
    engine.addImageProvider("icon",
                            new Provider([](const QString& name, const QString& color, int side) {
                                return iconImage(name, QColor("#" + color), std::max(side, 1));
                            }));
    engine.addImageProvider("picture",
                            new Provider([](const QString& name, const QString& /*version*/,
                                            int /*side*/) { return published().value(name); }));
}

QUrl publishPicture(const QString& name, const QImage& picture) {
    QImage& kept = published()[name];
    if (kept != picture) {
        kept = picture;
    }
    return {"image://picture/" + name + "/" + QString::number(kept.cacheKey())};
}

} // namespace playbench::editor::ui
