#pragma once

#include "editor/ui/features/editors/levels/palette_model.h"
#include "editor/ui/features/editors/levels/world_model.h"
#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// The level editor's tool bar and list of layers. The canvas and the palette share its session.
class LevelModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes each editor's model.")
    Q_PROPERTY(playbench::editor::ui::RowModel* tools MEMBER tools_ CONSTANT)
    /// The uppermost first.
    Q_PROPERTY(playbench::editor::ui::RowModel* layers MEMBER layers_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::PaletteModel* inks MEMBER palette_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::WorldModel* world MEMBER world_ CONSTANT)
    Q_PROPERTY(bool showsWorld READ showsWorld WRITE setShowsWorld NOTIFY choicesChanged)
    Q_PROPERTY(bool snaps READ snaps WRITE setSnaps NOTIFY choicesChanged)
    /// The chosen layer's position, from the bottom; -1 if there is none.
    Q_PROPERTY(int layer READ layer NOTIFY choicesChanged)
    Q_PROPERTY(int layerCount READ layerCount NOTIFY choicesChanged)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY choicesChanged)
    /// How the chosen tool is used.
    Q_PROPERTY(QString hint MEMBER hint_ NOTIFY choicesChanged)

public:
    explicit LevelModel(Document& document);

    LevelSession& session() { return session_; }
    bool showsWorld() const { return showsWorld_; }
    void setShowsWorld(bool shows);
    bool snaps() { return session_.bench().snaps; }
    void setSnaps(bool snaps);
    int layer() { return session_.bench().layer; }
    int layerCount() const { return static_cast<int>(session_.level().layers.size()); }

    /// Returns whether the key names a tool or a turn.
    bool pressKey(int key);

    Q_INVOKABLE void chooseTool(int tool);
    /// In the order of Turn.
    Q_INVOKABLE void turn(int how);
    Q_INVOKABLE void inspectLevel();
    Q_INVOKABLE void resize();

    Q_INVOKABLE void chooseLayer(int layer);
    Q_INVOKABLE void setLayerFlag(int layer, const QString& flag, bool value);
    /// Opens a menu of the kinds.
    Q_INVOKABLE void offerLayers();
    Q_INVOKABLE void moveLayer(int steps);
    Q_INVOKABLE void removeLayer();

Q_SIGNALS:
    void choicesChanged();

protected:
    QString refresh(const content::ContentPtr& all) override;
    Location placeToPlay() const override { return {session_.level().key}; }
    bool needsContent() const override { return false; }

private:
    void showChoices();

    LevelSession session_;
    RowModel* tools_;
    RowModel* layers_;
    PaletteModel* palette_;
    WorldModel* world_;
    bool showsWorld_ = false;
    QString title_;
    QString hint_;
};

} // namespace playbench::editor::ui
