#pragma once

#include "editor/checks/modes/tag_supply.h"
#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// Tag against tag, with the synergies that need both, and whether a player can complete them.
class SynergiesModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* tags MEMBER tags_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* pairs MEMBER pairs_ CONSTANT)
    Q_PROPERTY(int tagCount MEMBER tagCount_ NOTIFY refreshed)
    /// "5 of 6 synergies can be completed."
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY refreshed)

public:
    using EditorModel::EditorModel;

    /// Selects the next of the pair's synergies or, if it has none, makes one.
    Q_INVOKABLE void choose(int column, int row);

private:
    QString refresh(const content::ContentPtr& all) override;
    bool needsContent() const override { return false; }
    QVariantList describePair(int column, int row);

    std::vector<std::string> order_;
    std::map<std::string, TagSupply> supplies_;
    /// By two tags, in the order of their names. A synergy of one tag has it twice.
    std::map<std::pair<std::string, std::string>, std::vector<RecordKey>> synergies_;
    std::set<RecordKey> unreachable_;
    int tagCount_ = 0;
    QString summary_;
    RowModel* tags_ = new RowModel(this, "label most tip");
    RowModel* pairs_ = new RowModel(this, "column row label tip tint isSelected");
};

} // namespace playbench::editor::ui
