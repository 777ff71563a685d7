#pragma once

#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// Recipes as a graph from left to right: ingredients, recipes and results. It reads the records as
/// they are, so that a recipe with an error can be seen and rewired.
class EvolutionsModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* nodes MEMBER nodes_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* recipes MEMBER recipes_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* wires MEMBER wires_ CONSTANT)
    /// Lists every item among the ingredients, and not only those in use.
    Q_PROPERTY(bool showsItems READ showsItems WRITE setShowsItems NOTIFY refreshed)
    Q_PROPERTY(double graphHeight MEMBER height_ NOTIFY refreshed)
    Q_PROPERTY(double newRecipeY MEMBER newRecipeY_ NOTIFY refreshed)

public:
    /// A recipe's three ends, which are also its rows.
    enum Port : std::uint8_t { Weapon, Catalyst, Product };
    Q_ENUM(Port)

    explicit EvolutionsModel(Document& document);

    bool showsItems() const { return showsItems_; }
    void setShowsItems(bool shown);

    /// Records are named as "weapons/nova".
    Q_INVOKABLE void select(const QString& record);
    /// Ends a wire that was dragged from a node. On a recipe's row it takes that place; a weapon
    /// below the recipes starts a new one.
    Q_INVOKABLE void dropOnRecipes(const QString& record, bool isResult, double y);
    /// Ends a wire that was dragged from one of a recipe's ports to the column of nodes beside it.
    Q_INVOKABLE void dropOnNodes(const QString& recipe, int port, bool isSpare, double y);
    Q_INVOKABLE void changeLevel(const QString& recipe, int port, int change);

private:
    QString refresh(const content::ContentPtr& all) override;
    Location placeToPlay() const override;
    bool needsContent() const override { return false; }
    void placeNodes();
    QVariantList describeRecipe(const RecordKey& recipe, double y) const;
    RecordKey endOf(const RecordKey& recipe, int port) const;
    QColor colorFor(const RecordKey& key) const;
    void wire(const RecordKey& recipe, int port, const RecordKey& target);
    void startRecipe(const RecordKey& weapon);

    bool showsItems_ = false;
    double height_ = 0;
    double newRecipeY_ = 0;
    std::vector<RecordKey> order_;
    /// The middle of each node, in use or spare: the ingredients, then the results.
    std::array<std::map<RecordKey, double>, 2> middles_;
    std::array<std::map<RecordKey, double>, 2> spares_;
    RowModel* nodes_ = new RowModel(this, "key name kind tint middle isResult isUsed");
    RowModel* recipes_ = new RowModel(this, "key name offset isSelected problem problemTint weapon "
                                            "weaponLevel catalyst catalystLevel result");
    RowModel* wires_ = new RowModel(this, "isResult fromY toY tint isBold");
};

} // namespace playbench::editor::ui
