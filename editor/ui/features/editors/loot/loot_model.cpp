#include "editor/ui/features/editors/loot/loot_model.h"

#include "editor/project/starting_value.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/base/wording.h"
#include "runtime/forecast/kill_estimator.h"

namespace playbench::editor::ui {

namespace {

/// More would take too long to draw.
constexpr std::size_t mostLootRows = 200;

QString exact(double value) {
    return std::fabs(value) < 1000 ? QString::number(value, 'g', 4)
                                   : QString::number(value, 'f', 0);
}

} // namespace

void LootModel::setDropPercent(double percent) {
    set({key(), "/drop_chance"}, numberJson(percent / 100));
}

void LootModel::chooseTable(const QString& id) {
    document().select({{"loot_tables", id.toStdString()}});
}

void LootModel::showEntry(int row) {
    const bool isNoItem = row == entries_->rowCount() - 1;
    document().reveal(
        {key(), isNoItem ? "/drop_chance" : childPointer("/entries", row) + "/weight"});
}

void LootModel::showKill(int row) {
    document().reveal({users_.at(row), row == 0 ? "/gold_min" : "/loot"});
}

void LootModel::addEntry() {
    const Json entry =
        startingValue(document().project(), *document().nodeAt({key(), "/entries"})->items);
    if (apply(insertEntry(document().project(), key(), "/entries", SIZE_MAX, entry))) {
        document().reveal({key(), childPointer("/entries", entryCount_) + "/item"});
    }
}

QString LootModel::refresh(const content::ContentPtr& all) {
    const auto chosen = subjectIn<content::LootTableDef>(*all, "loot_tables", id_);
    if (!chosen) {
        return "There is no loot table yet. Press Ctrl+N to make one.";
    }
    RowModel::Rows tables;
    for (const auto table : neighboursOf(chosen, all->all<content::LootTableDef>())) {
        tables.push_back({qt(all->idOf(table)), qt((*all)[table].name), QColor(Qt::transparent),
                          table == chosen, ""});
    }
    tables_->set(tables);
    const content::LootTableDef& table = (*all)[chosen];
    const sim::LootOdds odds = sim::lootOddsOf(*all, table);
    const auto oneIn = [](double chance) {
        return chance > 0 ? "1 in " + exact(std::round(10 / chance) / 10) : QString("never");
    };
    const std::size_t listed = std::min(odds.entries.size(), mostLootRows);
    RowModel::Rows entries;
    for (const auto& [chance, copies, value] : std::span(odds.entries).first(listed)) {
        const content::EntryDef& entry = table.entries[entries.size()];
        const content::ItemDef& item = (*all)[entry.item];
        const QString count =
            QString::number(entry.minCount) +
            (entry.maxCount > entry.minCount ? "–" + QString::number(entry.maxCount) : "");
        entries.push_back(
            {qt(item.name) + (count == "1" ? "" : " ×" + count),
             item.tier ? colorOf((*all)[*item.tier].color) : theme().muted, chance,
             QStringList{exact(entry.weight), exact(chance * 100) + "%", oneIn(chance),
                         exact(copies), exact(value)},
             "The drop chance times this entry's share of the weights. It sells for " +
                 QString::number(item.sellPrice) + " gold."});
    }
    if (listed < odds.entries.size()) {
        sim::LootOdds::Entry rest;
        for (const auto& [chance, copies, value] : std::span(odds.entries).subspan(listed)) {
            rest = {rest.chance + chance, rest.copies + copies, rest.value + value};
        }
        entries.push_back({qt(countOf(odds.entries.size() - listed, "more entry", "more entries")),
                           theme().muted, rest.chance,
                           QStringList{"", exact(rest.chance * 100) + "%", oneIn(rest.chance),
                                       exact(rest.copies), exact(rest.value)},
                           "The inspector lists them all."});
    }
    entries.push_back({"No item", theme().border, odds.chanceOfNothing,
                       QStringList{"", exact(odds.chanceOfNothing * 100) + "%",
                                   oneIn(odds.chanceOfNothing), "", ""},
                       "Gold and XP come all the same."});
    entries_->set(entries);
    entryCount_ = static_cast<int>(table.entries.size());
    dropPercent_ = table.dropChance * 100;
    showKills(all, chosen, odds);
    return {};
}

void LootModel::showKills(const content::ContentPtr& all, content::Ref<content::LootTableDef> table,
                          const sim::LootOdds& odds) {
    RowModel::Rows kills;
    users_.clear();
    const auto add = [&](const RecordKey& user, const QString& label, const QColor& tint,
                         const sim::KillTotals& worth, const QString& tip) {
        QStringList cells;
        for (const double value :
             {worth.xp, worth.gold, worth.itemValue, worth.gold + worth.itemValue}) {
            cells += exact(value) + (worth.isOpenEnded ? "+" : "");
        }
        users_.push_back(user);
        kills.push_back({label, tint, 0.0, cells, tip});
    };
    add(key(), "One roll", theme().accent,
        {.xp = (*all)[table].xp, .gold = odds.gold, .itemValue = odds.itemValue},
        "The table alone, as a chest rolls it.");
    auto sandbox = sandboxFor(all, key());
    for (const auto enemy : all->all<content::EnemyDef>()) {
        if (const content::EnemyDef& def = (*all)[enemy];
            def.loot == table && sandbox && users_.size() <= mostLootRows) {
            const sim::KillTotals worth =
                forecast::KillEstimator(*sandbox, 1, users_.size()).ofEnemy(enemy);
            add({"enemies", all->idOf(enemy)}, "Killing " + qt(def.name), colorOf(def.look.color),
                worth,
                QString(
                    "One roll, and what the enemy, its scripts and its minions give at wave 1.") +
                    (worth.isOpenEnded ? " More minions come as a fight goes on." : ""));
        }
    }
    kills_->set(kills);
}

extern void addLootEditor(FeatureHost& host) {
    host.addEditor({.title = "Odds",
                    .types = {"loot_tables"},
                    .qmlFile = "features/editors/loot/LootEditor.qml",
                    .makeModel = newModel<LootModel>});
}

} // namespace playbench::editor::ui
