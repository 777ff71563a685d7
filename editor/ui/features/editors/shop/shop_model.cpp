#include "editor/ui/features/editors/shop/shop_model.h"

#include "editor/project/number_edits.h"
#include "runtime/base/wording.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/forecast/shop.h"
#include "runtime/forecast/waves.h"
#include "runtime/sim/api/questions.h"
#include "runtime/sim/api/wave_table.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace playbench::editor::ui {
namespace {

using forecast::Derived;
using Item = content::Ref<content::ItemDef>;

double sumOfFirst(std::span<const double> values, std::size_t count) {
    return std::accumulate(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(count),
                           0.0);
}

/// What to find the shop's mode by. A mode that has it on a floor is named itself.
RecordKey userOf(const content::Content& all, content::Ref<content::ShopDef> shop) {
    RecordKey user = {"shops", shop ? all.idOf(shop) : ""};
    for (const auto mode : all.all<content::ModeDef>()) {
        if (all[mode].shop == shop) {
            return {"shops", all.idOf(shop)};
        }
        if (std::ranges::any_of(all[mode].floors,
                                [&](const auto& floor) { return floor.shop == shop; }) &&
            (user.type == "shops" || mode == all.project().defaultMode)) {
            user = {"modes", all.idOf(mode)};
        }
    }
    return user;
}

} // namespace

ShopModel::ShopModel(Document& document) : EditorModel(document) {}

void ShopModel::pick(int wave) {
    setWave(wave);
    document().select(bracketAt(wave));
}

void ShopModel::selectItem(const QString& item) {
    document().select({{"items", item.toStdString()}});
}

void ShopModel::setStat(const QString& stat, double value) {
    chosenStats_[stat.toStdString()] = value;
    refreshSoon();
}

void ShopModel::rollAgain() {
    ++sampleSeed_;
    refreshSoon();
}

void ShopModel::dragEdge(int wave, int tier, double height) {
    const content::ShopDef& shop =
        (*contentBeforeDrag_)[contentBeforeDrag_->find<content::ShopDef>(shopId_)];
    const auto shares = sim::tierShares(shop, wave, playerAt(wave));
    const auto odds = sim::oddsAt(shop, wave, playerAt(wave));
    const double edge = sumOfFirst(shares, tier + 1);
    // What one band gains, the one above it loses, so the total cannot change.
    const double moved =
        std::clamp(std::round(height * 100) / 100 - edge, -shares[tier], shares[tier + 1]);
    const auto shift = [&](int which, double delta) {
        Location field = bracketAt(wave);
        field.pointer = childPointer(field.pointer + "/odds", content_->idOf(shop.tiers[which]));
        const Json value = shifted(valueBeforeDrag(field), delta);
        set(field, value.is_number() && value < 0 ? Json(0) : value);
    };
    const double total = sumOfFirst(odds, odds.size());
    if (shop.roll == content::Roll::Thresholds) {
        shift(tier + 1, 1 - (edge + moved) - odds[tier + 1]);
    } else {
        shift(tier, total > 0 ? moved * total : 100 * (shares[tier] + moved));
        shift(tier + 1, -moved * (total > 0 ? total : 100));
    }
}

void ShopModel::splitBracket() {
    const Location bracket = bracketAt(wave());
    if (const Json* original = document().shown(bracket);
        original != nullptr && original->is_object()) {
        Json copy = *original;
        copy["from_wave"] = wave();
        apply(insertEntry(document().project(), bracket.key, "/brackets",
                          sim::bracketAt(*shop_, wave()) + 1, copy));
    }
}

void ShopModel::removeBracket() {
    const Location bracket = bracketAt(wave());
    apply(removeField(document().project(), bracket.key, bracket.pointer));
}

QString ShopModel::refresh(const content::ContentPtr& all) {
    const auto subject = subjectIn<content::ShopDef>(*all, "shops", shopId_);
    auto sandbox = sandboxFor(all, userOf(*all, subject));
    if (!subject || !sandbox) {
        return sandbox ? "There is no shop yet. Select Shops and press Ctrl+N to add one."
                       : qt(sandbox.error().message);
    }
    content_ = all;
    contentBeforeDrag_ = isDragging() ? contentBeforeDrag_ : all;
    shop_ = &(*all)[subject];
    // No shop follows the wave that ends the run.
    showWaves(sim::waveCount(sim::tableOf(*all, sandbox->rules())) -
                  (sim::isEndless(sandbox->rules()) ? 0 : 1),
              wave());
    canSplit_ = shop_->brackets[sim::bracketAt(*shop_, wave())].fromWave < wave();
    canMerge_ = shop_->brackets.size() > 1;
    if (const auto best = sim::shelvesOf(*all, *shop_).back(); itemId_.empty() && !best.empty()) {
        itemId_ = all->idOf(best.front());
    }
    const Item item = subjectIn<content::ItemDef>(*all, "items", itemId_);
    itemName_ = item ? qt((*all)[item].name) : "No item";
    showSliders(sandbox->runAtWave(1));
    showBands();
    showStock(item);
    showCells(*sandbox, item);
    return {};
}

void ShopModel::showSliders(const sim::Simulation& run) {
    const sim::Row body = run.frame().players.front().body;
    const sim::RunContext context(run, {.self = body});
    for (int index = 0; index < std::ssize(script::variables()); ++index) {
        const auto variable = static_cast<script::Variable>(index);
        newcomer_.set(variable, context.variable(variable, script::Subject::Self));
    }
    std::vector<const content::Formula*> formulas = {&shop_->price, &shop_->rerollCost};
    for (const content::BracketDef& bracket : shop_->brackets) {
        for (const auto& entry : bracket.odds) {
            formulas.push_back(&entry.number);
        }
    }
    stats_.clear();
    RowModel::Rows sliders;
    for (const content::Formula* formula : formulas) {
        for (const script::Mention& mention : formula->expression.mentions) {
            if (mention.type != "stats" || stats_.contains(mention.id)) {
                continue;
            }
            const content::Ref<content::StatDef> record{mention.slot};
            const content::StatDef& stat = (*content_)[record];
            const double start = sim::statOf(run, body, record);
            const double lowest = stat.min.value_or(std::min(0.0, start));
            const double usual = stat.display == content::Display::Percent ? 2 : 100;
            const double highest = stat.max.value_or(std::max(usual, 2 * start));
            const double value = stats_[mention.id] =
                chosenStats_.contains(mention.id) ? chosenStats_[mention.id] : start;
            sliders.push_back({qt(mention.id), qt(stat.name), lowest, highest, value,
                               highest - lowest > 10 ? 1 : 0.01});
        }
    }
    sliders_->set(sliders);
}

void ShopModel::showBands() {
    const int tiers = static_cast<int>(shop_->tiers.size());
    RowModel::Rows bands;
    RowModel::Rows edges;
    for (int column = 0, start = 0; column < columns(); ++column) {
        const int number = firstWave() + column;
        const auto shares = sim::tierShares(*shop_, number, playerAt(number));
        const auto odds = sim::oddsAt(*shop_, number, playerAt(number));
        for (int tier = 0; tier < tiers; ++tier) {
            const content::TierDef& def = (*content_)[shop_->tiers[tier]];
            const std::string source = sourceOf(childPointer(bracketAt(number).pointer + "/odds",
                                                             content_->idOf(shop_->tiers[tier])));
            const std::string working =
                shop_->roll == content::Roll::Weights
                    ? "Weight " + source + brief(odds[tier]) + ", of " +
                          brief(sumOfFirst(odds, tiers)) + " in all"
                    : "This or better: " + (tier == 0 ? "always" : source + brief(odds[tier])) +
                          ", less " + percent(1 - sumOfFirst(shares, tier + 1)) +
                          " for better ones";
            bands.push_back({column, sumOfFirst(shares, tier), sumOfFirst(shares, tier + 1),
                             colorOf(def.color),
                             QString::number(std::round(shares[tier] * 100)) + "%",
                             qt(def.name + " after wave " + std::to_string(number) + ": " +
                                percent(shares[tier]) + "\n" + working)});
        }
        if (column + 1 < columns() &&
            sim::bracketAt(*shop_, number + 1) == sim::bracketAt(*shop_, number)) {
            continue;
        }
        const auto first =
            sim::tierShares(*shop_, firstWave() + start, playerAt(firstWave() + start));
        for (int tier = 0; tier + 1 < tiers; ++tier) {
            edges.push_back(
                {start, column - start + 1, tier, sumOfFirst(first, tier + 1),
                 qt("Drag to trade " + (*content_)[shop_->tiers[tier]].name + " against " +
                    (*content_)[shop_->tiers[tier + 1]].name + " in this bracket")});
        }
        start = column + 1;
    }
    RowModel::Rows legend;
    for (const auto tier : shop_->tiers) {
        legend.prepend({qt(content_->idOf(tier)), qt((*content_)[tier].name),
                        colorOf((*content_)[tier].color), false, ""});
    }
    legend_->set(legend);
    bands_->set(bands);
    edges_->set(edges);
}

void ShopModel::showStock(Item chosen) {
    const auto rowOf = [&](Item item) -> QVariantList {
        const content::ItemDef& def = (*content_)[item];
        const content::TierDef& tier = (*content_)[def.tier.value_or(shop_->tiers.front())];
        const Derived price = priceAt(wave(), item);
        return {qt(content_->idOf(item)),
                qt(def.name),
                colorOf(tier.color),
                compact(price.value),
                qt(tier.name + "\n" + price.working),
                item == chosen};
    };
    const sim::Shelves shelves = sim::shelvesOf(*content_, *shop_);
    RowModel::Rows items;
    for (const auto& shelf : shelves) {
        std::ranges::transform(shelf, std::back_inserter(items), rowOf);
    }
    RandomStream random = RandomStream::derive(sampleSeed_, "sample");
    RowModel::Rows sample;
    std::ranges::transform(sim::rollStock(forecast::shelvesAt(*content_, *shop_, wave()),
                                          sim::tierShares(*shop_, wave(), playerAt(wave())),
                                          shop_->offers, random),
                           std::back_inserter(sample), rowOf);
    items_->set(items);
    sample_->set(sample);
}

void ShopModel::showCells(sim::Sandbox& sandbox, Item chosen) {
    const int lastWave = firstWave() + columns() - 1;
    const auto player = [this](int wave) { return playerAt(wave); };
    const std::vector<int> visits =
        forecast::visitsTo(sandbox.rules(), content_->find<content::ShopDef>(shopId_), lastWave);
    std::array<std::vector<Derived>, 5> rows;
    rows[1] = forecast::averagePrices(*content_, *shop_, firstWave(), lastWave, player);
    rows[4] = forecast::chancesOfHavingSeen(*content_, *shop_, chosen, visits, firstWave(),
                                            lastWave, player);
    for (int number = firstWave(); number <= lastWave; ++number) {
        rows[0].push_back(
            forecast::forecastWave(
                sandbox, sim::waveAt(sim::tableOf(*content_, sandbox.rules()), number), number)
                .gold);
        Derived& reroll = rows[2].emplace_back(Derived{
            1.0 * sim::priceOf(shop_->rerollCost, playerAt(number)), sourceOf("/reroll_cost")});
        for (const int earlier : {0, 1, 2}) {
            reroll.working +=
                std::to_string(sim::priceOf(
                    shop_->rerollCost, playerAt(number).set(script::Variable::Rerolls, earlier))) +
                (earlier < 2 ? ", then " : "");
        }
        rows[3].push_back(chosen ? priceAt(number, chosen) : Derived());
    }
    RowModel::Rows cells;
    for (int row = 0; row < 4; ++row) {
        addCellRow(cells, row, rows.at(row));
    }
    addCellRow(cells, 4, rows[4],
               [](double share) { return QString::number(std::round(share * 100)) + "%"; });
    cells_->set(cells);
}

script::Bindings ShopModel::playerAt(int wave) const {
    script::Bindings player = newcomer_;
    player.set(script::Variable::Wave, wave);
    for (const auto& [stat, value] : stats_) {
        player.setStat(stat, value);
    }
    return player;
}

Derived ShopModel::priceAt(int wave, Item item) const {
    const double base = (*content_)[item].price;
    const int price = sim::priceOf(shop_->price, playerAt(wave).set(script::Variable::Base, base));
    return {1.0 * price, "With base " + brief(base) + " at wave " + std::to_string(wave) + ", " +
                             sourceOf("/price") + std::to_string(price)};
}

std::string ShopModel::sourceOf(const std::string& pointer) const {
    const Json* value = document().resolved({{"shops", shopId_}, pointer});
    return value != nullptr && value->is_string() ? value->get<std::string>() + " gives " : "";
}

Location ShopModel::bracketAt(int wave) const {
    return {{"shops", shopId_}, childPointer("/brackets", sim::bracketAt(*shop_, wave))};
}

extern void addShopEditor(FeatureHost& host) {
    host.addEditor({.title = "Shop",
                    .types = {"shops", "items", "tiers"},
                    .qmlFile = "features/editors/shop/ShopEditor.qml",
                    .makeModel = newModel<ShopModel>});
}

} // namespace playbench::editor::ui
