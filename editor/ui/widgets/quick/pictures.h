#pragma once

#include <QImage>
#include <QUrl>

class QQmlEngine;

namespace playbench::editor::ui {

/// Gives QML `image://icon/NAME/RRGGBB`, and the pictures that models publish.
void addImageProviders(QQmlEngine& engine);

/// An address for an Image. It replaces the picture that had this name.
QUrl publishPicture(const QString& name, const QImage& picture);

} // namespace playbench::editor::ui
