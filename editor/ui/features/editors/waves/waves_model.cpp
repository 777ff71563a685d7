#include "editor/ui/features/editors/waves/waves_model.h"

#include "editor/balance/wave_rows.h"
#include "editor/project/editing/number_edits.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/wave_table.h"

#include <QPointF>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

using content::WaveDef;
using Debuts = std::vector<std::pair<content::Ref<content::EnemyDef>, int>>;

struct Curve {
    const char* field;
    double (*valueIn)(const WaveDef&);
    /// Dragging moves in these steps, and no lower than `lowest`.
    double step;
    double lowest;
    double highest;
    QColor Theme::* color;
};

constexpr std::array<Curve, 4> curves = {{
    {"spawn_interval", [](const WaveDef& wave) { return wave.spawnInterval; }, 0.05, 0.05, 86400,
     &Theme::accent},
    {"group_size", [](const WaveDef& wave) { return 1.0 * wave.groupSize; }, 1, 0, 100000,
     &Theme::good},
    {"max_alive", [](const WaveDef& wave) { return 1.0 * wave.maxAlive; }, 5, 0, 100000,
     &Theme::error},
    {"elite_chance", [](const WaveDef& wave) { return wave.eliteChance; }, 0.005, 0, 1,
     &Theme::warning},
}};

/// Each enemy of the table with the wave that it first comes in, up to `lastWave`, in that order.
Debuts debutsIn(const content::WaveTableDef& table, int lastWave) {
    Debuts debuts;
    std::set<int> seen;
    const auto note = [&](const WaveDef& wave, int number) {
        for (const auto& [enemy, weight] : wave.enemyWeights) {
            if (weight > 0 && seen.insert(enemy.slot).second) {
                debuts.emplace_back(enemy, number);
            }
        }
    };
    const int rows = static_cast<int>(table.waves.size());
    for (int number = 1; number <= rows; ++number) {
        note(table.waves[number - 1], number);
    }
    // The rules are asked only about those that have not come yet, which keeps a long table quick.
    content::WaveTableDef waiting = {.waves = {}, .rules = table.rules};
    WaveDef made;
    for (int number = rows + 1;
         waiting.rules && !waiting.rules->members.empty() && number <= lastWave; ++number) {
        if (!sim::waveAt(waiting, number, made).enemyWeights.empty()) {
            note(made, number);
            std::erase_if(waiting.rules->members,
                          [&](const auto& member) { return seen.contains(member.enemy.slot); });
        }
    }
    return debuts;
}

/// In the order of their debuts. In a mix of very many, those too thin to be seen share one bar.
void addMixBars(RowModel::Rows& bars, int column, const content::Content& all, const Debuts& debuts,
                const forecast::WaveForecast& expected) {
    constexpr std::size_t fewEnemies = 50;
    const double spawns = expected.spawns.value;
    const double thinnest = expected.spawnsByEnemy.size() > fewEnemies ? spawns / fewEnemies : 0;
    double from = 0;
    const auto add = [&](const std::string& name, const QColor& tint, double count) {
        bars.push_back({column, from, from + count / spawns, tint, compact(std::round(count)),
                        qt(name + ": " + percent(count / spawns) + " by weight × " + brief(spawns) +
                           " spawns at most = " + brief(count))});
        from += count / spawns;
    };
    std::map<int, double> counts;
    double others = 0;
    for (const auto& [enemy, count] : expected.spawnsByEnemy) {
        (count >= thinnest ? counts[enemy.slot] : others) += count;
    }
    for (const auto& [enemy, first] : debuts) {
        if (const auto count = counts.find(enemy.slot); count != counts.end()) {
            add(all[enemy].name, colorOf(all[enemy].look.color), count->second);
        }
    }
    if (others > 0) {
        add("All others", theme().muted, others);
    }
}

} // namespace

WavesModel::WavesModel(Document& document) : EditorModel(document) {
    connect(&document, &Document::waveResultsChanged, this, &WavesModel::refreshSoon);
    for (RowModel*& points : points_) {
        points = new RowModel(this, "column level label tint");
    }
}

void WavesModel::pick(int wave, bool extend) {
    rangeEnd_ = extend ? wave : 0;
    showWaves(waveCount(), wave);
    document().select(locationOf(this->wave()));
    refreshSoon();
}

void WavesModel::dragPoint(int curve, int wave, double height) {
    if (wave > rowCount_) {
        return;
    }
    const Curve& dragged = curves.at(curve);
    const double value = std::round(height * tops_.at(curve) / dragged.step) * dragged.step;
    Location field = locationOf(wave);
    field.pointer = childPointer(field.pointer, dragged.field);
    set(field, shifted(0, std::clamp(value, dragged.lowest, dragged.highest)));
}

void WavesModel::insertWave() {
    // Halfway between its neighbours, or like the last wave, so that it is playable at once.
    const Location before = locationOf(wave());
    const Project& project = document().project();
    Edit edit = duplicateEntry(project, before.key, before.pointer);
    if (!edit) {
        applyAndFollow(edit);
        return;
    }
    const auto refine = [&](const Edit& next) {
        edit->patches.front().after =
            next ? next->patches.front().after : edit->patches.front().after;
    };
    refine(removeField(project.with(edit->patches), before.key, edit->pointer + "/bosses"));
    refine(interpolateEntries(project.with(edit->patches), before.key, "/waves", wave() - 1,
                              wave() + 1));
    applyAndFollow(edit);
}

void WavesModel::duplicateWave() {
    const Location original = locationOf(wave());
    applyAndFollow(duplicateEntry(document().project(), original.key, original.pointer));
}

void WavesModel::moveWave(int from, int to) {
    if (std::max(from, to) > rowCount_) {
        return;
    }
    const Location moved = locationOf(from);
    applyAndFollow(moveEntry(document().project(), moved.key, moved.pointer, to - 1));
}

void WavesModel::interpolate() {
    apply(interpolateEntries(document().project(), locationOf(1).key, "/waves",
                             std::min(anchor_, wave()) - 1, std::max(anchor_, wave()) - 1));
}

void WavesModel::turnIntoTable() {
    const content::ContentPtr all = document().lastGoodContent();
    if (apply(rowsFromRules(document().project(), *all, table_, isEndless_))) {
        refreshNow();
        document().select(locationOf(wave()));
    }
}

QString WavesModel::refresh(const content::ContentPtr& all) {
    const auto subject = subjectIn<content::WaveTableDef>(*all, "wave_tables", table_);
    auto sandbox = sandboxFor(all, {"wave_tables", table_});
    if (!subject || !sandbox) {
        return sandbox ? "There is no wave table yet." : qt(sandbox.error().message);
    }
    // An endless mode shows this many more waves.
    constexpr int wavesBeyond = 10;
    const content::WaveTableDef& own = (*all)[subject];
    const content::ModeDef& mode = sandbox->rules();
    const int last = sim::waveCount(own);
    rowCount_ = static_cast<int>(own.waves.size());
    hasRules_ = own.rules.has_value();
    hasRuledWaves_ = hasRules_ && last > rowCount_;
    isEndless_ = mode.waveTable == subject && sim::isEndless(mode);
    const int count = last + (isEndless_ ? wavesBeyond : 0);
    origin_ = count == rowCount_
                  ? QString()
                  : QString(hasRules_ ? "Rules make the waves from %1%2"
                                      : "From wave %1 the last row repeats%2")
                        .arg(rowCount_ + 1)
                        .arg(isEndless_ ? (mode.floors.empty() ? ", without end."
                                                               : ", while a floor lasts.")
                                        : ".");
    const std::string row = rowPointerOf(document(), document().selection());
    const auto index = row.empty() ? std::nullopt : stepIndex(lastStep(row));
    showWaves(count, index ? static_cast<int>(*index) + 1 : wave());
    anchor_ = rangeEnd_ == wave() ? std::min(anchor_, waveCount()) : wave();
    std::vector<WaveDef> inView;
    Forecasts forecasts;
    for (int number = firstWave(); number < firstWave() + columns(); ++number) {
        inView.push_back(sim::waveAt(own, number));
        forecasts.push_back(forecast::forecastWave(*sandbox, inView.back(), number));
    }
    showMix(*all, own, inView, forecasts);
    showCurves(own, inView);
    showCells(forecasts);
    showResults();
    return {};
}

void WavesModel::showMix(const content::Content& all, const content::WaveTableDef& table,
                         const std::vector<WaveDef>& inView, const Forecasts& forecasts) {
    constexpr std::size_t mostInLegend = 100;
    const auto debuts = debutsIn(table, waveCount());
    RowModel::Rows legend;
    for (const auto& [enemy, first] :
         std::span(debuts).first(std::min(debuts.size(), mostInLegend))) {
        legend.push_back(
            {qt(all.idOf(enemy)), qt(all[enemy].name), colorOf(all[enemy].look.color), false,
             qt(all[enemy].name + " first comes in wave " + std::to_string(first) + ".")});
    }
    RowModel::Rows bars;
    RowModel::Rows marks;
    for (int column = 0; column < columns(); ++column) {
        const int number = firstWave() + column;
        const WaveDef& shown = inView[column];
        addMixBars(bars, column, all, debuts, forecasts[column]);
        QStringList news;
        QColor newTint;
        for (const auto& [enemy, first] : debuts) {
            if (first == number) {
                news += qt(all[enemy].name);
                newTint = colorOf(all[enemy].look.color);
            }
        }
        QStringList notes;
        notes += news.empty() ? "" : "New: " + news.join(", ");
        for (const auto boss : shown.bosses) {
            notes += "Boss: " + qt(all[boss].name);
        }
        notes += shown.hazards == 0 ? "" : "Hazards: " + QString::number(shown.hazards);
        const FieldProblems problems = problemsAt(document(), locationOf(number), true);
        notes += problems.messages;
        notes.removeAll("");
        marks.push_back({column, static_cast<int>(shown.bosses.size()), shown.hazards,
                         news.size() > 1 ? QString("%1 new").arg(news.size()) : news.value(0),
                         newTint, notes.join("\n"), problems.worst.has_value(),
                         theme().colorOf(problems.worst.value_or(Severity::Advice))});
    }
    legend_->set(legend);
    mix_->set(bars);
    marks_->set(marks);
}

void WavesModel::showCurves(const content::WaveTableDef& table,
                            const std::vector<WaveDef>& inView) {
    const WaveDef last = sim::waveAt(table, waveCount());
    RowModel::Rows lines;
    for (int index = 0; index < std::ssize(curves); ++index) {
        const Curve& curve = curves.at(index);
        const bool isShare = curve.highest == 1;
        double& top = tops_.at(index);
        if (!isDragging()) {
            double highest = std::max(curve.valueIn(last), 10 * curve.step);
            for (const std::vector<WaveDef>* waves : {&table.waves, &inView}) {
                for (const WaveDef& one : *waves) {
                    highest = std::max(highest, curve.valueIn(one));
                }
            }
            top = std::min(curve.highest, axisTopFor(highest));
        }
        QList<QPointF> line;
        RowModel::Rows points;
        for (int column = 0; column < columns(); ++column) {
            const double value = curve.valueIn(inView[column]);
            const double level = std::min(1.0, value / top);
            line += {(column + 0.5) / columns(), 1 - level};
            points.push_back(
                {column, level, qt(isShare ? percent(value) : brief(value)),
                 firstWave() + column > rowCount_ ? theme().muted : theme().*curve.color});
        }
        points_.at(index)->set(points);
        lines.push_back({index, QVariant::fromValue(line), theme().*curve.color, false});
    }
    lines_->set(lines);
}

void WavesModel::showCells(const Forecasts& forecasts) {
    using forecast::WaveForecast;
    RowModel::Rows cells;
    int row = 0;
    for (const auto member :
         {&WaveForecast::spawns, &WaveForecast::health, &WaveForecast::damagePerSecond,
          &WaveForecast::xp, &WaveForecast::gold, &WaveForecast::minions,
          &WaveForecast::spawnsIfNoneDie}) {
        std::vector<forecast::Derived> values(forecasts.size());
        std::ranges::transform(forecasts, values.begin(), member);
        addCellRow(cells, row++, values);
    }
    for (int column = 0; column < columns(); ++column) {
        const auto& cap = forecasts[column].capReached;
        const forecast::Derived& crowd = forecasts[column].spawnsIfNoneDie;
        const QString label =
            cap ? qt(forecast::marked(compact(std::round(cap->value)).toStdString(), cap->bound)) +
                      " s"
                : "–";
        cells.push_back({column, row, label,
                         qt(cap ? cap->working
                                : "Max alive holds none of the wave's own back.\n" + crowd.working),
                         0.0, cap.has_value()});
    }
    cells_->set(cells);
}

void WavesModel::showResults() {
    constexpr double deadlyShare = 0.1;
    const WaveResults& found = document().waveResults();
    RowModel::Rows cells;
    resultNames_.clear();
    for (const auto& [bot, survival] :
         found.table == table_ ? std::span(found.survival) : std::span(found.survival).first(0)) {
        for (int column = 0; column < columns() && firstWave() + column <= std::ssize(survival);
             ++column) {
            const int wave = firstWave() + column;
            const double left = survival[wave - 1];
            const double lost = (wave > 1 ? survival[wave - 2] : 1) - left;
            cells.push_back(
                {column, resultNames_.size(), QString::number(std::round(left * 100)),
                 qt("The " + bot + " bot lost " + percent(lost) + " of its runs in wave " +
                    std::to_string(wave) + ", and " + percent(left) + " were left." +
                    (found.isStale ? " The project has changed since." : "")),
                 found.isStale ? 0.0 : left, lost >= deadlyShare});
        }
        resultNames_ += qt((found.isStale ? "Was: " : "% alive: ") + bot);
    }
    results_->set(cells);
}

Location WavesModel::locationOf(int wave) const {
    // A wave that rules make has no field of its own, so the inspector shows the rules.
    return {{"wave_tables", table_},
            childPointer(hasRules_ && wave > rowCount_ ? "/rules" : "/waves", wave - 1)};
}

void WavesModel::applyAndFollow(const Edit& edit) {
    if (apply(edit)) {
        document().select({edit->patches.front().key, edit->pointer});
    }
}

extern void addWavesEditor(FeatureHost& host) {
    host.addEditor({.title = "Timeline",
                    .types = {"wave_tables"},
                    .qmlFile = "features/editors/waves/WavesEditor.qml",
                    .makeModel = newModel<WavesModel>});
}

} // namespace playbench::editor::ui
