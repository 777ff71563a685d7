#include "editor/ui/features/editors/statuses/statuses_model.h"

#include "editor/balance/starting_point.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

void StatusesModel::chooseStatus(const QString& id) {
    document().select({{"status_effects", id.toStdString()}});
}

void StatusesModel::chooseEnemy(const QString& id) {
    enemy_ = id.toStdString();
    refreshSoon();
}

void StatusesModel::chooseStacks(int row) {
    boldRow_ = row;
    refreshSoon();
}

QString StatusesModel::refresh(const content::ContentPtr& all) {
    const auto status = subjectIn<content::StatusEffectDef>(*all, "status_effects", id_);
    const auto enemy = enemyIn(*all, enemy_);
    if (!status || !enemy) {
        return !status ? "There is no status effect yet. Press Ctrl+N to make one."
                       : "This view needs an enemy to try the effect on.";
    }
    RowModel::Rows statuses;
    for (const auto one : neighboursOf(status, all->all<content::StatusEffectDef>())) {
        statuses.push_back({qt(all->idOf(one)), qt((*all)[one].name), colorOf((*all)[one].color),
                            one == status, qt((*all)[one].description)});
    }
    statuses_->set(statuses);
    RowModel::Rows enemies;
    for (const auto one : neighboursOf(enemy, all->all<content::EnemyDef>())) {
        enemies.push_back({qt(all->idOf(one)), qt((*all)[one].name),
                           colorOf((*all)[one].look.color), one == enemy, ""});
    }
    enemies_->set(enemies);

    constexpr int mostRows = 8;
    const int cap = (*all)[status].maxStacks;
    const auto setup = setupAt(*all, {}, "", {});
    std::map<int, sim::StatusTimeline> timelines;
    for (int row = 0; row < std::min(cap, mostRows); ++row) {
        const int stacks = cap <= mostRows ? row + 1 : 1 + (cap - 1) * row / (mostRows - 1);
        auto timeline =
            setup ? forecast::statusTimeline(all, *setup, status, stacks, enemy) : setup.error();
        if (!timeline) {
            return qt(timeline.error().message);
        }
        timelines[stacks] = std::move(*timeline);
    }
    showTimelines(timelines, (*all)[status]);
    return {};
}

void StatusesModel::showTimelines(const std::map<int, sim::StatusTimeline>& timelines,
                                  const content::StatusEffectDef& status) {
    const auto secondsOf = [](const sim::StatusTimeline& timeline) {
        return secondsFor(static_cast<int>(timeline.damage.size()) - 1);
    };
    double most = 0;
    double longest = 1;
    for (const auto& [stacks, timeline] : timelines) {
        most = std::max(most, timeline.damage.back());
        longest = std::max(longest, secondsOf(timeline));
    }
    dealsDamage_ = most > 0;
    mostDamage_ = axisTopFor(most);
    seconds_ = axisTopFor(longest);
    RowModel::Rows rows;
    RowModel::Rows curves;
    for (const auto& [stacks, timeline] : timelines) {
        const QColor tint = QColor::fromHsl((210 + 42 * static_cast<int>(rows.size())) % 360, 190,
                                            theme().isDark ? 165 : 100);
        QList<QPointF> points = {{0, 1}};
        for (int tick = 0; tick < std::ssize(timeline.damage); ++tick) {
            if (const QPointF point(secondsFor(tick) / seconds_,
                                    1 - timeline.damage[tick] / mostDamage_);
                point.y() != points.back().y()) {
                points += {{point.x(), points.back().y()}, point};
            }
        }
        const double seconds = secondsOf(timeline);
        points += QPointF(seconds > 0 ? seconds / seconds_ : 0.02, points.back().y());
        curves.push_back({0, QVariant::fromValue(points), tint, rows.size() == boldRow_});
        const bool bursts = stacks == status.maxStacks && !status.atCap.empty();
        rows.push_back(
            {qt(countOf(stacks, "stack")) + (bursts ? ", the cap" : ""), tint,
             most > 0 ? timeline.damage.back() / most : 0,
             QStringList{seconds > 0 ? qt(brief(seconds)) + (timeline.isCutShort ? " s +" : " s")
                                     : "at once",
                         qt(brief(timeline.damage.back()) + (timeline.isCutShort ? "+" : "")),
                         seconds > 0 ? qt(brief(timeline.damage.back() / seconds)) : "–",
                         qt(percent(timeline.speedShare)),
                         timeline.stunSeconds > 0 ? qt(brief(timeline.stunSeconds)) + " s" : "–"},
             qt(std::string(bursts
                                ? "The last stack runs the action at the cap, and clears them all."
                                : "All applied at once by the player, and not renewed.") +
                (timeline.deathSecond ? " At wave 1 this enemy dies of it after " +
                                            brief(*timeline.deathSecond) + " s."
                                      : ""))});
    }
    stacks_->set(rows);
    curves_->set(curves);
}

extern void addStatusesEditor(FeatureHost& host) {
    host.addEditor({.title = "Stacks",
                    .types = {"status_effects"},
                    .qmlFile = "features/editors/statuses/StatusesEditor.qml",
                    .makeModel = newModel<StatusesModel>});
}

} // namespace playbench::editor::ui
