#pragma once

#include "editor/ui/features/editors/levels/level_session.h"
#include "editor/ui/features/editors/levels/tile_sheet.h"
#include "editor/ui/widgets/quick/row_model.h"

namespace playbench::editor::ui {

/// What the tools can put down on the chosen layer: tiles and terrains, or kinds of entity.
class PaletteModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The level editor makes its own palette.")
    /// "tiles", "entities" or neither, and then `advice` says what to do.
    Q_PROPERTY(QString shows MEMBER shows_ NOTIFY changed)
    Q_PROPERTY(QString advice MEMBER advice_ NOTIFY changed)
    /// The name of the tileset that is showing; empty if the project has none.
    Q_PROPERTY(QString tileset MEMBER tilesetName_ NOTIFY changed)
    Q_PROPERTY(playbench::editor::ui::SheetModel* sheet MEMBER sheet_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* terrains MEMBER terrains_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* kinds MEMBER kinds_ CONSTANT)

public:
    PaletteModel(QObject* parent, LevelSession& session);

    void refresh();

    /// Opens a menu of the project's tilesets.
    Q_INVOKABLE void offerTilesets();
    Q_INVOKABLE void addColors();
    Q_INVOKABLE void pickTiles(QRect block);
    Q_INVOKABLE void pickTerrain(const QString& name);
    Q_INVOKABLE void pickKind(const QString& kind);

Q_SIGNALS:
    void changed();

private:
    void showTiles();
    void showKinds();
    void take(Ink ink);

    LevelSession& session_;
    QString shows_;
    QString advice_;
    std::string tileset_;
    QString tilesetName_;
    SheetModel* sheet_;
    RowModel* terrains_;
    RowModel* kinds_;
};

} // namespace playbench::editor::ui
