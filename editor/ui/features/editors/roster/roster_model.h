#pragma once

#include "editor/ui/features/editors/roster/kill_times.h"
#include "editor/ui/widgets/quick/editor_model.h"

#include <array>

namespace playbench::editor::ui {

/// The enemies as cards, and their health, speed and time to kill across the waves.
class RosterModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* cards MEMBER cards_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* characters MEMBER characters_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* charts MEMBER charts_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* lines MEMBER lines_ CONSTANT)
    Q_PROPERTY(int selectedCard MEMBER selectedCard_ NOTIFY refreshed)

public:
    explicit RosterModel(Document& document);

    Q_INVOKABLE void select(const QString& enemy);
    Q_INVOKABLE void toggleCharted(const QString& enemy);
    Q_INVOKABLE void chooseCharacter(const QString& character);
    /// Moves the selected enemy's health (chart 0) or speed (chart 1) at the present wave.
    Q_INVOKABLE void dragPoint(int chart, double height);

    /// What the previews play.
    const content::ContentPtr& content() const { return content_; }
    const sim::RunSetup& setup() const { return setup_; }
    const content::AssetReader& assets() const { return document().project().assets(); }

private:
    using Enemy = content::Ref<content::EnemyDef>;

    QString refresh(const content::ContentPtr& all) override;
    Location placeToPlay() const override { return {{"enemies", enemy_}}; }
    std::vector<Enemy> chartedAmong(const std::vector<Enemy>& enemies, Enemy selected) const;
    void askForKillTimes(const std::vector<Enemy>& enemies, const std::vector<Enemy>& charted,
                         Enemy selected);
    /// The figure of one chart. A time to kill is empty until it has been played.
    std::optional<forecast::Derived> figureOf(sim::Sandbox& sandbox, int chart,
                                              const sim::EnemyVariant& variant) const;
    QList<QPointF> lineOf(sim::Sandbox& sandbox, int chart, Enemy enemy) const;
    void showCharts(sim::Sandbox& sandbox, const std::vector<Enemy>& charted, Enemy selected);

    content::ContentPtr content_;
    sim::RunSetup setup_;
    KillTimes killTimes_;
    std::string enemy_;
    std::map<std::string, bool> chartedByChoice_;
    int selectedCard_ = -1;
    std::array<double, 3> tops_{};
    std::array<double, 3> valuesBeforeDrag_{};
    RowModel* cards_ = new RowModel(
        this, "key name tint isCharted health healthTip speed speedTip killTime killTip problem");
    RowModel* characters_ = new RowModel(this, roles::choices);
    RowModel* charts_ = new RowModel(this, "title axisTop axisMiddle level label tint tip");
    RowModel* lines_ = new RowModel(this, roles::lines);
};

} // namespace playbench::editor::ui
