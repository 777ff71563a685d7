#pragma once

#include "editor/ui/widgets/level_drawing/tile_images.h"

#include <QObject>
#include <QQmlEngine>
#include <QRect>
#include <QUrl>

class QPainter;

namespace playbench::editor::ui {

/// All tiles of a tileset in one picture, of which a block can be marked. TileSheet.qml shows it.
class SheetModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Editors make their own sheets.")
    Q_PROPERTY(QUrl picture MEMBER picture_ NOTIFY changed)
    Q_PROPERTY(int columns MEMBER columns_ NOTIFY changed)
    Q_PROPERTY(int rows MEMBER rows_ NOTIFY changed)
    /// In tiles.
    Q_PROPERTY(QRect marked READ marked NOTIFY changed)

public:
    /// Draws on top of a tile.
    using Overlay = std::function<void(QPainter&, const QRect& box, const content::TileDef&)>;

    SheetModel(QObject* parent, QString name) : QObject(parent), name_(std::move(name)) {}

    /// Null shows nothing. Tiles that are not cut from one image stand in `columns`.
    void show(TileImages& images, const std::shared_ptr<const content::TilesetDef>& tileset,
              int columns, const Overlay& overlay = {});

    int count() const { return count_; }
    /// -1 if there is no tile.
    int indexAt(QPoint place) const;
    QPoint placeOf(int index) const { return {index % columns_, index / columns_}; }
    QRect marked() const { return marked_; }
    /// Cut to the sheet.
    void mark(const QRect& block);

    /// Its number, name and what it is.
    Q_INVOKABLE QString describe(int column, int row) const;

Q_SIGNALS:
    void changed();

private:
    QString name_;
    std::shared_ptr<const content::TilesetDef> tileset_;
    QUrl picture_;
    int count_ = 0;
    int columns_ = 1;
    int rows_ = 0;
    QRect marked_;
};

} // namespace playbench::editor::ui
