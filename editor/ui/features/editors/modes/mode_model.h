#pragma once

#include "editor/ui/features/editors/modes/mode_systems.h"
#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// A mode as systems to switch on, with what clashes, and the director's curve.
class ModeModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* modes MEMBER modes_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* systems MEMBER systems_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* curves MEMBER curves_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* legend MEMBER legend_ CONSTANT)
    /// The ends of the curve's axes. Without a director they are 0.
    Q_PROPERTY(double seconds MEMBER seconds_ NOTIFY refreshed)
    Q_PROPERTY(double highestRate MEMBER highestRate_ NOTIFY refreshed)

public:
    explicit ModeModel(Document& document) : EditorModel(document) {}

    Q_INVOKABLE void chooseMode(const QString& id);
    /// Systems go by their rows. One that needs a record takes the first, or makes one.
    Q_INVOKABLE void toggle(int system);
    /// Shows its settings in the inspector.
    Q_INVOKABLE void setUp(int system);

private:
    QString refresh(const content::ContentPtr& all) override;
    bool needsContent() const override { return false; }
    Location placeToPlay() const override;
    bool isOn(const ModeSystem& system) const;
    void switchOn(const ModeSystem& system);
    void switchOff(const ModeSystem& system);
    void showDirector();

    RecordKey mode_;
    double seconds_ = 0;
    double highestRate_ = 0;
    RowModel* modes_ = new RowModel(this, roles::choices);
    RowModel* systems_ = new RowModel(this, "column row name help isOn problem problemTint");
    RowModel* curves_ = new RowModel(this, roles::lines);
    RowModel* legend_ = new RowModel(this, roles::choices);
};

} // namespace playbench::editor::ui
