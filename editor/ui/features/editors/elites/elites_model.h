#pragma once

#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// Each elite's share, what it makes of an enemy, and how many come in each wave.
class ElitesModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* enemies MEMBER enemies_ CONSTANT)
    /// The first row is the plain enemy.
    Q_PROPERTY(playbench::editor::ui::RowModel* elites MEMBER elites_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* stats MEMBER stats_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* legend MEMBER legend_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* counts MEMBER counts_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* cells MEMBER cells_ CONSTANT)

public:
    explicit ElitesModel(Document& document);

    Q_INVOKABLE void select(const QString& elite);
    Q_INVOKABLE void chooseEnemy(const QString& enemy);
    /// Sets the weight that gives the elite this share, while the others keep theirs.
    Q_INVOKABLE void dragShare(const QString& elite, double share);

private:
    QString refresh(const content::ContentPtr& all) override;
    void showStats(sim::Sandbox& sandbox, content::Ref<content::EnemyDef> enemy);
    void showCounts(sim::Sandbox& sandbox);

    std::string enemy_;
    /// Of the elites that the mode rolls.
    std::map<std::string, double> weights_;
    RowModel* enemies_ = new RowModel(this, roles::choices);
    RowModel* elites_ =
        new RowModel(this, "key name tint share shareLabel tip isRolled isSelected");
    RowModel* stats_ = new RowModel(this, "column row label change tip");
    RowModel* legend_ = new RowModel(this, roles::choices);
    RowModel* counts_ = new RowModel(this, roles::bars);
    RowModel* cells_ = new RowModel(this, roles::cells);
};

} // namespace playbench::editor::ui
