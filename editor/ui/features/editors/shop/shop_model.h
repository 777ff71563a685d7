#pragma once

#include "editor/ui/widgets/quick/editor_model.h"
#include "runtime/sim/api/shop_odds.h"

namespace playbench::editor::ui {

/// A shop's odds, prices and stock across the waves, for a player whose stats are set by sliders.
class ShopModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* sliders MEMBER sliders_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* legend MEMBER legend_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* bands MEMBER bands_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* edges MEMBER edges_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* cells MEMBER cells_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* items MEMBER items_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* sample MEMBER sample_ CONSTANT)
    Q_PROPERTY(QString itemName MEMBER itemName_ NOTIFY refreshed)
    Q_PROPERTY(bool canSplit MEMBER canSplit_ NOTIFY refreshed)
    Q_PROPERTY(bool canMerge MEMBER canMerge_ NOTIFY refreshed)

public:
    explicit ShopModel(Document& document);

    /// Also selects the bracket that holds then.
    Q_INVOKABLE void pick(int wave);
    Q_INVOKABLE void selectItem(const QString& item);
    Q_INVOKABLE void setStat(const QString& stat, double value);
    Q_INVOKABLE void rollAgain();
    /// Moves the top of the `tier`th band in the bracket that holds at `wave`.
    Q_INVOKABLE void dragEdge(int wave, int tier, double height);
    /// Starts a bracket at the present wave, as a copy of the one that holds there.
    Q_INVOKABLE void splitBracket();
    Q_INVOKABLE void removeBracket();

private:
    QString refresh(const content::ContentPtr& all) override;
    void showSliders(const sim::Simulation& run);
    void showBands();
    void showStock(content::Ref<content::ItemDef> chosen);
    void showCells(sim::Sandbox& sandbox, content::Ref<content::ItemDef> chosen);
    script::Bindings playerAt(int wave) const;
    forecast::Derived priceAt(int wave, content::Ref<content::ItemDef> item) const;
    /// The field as it is written, for a tooltip.
    std::string sourceOf(const std::string& pointer) const;
    Location bracketAt(int wave) const;

    content::ContentPtr content_;
    /// Edges are dragged from the odds that this holds.
    content::ContentPtr contentBeforeDrag_;
    const content::ShopDef* shop_ = nullptr;
    std::string shopId_;
    std::string itemId_;
    QString itemName_;
    std::map<std::string, double> chosenStats_;
    std::map<std::string, double> stats_;
    /// What formulas read of the player, as a run starts.
    script::Bindings newcomer_;
    std::uint64_t sampleSeed_ = 1;
    bool canSplit_ = false;
    bool canMerge_ = false;
    RowModel* sliders_ = new RowModel(this, "key name lowest highest amount increment");
    RowModel* legend_ = new RowModel(this, roles::choices);
    RowModel* bands_ = new RowModel(this, roles::bars);
    RowModel* edges_ = new RowModel(this, "column span tier level tip");
    RowModel* cells_ = new RowModel(this, roles::cells);
    RowModel* items_ = new RowModel(this, "key name tint price tip isChosen");
    RowModel* sample_ = new RowModel(this, "key name tint price tip isChosen");
};

} // namespace playbench::editor::ui
