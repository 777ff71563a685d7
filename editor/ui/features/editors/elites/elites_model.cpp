#include "editor/ui/features/editors/elites/elites_model.h"

#include "editor/project/number_edits.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/forecast/waves.h"
#include "runtime/sim/waves/waves.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

using content::EngineStat;
using Elite = content::Ref<content::EliteDef>;

constexpr std::array shownStats = {EngineStat::MaxHealth, EngineStat::MoveSpeed, EngineStat::Scale,
                                   EngineStat::ContactDamage, EngineStat::XpValue};

/// The elite's tint, but neither so dark nor so light that either theme would swallow it.
QColor chartColorOf(const content::EliteDef& elite) {
    const QColor tint = colorOf(elite.tint);
    return QColor::fromHslF(tint.hslHueF(), tint.hslSaturationF() * 0.85F,
                            std::clamp(tint.lightnessF(), 0.42F, 0.76F));
}

} // namespace

ElitesModel::ElitesModel(Document& document) : EditorModel(document) {}

void ElitesModel::select(const QString& elite) {
    document().select({{"elites", elite.toStdString()}});
}

void ElitesModel::chooseEnemy(const QString& enemy) {
    enemy_ = enemy.toStdString();
    refreshSoon();
}

void ElitesModel::dragShare(const QString& elite, double share) {
    double others = 0;
    for (const auto& [id, weight] : weights_) {
        others += id == elite.toStdString() ? 0 : weight;
    }
    share = std::clamp(std::round(share * 100), 0.0, 99.0) / 100;
    const double weight = others > 0 ? others * share / (1 - share) : std::round(share);
    set({{"elites", elite.toStdString()}, "/weight"},
        shifted(0, std::min(1e6, std::round(weight * 100) / 100)));
}

QString ElitesModel::refresh(const content::ContentPtr& all) {
    auto probe = probeFor(all, {});
    if (!probe) {
        return qt(probe.error().message);
    }
    const sim::World& world = probe->world();
    showWaves(sim::waveCount(world), wave());
    const auto enemy = enemyIn(*all, enemy_);
    if (!enemy || all->all<content::EliteDef>().empty()) {
        return enemy ? "There is no elite yet. Press Ctrl+N to add one."
                     : "There is no enemy to try elites on.";
    }
    RowModel::Rows enemies;
    for (const auto one : neighboursOf(enemy, all->all<content::EnemyDef>())) {
        enemies.push_back({qt(all->idOf(one)), qt(world[one].name), colorOf(world[one].look.color),
                           one == enemy, ""});
    }
    enemies_->set(enemies);
    showStats(*probe, enemy);
    showCounts(*probe);
    return {};
}

void ElitesModel::showStats(forecast::Probe& probe, content::Ref<content::EnemyDef> enemy) {
    const sim::World& world = probe.world();
    weights_.clear();
    double total = 0;
    for (const Elite elite : world.content->poolOf(world.rules().waves.elites)) {
        total += weights_.emplace(world.content->idOf(elite), world[elite].weight).second
                     ? world[elite].weight
                     : 0;
    }
    const auto shares = forecast::eliteShares(world);
    const auto& every = world.content->all<content::EliteDef>();
    const RecordKey& selected = document().selection().key;
    const Elite chosen = world.content->find<content::EliteDef>(selected.id);
    std::vector<Elite> rows =
        neighboursOf(selected.type == "elites" && chosen ? chosen : every.front(), every);
    rows.insert(rows.begin(), Elite());
    RowModel::Rows elites = {{"", "Plain " + qt(world[enemy].name),
                              colorOf(world[enemy].look.color), 0.0, "", "", false, false}};
    RowModel::Rows stats;
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (const Elite elite = rows[row]) {
            const std::string& id = world.content->idOf(elite);
            const auto rolled =
                std::ranges::find(shares, elite, &content::NumberById<content::EliteDef>::record);
            const double share = rolled != shares.end() ? rolled->number : 0;
            const bool isRolled = weights_.contains(id);
            elites.push_back({qt(id), qt(world[elite].name), chartColorOf(world[elite]), share,
                              isRolled ? qt(forecast::percent(share)) : "Not in the mode",
                              qt("Weight " + forecast::brief(world[elite].weight) + " / " +
                                 forecast::brief(total) + " in all = " + forecast::percent(share) +
                                 "\nDrag to change the weight."),
                              isRolled, document().selection().key == RecordKey{"elites", id}});
        }
        for (int column = 0; column < std::ssize(shownStats); ++column) {
            const forecast::Derived stat =
                probe.explain({enemy, wave(), rows[row]}, shownStats.at(column));
            const double plain = probe.measure({enemy, wave()}, shownStats.at(column));
            stats.push_back({column, row, qt(forecast::brief(stat.value)),
                             stat.value != plain && plain != 0
                                 ? "×" + qt(forecast::brief(stat.value / plain))
                                 : "",
                             qt(stat.working)});
        }
    }
    elites_->set(elites);
    stats_->set(stats);
}

void ElitesModel::showCounts(forecast::Probe& probe) {
    const sim::World& world = probe.world();
    std::vector<forecast::Derived> chances;
    std::vector<forecast::Derived> counts;
    for (int number = firstWave(); number < firstWave() + columns(); ++number) {
        const content::WaveDef shown =
            sim::waveAt(sim::tableOf(*world.content, world.rules()), number);
        chances.push_back({shown.eliteChance, "The elite chance of wave " + std::to_string(number) +
                                                  " in the wave table."});
        counts.push_back(forecast::elitesIn(world, shown));
    }
    const double top =
        std::max(1.0, std::ranges::max_element(counts, {}, &forecast::Derived::value)->value);
    RowModel::Rows legend;
    RowModel::Rows bars;
    double below = 0;
    const auto stack = [&](const std::string& id, const std::string& name, const QColor& tint,
                           double share) {
        legend.prepend({qt(id), qt(name), tint, false, ""});
        for (int column = 0; column < columns(); ++column) {
            const double count = counts[column].value;
            bars.push_back({column, below * count / top, (below + share) * count / top, tint,
                            compact(std::round(count * share)),
                            qt(name + ": " + forecast::brief(count) + " elites × " +
                               forecast::percent(share) + " = " + forecast::brief(count * share))});
        }
        below += share;
    };
    constexpr std::size_t mostStacked = 40;
    const auto shares = forecast::eliteShares(world);
    for (const auto& [elite, share] :
         std::span(shares).first(std::min(shares.size(), mostStacked))) {
        stack(world.content->idOf(elite), world[elite].name, chartColorOf(world[elite]), share);
    }
    if (shares.size() > mostStacked) {
        stack("", "All others", theme().muted, 1 - below);
    }
    RowModel::Rows cells;
    addCellRow(cells, 0, chances, [](double chance) { return qt(forecast::percent(chance)); });
    addCellRow(cells, 1, counts);
    legend_->set(legend);
    counts_->set(bars);
    cells_->set(cells);
}

extern void addElitesEditor(FeatureHost& host) {
    host.addEditor({.title = "Shares",
                    .types = {"elites"},
                    .qmlFile = "features/editors/elites/ElitesEditor.qml",
                    .makeModel = newModel<ElitesModel>});
}

} // namespace playbench::editor::ui
