#include "editor/ui/panels/roster/roster_model.h"

#include "editor/project/number_edits.h"
#include "editor/ui/inspector/value_text.h"
#include "editor/ui/look/text.h"
#include "runtime/sim/waves/waves.h"

#include <QPointF>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

struct Measure {
    const char* title;
    /// The field that dragging changes, if there is one.
    const char* field;
    forecast::Derived (*take)(forecast::Probe&, const forecast::Specimen&);
};

constexpr std::array<Measure, 3> measures = {{
    {"Health", "/max_health",
     [](forecast::Probe& probe, const forecast::Specimen& one) {
         return probe.explain(one, content::EngineStat::MaxHealth);
     }},
    {"Speed (px/s)", "/move_speed",
     [](forecast::Probe& probe, const forecast::Specimen& one) {
         return probe.explain(one, content::EngineStat::MoveSpeed);
     }},
    {"Time to kill (s)", nullptr,
     [](forecast::Probe& probe, const forecast::Specimen& one) { return probe.timeToKill(one); }},
}};

double finiteOrZero(double value) {
    return std::isfinite(value) ? value : 0;
}

} // namespace

RosterModel::RosterModel(Document& document) : EditorModel(document) {}

void RosterModel::select(const QString& enemy) {
    document().select({{"enemies", enemy.toStdString()}});
}

void RosterModel::toggleCharted(const QString& enemy) {
    for (int row = 0; row < cards_->rowCount(); ++row) {
        if (cards_->value(row, "key") == enemy) {
            chartedByChoice_[enemy.toStdString()] = !cards_->value(row, "isCharted").toBool();
        }
    }
    refreshSoon();
}

void RosterModel::chooseCharacter(const QString& character) {
    setup_.characters = {character.toStdString()};
    refreshSoon();
}

void RosterModel::dragPoint(int chart, double height) {
    if (const char* pointer = measures.at(chart).field) {
        const Location field = {{"enemies", enemy_}, pointer};
        const double wanted = std::max(1.0, height * tops_.at(chart));
        set(field,
            shifted(valueBeforeDrag(field), std::ceil(wanted - valuesBeforeDrag_.at(chart))));
    }
}

QString RosterModel::refresh(const content::ContentPtr& all) {
    const Enemy selected = enemyIn(*all, enemy_);
    auto probe = probeFor(all, {}, setup_.characters.at(0));
    if (!selected || !probe) {
        return probe ? "There is no enemy yet. Press Ctrl+N to add one."
                     : qt(probe.error().message);
    }
    const sim::World& world = probe->world();
    showWaves(sim::waveCount(world), wave());
    content_ = all;
    setup_ = {.mode = all->idOf(world.mode),
              .characters = {all->idOf(world.players[0].character)},
              .firstWave = wave()};
    RowModel::Rows characters;
    for (const auto one : all->poolOf(world.rules().characters)) {
        characters.push_back({qt(all->idOf(one)), qt(world[one].name),
                              colorOf(world[one].look.color), one == world.players[0].character,
                              "Time to kill is for this character's starting weapons."});
    }
    characters_->set(characters);

    const std::vector<Enemy> enemies = neighboursOf(selected, all->all<content::EnemyDef>());
    const std::vector<Enemy> charted = chartedAmong(enemies, selected);
    RowModel::Rows cards;
    selectedCard_ = -1;
    for (const Enemy enemy : enemies) {
        selectedCard_ = all->idOf(enemy) == document().selection().key.id
                            ? static_cast<int>(cards.size())
                            : selectedCard_;
        QVariantList card = {qt(all->idOf(enemy)), qt(world[enemy].name),
                             colorOf(world[enemy].look.color),
                             std::ranges::count(charted, enemy) != 0};
        for (const Measure& measure : measures) {
            const forecast::Derived result = measure.take(*probe, {enemy, wave()});
            const Json* formula =
                measure.field != nullptr
                    ? document().resolved({{"enemies", all->idOf(enemy)}, measure.field})
                    : nullptr;
            const std::string source = formula != nullptr && formula->is_string()
                                           ? formula->get<std::string>() + " gives "
                                           : "";
            card << compact(result.value) << qt(source + result.working);
        }
        cards.push_back(
            card << problemsAt(document(), {{"enemies", all->idOf(enemy)}}, true).messages);
    }
    cards_->set(cards);
    showCharts(*probe, charted, selected);
    return {};
}

std::vector<RosterModel::Enemy> RosterModel::chartedAmong(const std::vector<Enemy>& enemies,
                                                          Enemy selected) const {
    // Unless asked for, a boss stays off the charts, where it would flatten all the others.
    constexpr std::size_t mostByDefault = 8;
    std::vector<Enemy> charted;
    for (const Enemy enemy : enemies) {
        const auto choice = chartedByChoice_.find(content_->idOf(enemy));
        const bool byDefault = !(*content_)[enemy].bossBar && charted.size() < mostByDefault;
        if (enemy == selected || (choice != chartedByChoice_.end() ? choice->second : byDefault)) {
            charted.push_back(enemy);
        }
    }
    return charted;
}

void RosterModel::showCharts(forecast::Probe& probe, const std::vector<Enemy>& charted,
                             Enemy selected) {
    RowModel::Rows charts;
    RowModel::Rows lines;
    for (int chart = 0; chart < std::ssize(measures); ++chart) {
        const Measure& measure = measures.at(chart);
        std::vector<QList<QPointF>> series;
        double highest = 0;
        for (const Enemy enemy : charted) {
            QList<QPointF>& values = series.emplace_back();
            for (int column = 0; column < columns(); ++column) {
                values += {(column + 0.5) / columns(),
                           finiteOrZero(measure.take(probe, {enemy, firstWave() + column}).value)};
                highest = std::max(highest, values.back().y());
            }
        }
        const forecast::Derived present = measure.take(probe, {selected, wave()});
        if (!isDragging()) {
            tops_.at(chart) = axisTopFor(highest);
            valuesBeforeDrag_.at(chart) = present.value;
        }
        const double top = tops_.at(chart);
        for (std::size_t index = 0; index < charted.size(); ++index) {
            for (QPointF& point : series[index]) {
                point.setY(1 - std::min(1.0, point.y() / top));
            }
            lines.push_back({chart, QVariant::fromValue(series[index]),
                             colorOf((*content_)[charted[index]].look.color),
                             charted[index] == selected});
        }
        charts.push_back({measure.title, compact(top), compact(top / 2),
                          std::min(1.0, finiteOrZero(present.value) / top), compact(present.value),
                          colorOf((*content_)[selected].look.color),
                          qt(present.working) +
                              (measure.field != nullptr ? "\nDrag to move the whole line." : "")});
    }
    charts_->set(charts);
    lines_->set(lines);
}

} // namespace playbench::editor::ui
