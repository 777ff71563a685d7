#pragma once

#include "editor/ui/features/editors/levels/tile_sheet.h"
#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// A tileset's tiles as they are cut, on which solid tiles and terrains are painted.
class TilesetModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes each editor's model.")
    Q_PROPERTY(playbench::editor::ui::SheetModel* sheet MEMBER sheet_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* terrains MEMBER terrains_ CONSTANT)
    /// "select", "solid" or "terrain".
    Q_PROPERTY(QString mode MEMBER mode_ NOTIFY refreshed)
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY refreshed)
    Q_PROPERTY(bool hasImage MEMBER hasImage_ NOTIFY refreshed)

public:
    explicit TilesetModel(Document& document);

    Q_INVOKABLE void setMode(const QString& mode);
    Q_INVOKABLE void chooseTerrain(const QString& name);
    /// From the marked block, if that is three by three.
    Q_INVOKABLE void addTerrain();
    Q_INVOKABLE void renameTerrain();
    Q_INVOKABLE void removeTerrain();
    Q_INVOKABLE void addColor();
    Q_INVOKABLE void chooseImage();
    /// Takes the inspector to a field of the tileset.
    Q_INVOKABLE void reveal(const QString& pointer);

    /// The pointer is at a spot, in tiles. The first spot of a drag decides what all get.
    Q_INVOKABLE void touch(QPointF spot, bool isFirst);
    Q_INVOKABLE void markTiles(QRect block);
    /// Gives the marked tile an entry if it has none, for the inspector to show.
    Q_INVOKABLE void inspectMarked();

protected:
    QString refresh(const content::ContentPtr& all) override;
    bool needsContent() const override { return false; }

private:
    std::shared_ptr<const content::TilesetDef> present() const;
    void selectTile(int index);
    std::optional<std::string> askForTerrain(const QString& title,
                                             const std::string& suggestion) const;
    void drawMarks(QPainter& painter, const QRect& box, const content::TileDef& tile) const;

    RecordKey key_;
    TileImages images_;
    SheetModel* sheet_;
    RowModel* terrains_;
    QString mode_ = "select";
    QString summary_;
    bool hasImage_ = false;
    std::string terrain_;
    bool paintsOn_ = true;
};

} // namespace playbench::editor::ui
