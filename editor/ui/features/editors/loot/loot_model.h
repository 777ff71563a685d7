#pragma once

#include "editor/ui/widgets/quick/editor_model.h"
#include "runtime/sim/api/loot_odds.h"

namespace playbench::editor::ui {

/// A loot table's exact odds, and what a kill or a chest is worth with it.
class LootModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* tables MEMBER tables_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* entries MEMBER entries_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* kills MEMBER kills_ CONSTANT)
    Q_PROPERTY(double dropPercent READ dropPercent WRITE setDropPercent NOTIFY refreshed)

public:
    using EditorModel::EditorModel;

    double dropPercent() const { return dropPercent_; }
    void setDropPercent(double percent);

    Q_INVOKABLE void chooseTable(const QString& id);
    Q_INVOKABLE void showEntry(int row);
    Q_INVOKABLE void showKill(int row);
    Q_INVOKABLE void addEntry();

private:
    QString refresh(const content::ContentPtr& all) override;
    void showKills(const content::ContentPtr& all, content::Ref<content::LootTableDef> table,
                   const sim::LootOdds& odds);
    RecordKey key() const { return {"loot_tables", id_}; }

    std::string id_;
    double dropPercent_ = 0;
    int entryCount_ = 0;
    std::vector<RecordKey> users_;
    RowModel* tables_ = new RowModel(this, roles::choices);
    RowModel* entries_ = new RowModel(this, roles::figures);
    RowModel* kills_ = new RowModel(this, roles::figures);
};

} // namespace playbench::editor::ui
