#include "editor/ui/features/editors/evolutions/evolutions_model.h"

#include "editor/checks/design/recipe_parts.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/value_text.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

// RecipeCard.qml draws by the same measures: a title and three rows, then a gap.
constexpr double rowPitch = 22;
constexpr double recipePitch = 4 * rowPitch + 14;
constexpr double nodePitch = rowPitch;

double portY(std::size_t recipe, int port) {
    return static_cast<double>(recipe) * recipePitch + (port + 1.5) * rowPitch;
}

} // namespace

EvolutionsModel::EvolutionsModel(Document& document) : EditorModel(document) {}

void EvolutionsModel::setShowsItems(bool shown) {
    showsItems_ = shown;
    refreshSoon();
}

void EvolutionsModel::select(const QString& record) {
    document().select({RecordKey::parse(record.toStdString())});
}

void EvolutionsModel::dropOnRecipes(const QString& record, bool isResult, double y) {
    const RecordKey key = RecordKey::parse(record.toStdString());
    const auto index = static_cast<std::size_t>(std::max(0.0, y) / recipePitch);
    if (index >= order_.size()) {
        startRecipe(key);
    } else if (isResult) {
        wire(order_[index], Product, key);
    } else {
        const bool isOnWeaponRow = y < portY(index, Weapon) + rowPitch / 2;
        wire(order_[index], isOnWeaponRow && key.type == "weapons" ? Weapon : Catalyst, key);
    }
}

void EvolutionsModel::dropOnNodes(const QString& recipe, int port, bool isSpare, double y) {
    for (const auto& [key, middle] : (isSpare ? spares_ : middles_).at(port == Product ? 1 : 0)) {
        if (std::fabs(middle - y) < nodePitch / 2) {
            wire(RecordKey::parse(recipe.toStdString()), port, key);
            return;
        }
    }
}

void EvolutionsModel::changeLevel(const QString& recipe, int port, int change) {
    const RecordKey key = RecordKey::parse(recipe.toStdString());
    const RecipePart part = partsOf(document().resolved({key})).at(port);
    set({key, part.levelPointer}, numberJson(std::max(1.0, part.level + change)));
    document().select({key});
}

QString EvolutionsModel::refresh(const content::ContentPtr& /*all*/) {
    order_.clear();
    for (const RecordPtr& record : document().project().records("evolutions")) {
        order_.push_back(record->key);
    }
    newRecipeY_ = static_cast<double>(order_.size()) * recipePitch;
    height_ = newRecipeY_ + 2 * rowPitch;
    placeNodes();
    RowModel::Rows recipes;
    RowModel::Rows wires;
    for (std::size_t index = 0; index < order_.size(); ++index) {
        recipes.push_back(describeRecipe(order_[index], static_cast<double>(index) * recipePitch));
        for (const int port : {Weapon, Catalyst, Product}) {
            const RecordKey end = endOf(order_[index], port);
            if (const auto& column = middles_.at(port == Product ? 1 : 0); column.contains(end)) {
                wires.push_back({port == Product, column.at(end), portY(index, port), colorFor(end),
                                 document().selection().key == order_[index]});
            }
        }
    }
    recipes_->set(recipes);
    wires_->set(wires);
    return {};
}

Location EvolutionsModel::placeToPlay() const {
    const Location& selection = document().selection();
    return selection.key.id.empty() && !order_.empty() ? Location{order_.front()} : selection;
}

void EvolutionsModel::placeNodes() {
    const Project& project = document().project();
    RowModel::Rows nodes;
    for (const bool isResult : {false, true}) {
        std::map<RecordKey, double>& middles = middles_.at(isResult ? 1 : 0);
        middles.clear();
        // A node in use stands level with its first port, so that most wires are straight.

        for (std::size_t index = 0; index < order_.size(); ++index) {
            for (const int port :
                 isResult ? std::vector<int>{Product} : std::vector<int>{Weapon, Catalyst}) {
                if (const RecordKey end = endOf(order_[index], port); project.find(end)) {
                    middles.emplace(end, portY(index, port));
                }
            }
        }
        // The others wait in a list further out.
        std::map<RecordKey, double>& spares = spares_.at(isResult ? 1 : 0);
        spares.clear();
        double next = nodePitch / 2;
        for (const std::string type : {"weapons", "upgrades", "items"}) {
            for (const RecordPtr& record : project.records(type)) {
                const bool isUsed = middles.contains(record->key);
                if (!isUsed && type != "weapons" &&
                    (isResult || (type == "items" && !showsItems_))) {
                    continue;
                }
                const double middle = isUsed ? middles.at(record->key) : spares[record->key] = next;
                next += isUsed ? 0 : nodePitch;
                const std::string name = document().nameOf(record->key);
                nodes.push_back({qt(record->key.name()), qt(name.empty() ? record->key.id : name),
                                 qt(project.catalog().singular(type)), colorFor(record->key),
                                 middle, isResult, isUsed});
            }
        }
        height_ = std::max(height_, next);
    }
    nodes_->set(nodes);
}

QVariantList EvolutionsModel::describeRecipe(const RecordKey& recipe, double y) const {
    const auto nameAt = [&](int port) {
        const RecordKey end = endOf(recipe, port);
        return qt(document().nameOf(end).empty() ? end.id : document().nameOf(end));
    };
    const auto parts = partsOf(document().resolved({recipe}));
    const FieldProblems problems = problemsAt(document(), {recipe}, true);
    return {qt(recipe.name()),
            qt(recipe.id),
            y,
            document().selection().key == recipe,
            problems.messages,
            theme().colorOf(problems.worst.value_or(Severity::Advice)),
            nameAt(Weapon),
            parts[0].level,
            nameAt(Catalyst),
            parts[1].level,
            nameAt(Product)};
}

RecordKey EvolutionsModel::endOf(const RecordKey& recipe, int port) const {
    const Json* value = document().resolved({recipe});
    return port == Product ? resultOf(value) : partsOf(value).at(port).key;
}

QColor EvolutionsModel::colorFor(const RecordKey& key) const {
    const QColor own(qt(textAt(document().resolved({key}), "/look/color")));
    if (!own.isValid()) {
        return theme().muted;
    }
    return theme().isDark ? own : own.darker(135);
}

void EvolutionsModel::wire(const RecordKey& recipe, int port, const RecordKey& target) {
    if (port == Catalyst) {
        const std::string kind = document().project().catalog().singular(target.type);
        const double most =
            target.type == "items" ? 1 : numberAt(document().resolved({target}), "/max_level", 1);
        const double level = std::min(most, partsOf(document().resolved({recipe}))[Catalyst].level);
        set({recipe, "/catalyst"},
            {{"kind", kind}, {kind, target.id}, {"level", numberJson(level)}});
    } else if (target.type == "weapons") {
        set({recipe, port == Weapon ? "/weapon" : "/result"}, target.id);
    } else {
        Q_EMIT document().notified("Only a weapon can go there.");
    }
    document().select({recipe});
}

void EvolutionsModel::startRecipe(const RecordKey& weapon) {
    if (weapon.type != "weapons") {
        Q_EMIT document().notified("A new recipe starts from a weapon.");
        return;
    }
    const RecordKey recipe = {"evolutions",
                              freeId(document().project(), {"evolutions", weapon.id + "_evolved"})};
    beginDrag();
    if (apply(createRecord(document().project(), recipe))) {
        // Any other weapon will do as the result until the real one is wired.
        const Project project = document().project();
        for (const RecordPtr& other : project.records("weapons")) {
            if (endOf(recipe, Product) == weapon) {
                set({recipe, "/result"}, other->key.id);
            }
        }
        wire(recipe, Weapon, weapon);
    }
    endDrag();
}

extern void addEvolutionsEditor(FeatureHost& host) {
    host.addEditor({.title = "Graph",
                    .types = {"evolutions"},
                    .qmlFile = "features/editors/evolutions/EvolutionsEditor.qml",
                    .makeModel = newModel<EvolutionsModel>});
}

} // namespace playbench::editor::ui
