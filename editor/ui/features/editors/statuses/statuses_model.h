#pragma once

#include "editor/ui/widgets/quick/editor_model.h"
#include "runtime/forecast/status.h"

namespace playbench::editor::ui {

/// What each number of a status effect's stacks does to an enemy over time.
class StatusesModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* statuses MEMBER statuses_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* enemies MEMBER enemies_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* stacks MEMBER stacks_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* curves MEMBER curves_ CONSTANT)
    /// The ends of the chart's axes.
    Q_PROPERTY(double seconds MEMBER seconds_ NOTIFY refreshed)
    Q_PROPERTY(double mostDamage MEMBER mostDamage_ NOTIFY refreshed)
    Q_PROPERTY(bool dealsDamage MEMBER dealsDamage_ NOTIFY refreshed)

public:
    using EditorModel::EditorModel;

    Q_INVOKABLE void chooseStatus(const QString& id);
    Q_INVOKABLE void chooseEnemy(const QString& id);
    /// Draws that row's curve boldly.
    Q_INVOKABLE void chooseStacks(int row);

private:
    QString refresh(const content::ContentPtr& all) override;
    void showTimelines(const std::map<int, sim::StatusTimeline>& timelines,
                       const content::StatusEffectDef& status);

    std::string id_;
    std::string enemy_;
    int boldRow_ = -1;
    double seconds_ = 1;
    double mostDamage_ = 1;
    bool dealsDamage_ = false;
    RowModel* statuses_ = new RowModel(this, roles::choices);
    RowModel* enemies_ = new RowModel(this, roles::choices);
    RowModel* stacks_ = new RowModel(this, roles::figures);
    RowModel* curves_ = new RowModel(this, roles::lines);
};

} // namespace playbench::editor::ui
