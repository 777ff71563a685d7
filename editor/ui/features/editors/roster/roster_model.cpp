#include "editor/ui/features/editors/roster/roster_model.h"

#include "editor/project/editing/number_edits.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/forecast/enemies.h"
#include "runtime/sim/api/wave_table.h"

#include <QPointF>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

struct Measure {
    const char* title;
    /// The field that dragging changes, if there is one.
    const char* field;
    /// Empty for the time to kill.
    std::optional<content::EngineStat> stat;
};

constexpr std::array<Measure, 3> measures = {{
    {"Health", "/max_health", content::EngineStat::MaxHealth},
    {"Speed (px/s)", "/move_speed", content::EngineStat::MoveSpeed},
    {"Time to kill (s)", nullptr, std::nullopt},
}};

QString labelOf(const std::optional<forecast::Derived>& figure, const std::string& unit = {}) {
    if (!figure || !std::isfinite(figure->value)) {
        return figure ? "–" : "…";
    }
    return qt(forecast::marked(compact(figure->value).toStdString(), figure->bound) + unit);
}

/// What has no end that is known lies off the top of a chart.
double heightOf(const forecast::Derived& figure) {
    return figure.bound == forecast::Bound::AtLeast ? std::numeric_limits<double>::infinity()
                                                    : figure.value;
}

constexpr auto stillPlaying = "The fight is being played.";

} // namespace

RosterModel::RosterModel(Document& document) : EditorModel(document) {
    connect(&killTimes_, &KillTimes::learned, this, &RosterModel::refreshSoon);
}

void RosterModel::select(const QString& enemy) {
    document().select({{"enemies", enemy.toStdString()}});
    // At once, because the chosen card takes the keyboard, and the next key may be on its way.
    refreshNow();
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
    auto sandbox = sandboxFor(all, {}, setup_.characters.at(0));
    if (!selected || !sandbox) {
        return sandbox ? "There is no enemy yet. Press Ctrl+N to add one."
                       : qt(sandbox.error().message);
    }
    showWaves(sim::waveCount(sim::tableOf(*all, sandbox->rules())), wave());
    content_ = all;
    setup_ = {.mode = all->idOf(sandbox->mode()),
              .characters = {all->idOf(sandbox->character())},
              .firstWave = wave()};
    RowModel::Rows characters;
    for (const auto one : all->poolOf(sandbox->rules().characters)) {
        characters.push_back(
            {qt(all->idOf(one)), qt((*all)[one].name), colorOf((*all)[one].look.color),
             one == sandbox->character(),
             "Time to kill is for this character's starting weapons and defenders."});
    }
    characters_->set(characters);

    const std::vector<Enemy> enemies = neighboursOf(selected, all->all<content::EnemyDef>());
    const std::vector<Enemy> charted = chartedAmong(enemies, selected);
    askForKillTimes(enemies, charted, selected);
    RowModel::Rows cards;
    selectedCard_ = -1;
    for (const Enemy enemy : enemies) {
        selectedCard_ = all->idOf(enemy) == document().selection().key.id
                            ? static_cast<int>(cards.size())
                            : selectedCard_;
        QVariantList card = {qt(all->idOf(enemy)), qt((*all)[enemy].name),
                             colorOf((*all)[enemy].look.color),
                             std::ranges::count(charted, enemy) != 0};
        for (int chart = 0; chart < std::ssize(measures); ++chart) {
            const Measure& measure = measures.at(chart);
            const auto result = figureOf(*sandbox, chart, {enemy, wave()});
            const Json* formula =
                measure.field != nullptr
                    ? document().resolved({{"enemies", all->idOf(enemy)}, measure.field})
                    : nullptr;
            const std::string source = formula != nullptr && formula->is_string()
                                           ? formula->get<std::string>() + " gives "
                                           : "";
            card << labelOf(result, measure.stat ? "" : " s")
                 << qt(result ? source + result->working : stillPlaying);
        }
        cards.push_back(
            card << problemsAt(document(), {{"enemies", all->idOf(enemy)}}, true).messages);
    }
    cards_->set(cards);
    showCharts(*sandbox, charted, selected);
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

void RosterModel::askForKillTimes(const std::vector<Enemy>& enemies,
                                  const std::vector<Enemy>& charted, Enemy selected) {
    std::vector<sim::EnemyVariant> wanted = {{selected, wave()}};
    for (const Enemy enemy : enemies) {
        wanted.push_back({enemy, wave()});
    }
    for (const Enemy enemy : charted) {
        for (int column = 0; column < columns(); ++column) {
            wanted.push_back({enemy, firstWave() + column});
        }
    }
    killTimes_.ask(content_, {.mode = setup_.mode, .characters = setup_.characters}, wanted);
}

std::optional<forecast::Derived> RosterModel::figureOf(sim::Sandbox& sandbox, int chart,
                                                       const sim::EnemyVariant& variant) const {
    if (const auto stat = measures.at(chart).stat) {
        return forecast::enemyStat(sandbox, variant, *stat);
    }
    const forecast::Derived* time = killTimes_.find(variant);
    return time != nullptr ? std::optional(*time) : std::nullopt;
}

QList<QPointF> RosterModel::lineOf(sim::Sandbox& sandbox, int chart, Enemy enemy) const {
    QList<QPointF> points;
    for (int column = 0; column < columns(); ++column) {
        const sim::EnemyVariant variant = {enemy, firstWave() + column};
        const double across = (column + 0.5) / columns();
        if (const auto stat = measures.at(chart).stat) {
            points += {across, sandbox.measureStat(variant, *stat)};
        } else if (const forecast::Derived* time = killTimes_.findLatest(variant)) {
            points += {across, heightOf(*time)};
        }
    }
    return points;
}

void RosterModel::showCharts(sim::Sandbox& sandbox, const std::vector<Enemy>& charted,
                             Enemy selected) {
    RowModel::Rows charts;
    RowModel::Rows lines;
    for (int chart = 0; chart < std::ssize(measures); ++chart) {
        const Measure& measure = measures.at(chart);
        std::vector<QList<QPointF>> series;
        double highest = 0;
        for (const Enemy enemy : charted) {
            for (const QPointF point : series.emplace_back(lineOf(sandbox, chart, enemy))) {
                highest = std::isfinite(point.y()) ? std::max(highest, point.y()) : highest;
            }
        }
        const auto figure = figureOf(sandbox, chart, {selected, wave()});
        const forecast::Derived present = figure.value_or(forecast::Derived{0, stillPlaying});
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
                          std::min(1.0, heightOf(present) / top), labelOf(figure),
                          colorOf((*content_)[selected].look.color),
                          qt(present.working) +
                              (measure.field != nullptr ? "\nDrag to move the whole line." : "")});
    }
    charts_->set(charts);
    lines_->set(lines);
}

extern void addRosterEditor(FeatureHost& host) {
    host.addEditor({.title = "Roster",
                    .types = {"enemies"},
                    .qmlFile = "features/editors/roster/RosterEditor.qml",
                    .makeModel = newModel<RosterModel>});
}

} // namespace playbench::editor::ui
