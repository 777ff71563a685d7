#include "editor/ui/widgets/quick/editor_model.h"

#include "editor/balance/starting_point.h"
#include "editor/project/resolve.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/wave_table.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace playbench::editor::ui {
namespace {

constexpr int mostColumns = 24;

} // namespace

EditorModel::EditorModel(Document& document) : document_(document) {
    // Not at once, so that a running game gets an edit before any chart does.
    refreshTimer_.setSingleShot(true);
    connect(&refreshTimer_, &QTimer::timeout, this, &EditorModel::refreshNow);
    connect(&document, &Document::replaced, this, &EditorModel::refreshSoon);
    connect(&document, &Document::changed, this, &EditorModel::refreshSoon);
    connect(&document, &Document::compiled, this, &EditorModel::refreshSoon);
    connect(&document, &Document::selectionChanged, this, &EditorModel::refreshSoon);
}

void EditorModel::setActive(bool active) {
    if (!std::exchange(isActive_, active) && active) {
        refreshNow();
    }
}

void EditorModel::refreshSoon() {
    if (isActive_) {
        refreshTimer_.start(0);
    }
}

void EditorModel::setWave(int wave) {
    showWaves(waveCount_, wave);
    refreshSoon();
}

int EditorModel::columns() const {
    return std::min({waveCount_, mostColumns, columnRoom_});
}

void EditorModel::fitColumns(int room) {
    const int before = columns();
    columnRoom_ = std::max(1, room);
    if (columns() != before) {
        showWaves(waveCount_, wave_);
        refreshSoon();
    }
}

void EditorModel::beginDrag() {
    gesture_ = newGesture();
    beforeDrag_ = document_.project();
}

void EditorModel::endDrag() {
    gesture_ = Gesture::None;
    refreshSoon();
}

void EditorModel::playFromHere(bool askForBuild) {
    document_.select(placeToPlay());
    Q_EMIT document_.playRequested(askForBuild);
}

content::Ref<content::EnemyDef> EditorModel::enemyIn(const content::Content& all,
                                                     std::string& id) const {
    const auto first =
        sim::waveAt(sim::tableOf(all, all[all.project().defaultMode]), 1).enemyWeights;
    if (id.empty() && !first.empty()) {
        id = all.idOf(first.front().record);
    }
    return subjectIn<content::EnemyDef>(all, "enemies", id);
}

Result<sim::Sandbox> EditorModel::sandboxFor(const content::ContentPtr& all,
                                             const RecordKey& subject,
                                             const std::string& character) {
    const auto setup =
        setupAt(*all, {}, "", {.mode = modeUsing(*all, subject, ""), .characters = {character}});
    return setup ? sim::Sandbox::open(all, *setup) : setup.error();
}

void EditorModel::showWaves(int count, int wave) {
    waveCount_ = std::max(1, count);
    wave_ = std::clamp(wave, 1, waveCount_);
    firstWave_ = std::clamp(std::clamp(firstWave_, wave_ - columns() + 1, wave_), 1,
                            waveCount_ - columns() + 1);
}

Json EditorModel::valueBeforeDrag(const Location& field) const {
    const Project& project = isDragging() ? beforeDrag_ : document_.project();
    const RecordPtr record = project.find(field.key);
    if (!record || !record->value) {
        return {};
    }
    const JsonPtr resolved = resolve(project, record).value;
    const Json* own = findValue(*record->value, field.pointer);
    const Json* value = own != nullptr ? own : findValue(*resolved, field.pointer);
    return value != nullptr ? *value : Json();
}

bool EditorModel::set(const Location& field, Json value) {
    return apply(setField(document_.project(), field.key, field.pointer, std::move(value)));
}

void EditorModel::refreshNow() {
    const content::ContentPtr all =
        document_.isOpen() && needsContent() ? document_.lastGoodContent() : nullptr;
    notice_ = all || !needsContent() ? refresh(all)
              : document_.isCompiling()
                  ? "Working out the charts…"
                  : "This view needs a project without errors. The table works either way.";
    hasContent_ = notice_.isEmpty();
    if (hasContent_ && needsContent() && !isDragging() &&
        document_.analysis().count(Severity::Error) != 0) {
        notice_ = "This is the last good content. Put the errors right to edit it here.";
    }
    Q_EMIT refreshed();
}

QString compact(double value) {
    if (!std::isfinite(value)) {
        return "–";
    }
    for (const auto& [size, suffix] :
         {std::pair{1e9, "G"}, std::pair{1e6, "M"}, std::pair{1e3, "k"}}) {
        if (std::fabs(value) >= size * 0.9995) {
            return qt(brief(std::round(value / size * 10) / 10)) + suffix;
        }
    }
    return qt(brief(std::fabs(value) >= 10 ? std::round(value) : value));
}

double axisTopFor(double highest) {
    if (!(highest > 0) || !std::isfinite(highest)) {
        return 1;
    }
    const double unit = std::pow(10, std::floor(std::log10(highest)));
    for (const double steps : {1.2, 1.6, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0}) {
        if (steps * unit >= highest * 1.08) {
            return steps * unit;
        }
    }
    return 12 * unit;
}

void addCellRow(RowModel::Rows& cells, int row, const std::vector<forecast::Derived>& values,
                const std::function<QString(double)>& format) {
    const double largest = std::ranges::max_element(values, {}, &forecast::Derived::value)->value;
    for (int column = 0; column < std::ssize(values); ++column) {
        const double value = values[column].value;
        cells.push_back({column, row,
                         qt(forecast::marked(format(value).toStdString(), values[column].bound)),
                         qt(values[column].working), largest > 0 ? value / largest : 0, false});
    }
}

} // namespace playbench::editor::ui
