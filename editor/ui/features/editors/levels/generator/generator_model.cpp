#include "editor/ui/features/editors/levels/generator/generator_model.h"

#include "editor/levels/freeze.h"
#include "editor/levels/level.h"
#include "editor/schema/fields.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/quick/pictures.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/map/floor.h"

#include <QPainter>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

constexpr int seedsOnASheet = 18;

QImage pictureOf(const sim::Floor& floor, const content::Content& all) {
    QImage cells(floor.solids.width, floor.solids.height, QImage::Format_RGB32);
    for (const Cell cell : CellBox{{}, {cells.width(), cells.height()}}.cells()) {
        cells.setPixel(cell.x, cell.y, floor.solids.isSolid(cell) ? 0xFF161A23 : 0xFF8893AB);
    }
    for (const auto& [level, corner] : floor.rooms) {
        for (const Cell cell :
             CellBox{corner, corner + Cell{all[level].width, all[level].height}}.cells()) {
            cells.setPixel(cell.x, cell.y, floor.solids.isSolid(cell) ? 0xFF4A3A22 : 0xFFC9A66B);
        }
    }
    const int scale = std::max(1, 200 / std::max(cells.width(), cells.height()));
    QImage picture = cells.scaled(cells.size() * scale);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(0x10141C));
    const auto mark = [&](Cell cell, QRgb color, double share) {
        const double radius = share * std::max(picture.width(), picture.height());
        painter.setBrush(QColor(color));
        painter.drawEllipse(QPointF(cell.x + 0.5, cell.y + 0.5) * scale, radius, radius);
    };
    for (const Cell spawn : floor.spawns) {
        mark(spawn, 0xFF6870, 0.016);
    }
    mark(floor.start, 0x68DB8B, 0.03);
    mark(floor.exit, 0x60AAFF, 0.03);
    return picture;
}

QVariantList spreadOf(const QString& title, std::vector<int> values) {
    constexpr int bins = 16;
    std::ranges::sort(values);
    QList<double> heights(bins);
    for (const int value : values) {
        ++heights[static_cast<qsizetype>(value - values.front()) * bins /
                  (values.back() - values.front() + 1)];
    }
    const double highest = std::ranges::max(heights);
    std::ranges::transform(heights, heights.begin(), [&](double count) { return count / highest; });
    return {title, values.front(), values[values.size() / 2], values.back(),
            QVariant::fromValue(heights)};
}

/// As many as can be made while a slider moves.
int seedsToMeasure(const content::GeneratorDef& def) {
    constexpr int mostWork = 600'000;
    const auto* walker = std::get_if<content::WalkerDef>(&def.method);
    return std::clamp(mostWork /
                          (def.width * def.height +
                           (walker != nullptr ? walker->steps * walker->mostWalkers / 5 : 0)),
                      seedsOnASheet, 200);
}

} // namespace

GeneratorModel::GeneratorModel(Document& document)
    : EditorModel(document),
      parameters_(new RowModel(this, "pointer title lowest highest stride amount tip")),
      floors_(new RowModel(this, "seed picture area distance")),
      spreads_(new RowModel(this, "title least median most heights")) {}

void GeneratorModel::setParameter(const QString& pointer, double value) {
    set({{"generators", id_}, pointer.toStdString()}, numberJson(std::round(value * 100) / 100));
}

void GeneratorModel::chooseSeed(int seed) {
    seed_ = seed;
    Q_EMIT refreshed();
}

void GeneratorModel::turnPage(int pages) {
    seed_ = firstSeed_ = std::max(1, firstSeed_ + pages * seedsOnASheet);
    refreshSoon();
}

void GeneratorModel::freeze() {
    document().settle();
    const content::ContentPtr all = document().lastGoodContent();
    const bool isCurrent =
        !document().isCompiling() && document().analysis().count(Severity::Error) == 0;
    const Edit edit =
        isCurrent ? freezeFloor(document().project(), *all, id_, seed_)
                  : Error{"These floors are out of date. Try again when they have been redrawn."};
    if (apply(edit)) {
        document().select({edit->patches.front().key});
    }
}

QString GeneratorModel::refresh(const content::ContentPtr& all) {
    const auto generator = subjectIn<content::GeneratorDef>(*all, "generators", id_);
    if (!generator) {
        return "There is no generator yet. Press Ctrl+N to add one.";
    }
    const content::GeneratorDef& def = (*all)[generator];
    const std::vector<sim::Room> rooms = sim::roomsFor(*all, def);
    RowModel::Rows floors;
    std::vector<int> areas;
    std::vector<int> distances;
    for (int index = 0; index < seedsToMeasure(def); ++index) {
        const sim::Floor floor = sim::generateFloor(def, rooms, firstSeed_ + index);
        areas.push_back(floor.area);
        distances.push_back(floor.distance);
        if (index < seedsOnASheet) {
            floors.push_back(
                {firstSeed_ + index,
                 publishPicture("floor" + QString::number(index), pictureOf(floor, *all)),
                 floor.area, floor.distance});
        }
    }
    floors_->set(floors);
    spreads_->set(
        {spreadOf("Floor area, in tiles", areas), spreadOf("Start to exit, in steps", distances)});
    summary_ = qt(id_ + ": " + countOf(areas.size(), "seed") +
                  (std::holds_alternative<content::BspDef>(def.method)
                       ? ", " + countOf(rooms.size(), "hand-made room")
                       : ""));
    showParameters();
    return {};
}

/// A slider spans what is usual. The inspector takes the rest of a field's range.
void GeneratorModel::showParameters() {
    const RecordKey key = {"generators", id_};
    RowModel::Rows parameters;
    for (const std::string group : {"/method", ""}) {
        const Json* value = document().resolved({key, group});
        for (const auto& [name, field] :
             value != nullptr
                 ? std::span(schema::branchOf(*document().nodeAt({key, group}), *value).properties)
                 : std::span<const schema::Property>()) {
            if (schema::shapeOf(*field) == schema::Shape::Number && field->fallback &&
                field->minimum && field->maximum && name != "tile_size") {
                const double usual = std::min(*field->maximum, field->fallback->get<double>() * 4);
                parameters.push_back({qt(childPointer(group, name)), qt(field->title),
                                      *field->minimum, usual,
                                      field->types == schema::types::integer ? 1 : 0.01,
                                      numberOf(*value, name), qt(field->description)});
            }
        }
    }
    parameters_->set(parameters);
}

extern void addGeneratorEditor(FeatureHost& host) {
    host.addEditor({.title = "Seeds",
                    .types = {"generators"},
                    .qmlFile = "features/editors/levels/generator/GeneratorEditor.qml",
                    .makeModel = newModel<GeneratorModel>});
}

} // namespace playbench::editor::ui
