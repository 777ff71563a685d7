#include "editor/ui/features/editors/elites/elites_model.h"

#include "editor/project/editing/number_edits.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/base/wording.h"
#include "runtime/forecast/enemies.h"
#include "runtime/forecast/waves.h"
#include "runtime/sim/api/wave_table.h"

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
    auto sandbox = sandboxFor(all, {});
    if (!sandbox) {
        return qt(sandbox.error().message);
    }
    showWaves(sim::waveCount(sim::tableOf(*all, sandbox->rules())), wave());
    const auto enemy = enemyIn(*all, enemy_);
    if (!enemy || all->all<content::EliteDef>().empty()) {
        return enemy ? "There is no elite yet. Press Ctrl+N to add one."
                     : "There is no enemy to try elites on.";
    }
    RowModel::Rows enemies;
    for (const auto one : neighboursOf(enemy, all->all<content::EnemyDef>())) {
        enemies.push_back({qt(all->idOf(one)), qt((*all)[one].name),
                           colorOf((*all)[one].look.color), one == enemy, ""});
    }
    enemies_->set(enemies);
    showStats(*sandbox, enemy);
    showCounts(*sandbox);
    return {};
}

void ElitesModel::showStats(sim::Sandbox& sandbox, content::Ref<content::EnemyDef> enemy) {
    const content::Content& all = sandbox.content();
    weights_.clear();
    double total = 0;
    for (const Elite elite : all.poolOf(sandbox.rules().waves.elites)) {
        total +=
            weights_.emplace(all.idOf(elite), all[elite].weight).second ? all[elite].weight : 0;
    }
    const auto shares = forecast::eliteShares(all, sandbox.rules());
    const auto& every = all.all<content::EliteDef>();
    const RecordKey& selected = document().selection().key;
    const Elite chosen = all.find<content::EliteDef>(selected.id);
    std::vector<Elite> rows =
        neighboursOf(selected.type == "elites" && chosen ? chosen : every.front(), every);
    rows.insert(rows.begin(), Elite());
    RowModel::Rows elites = {{"", "Plain " + qt(all[enemy].name), colorOf(all[enemy].look.color),
                              0.0, "", "", false, false}};
    RowModel::Rows stats;
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (const Elite elite = rows[row]) {
            const std::string& id = all.idOf(elite);
            const auto rolled =
                std::ranges::find(shares, elite, &content::NumberById<content::EliteDef>::record);
            const double share = rolled != shares.end() ? rolled->number : 0;
            const bool isRolled = weights_.contains(id);
            elites.push_back({qt(id), qt(all[elite].name), chartColorOf(all[elite]), share,
                              isRolled ? qt(percent(share)) : "Not in the mode",
                              qt("Weight " + brief(all[elite].weight) + " / " + brief(total) +
                                 " in all = " + percent(share) + "\nDrag to change the weight."),
                              isRolled, document().selection().key == RecordKey{"elites", id}});
        }
        for (int column = 0; column < std::ssize(shownStats); ++column) {
            const forecast::Derived stat =
                forecast::enemyStat(sandbox, {enemy, wave(), rows[row]}, shownStats.at(column));
            const double plain = sandbox.measureStat({enemy, wave()}, shownStats.at(column));
            stats.push_back(
                {column, row, qt(brief(stat.value)),
                 stat.value != plain && plain != 0 ? "×" + qt(brief(stat.value / plain)) : "",
                 qt(stat.working)});
        }
    }
    elites_->set(elites);
    stats_->set(stats);
}

void ElitesModel::showCounts(sim::Sandbox& sandbox) {
    const content::Content& all = sandbox.content();
    std::vector<forecast::Derived> chances;
    std::vector<forecast::Derived> counts;
    for (int number = firstWave(); number < firstWave() + columns(); ++number) {
        const content::WaveDef shown = sim::waveAt(sim::tableOf(all, sandbox.rules()), number);
        chances.push_back({shown.eliteChance, "The elite chance of wave " + std::to_string(number) +
                                                  " in the wave table."});
        counts.push_back(forecast::elitesIn(all, sandbox.rules(), shown));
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
                            qt(name + ": " + brief(count) + " elites × " + percent(share) + " = " +
                               brief(count * share))});
        }
        below += share;
    };
    constexpr std::size_t mostStacked = 40;
    const auto shares = forecast::eliteShares(all, sandbox.rules());
    for (const auto& [elite, share] :
         std::span(shares).first(std::min(shares.size(), mostStacked))) {
        stack(all.idOf(elite), all[elite].name, chartColorOf(all[elite]), share);
    }
    if (shares.size() > mostStacked) {
        stack("", "All others", theme().muted, 1 - below);
    }
    RowModel::Rows cells;
    addCellRow(cells, 0, chances, [](double chance) { return qt(percent(chance)); });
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
