#include "editor/levels/tools/entity_tools.h"

#include "editor/levels/entity_edits.h"
#include "editor/project/editing/starting_value.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace playbench::editor {

namespace {

using content::Outline;

/// A point is drawn as a badge, which is easier to hit than an edge.
constexpr float badgeInReaches = 2.2F;

std::vector<Vec2> ownHandles(const sim::Area& area) {
    if (area.hasPoints() || area.isPoint()) {
        return area.hasPoints() ? area.points : std::vector<Vec2>();
    }
    return {{}, {area.size.x, 0}, area.size, {0, area.size.y}};
}

sim::Area spanning(sim::Area area, Vec2 own, Vec2 other) {
    area.corner = area.toLevel({std::min(own.x, other.x), std::min(own.y, other.y)});
    area.size = {std::fabs(own.x - other.x), std::fabs(own.y - other.y)};
    return area;
}

} // namespace

void EntityTools::press(const Pointer& pointer) {
    anchor_ = last_ = pointer.spot;
    hasMoved_ = false;
    const Tool tool = bench().tool;
    if (tool == Tool::Select) {
        beginSelecting(pointer);
    } else if (tool == Tool::Eraser || pointer.isSecondary) {
        drag_ = Drag::Erasing;
        drag(pointer);
    } else if (tool != Tool::Picker) {
        drag_ = Drag::Placing;
    } else if (const int index = entityAt(bench().own(), pointer); index >= 0) {
        model_ = bench().own().entities[index].value;
        bench().tool = Tool::Brush;
    }
}

void EntityTools::beginSelecting(const Pointer& pointer) {
    handle_ = handleAt(pointer);
    const int index = entityAt(bench().own(), pointer);
    if (handle_ < 0 && !pointer.isShift && !std::ranges::binary_search(selection_, index)) {
        select({index});
    } else if (handle_ < 0 && pointer.isShift && std::erase(selection_, index) == 0) {
        selection_.push_back(index);
        select(selection_);
    }
    drag_ = handle_ >= 0 ? Drag::Shaping : index >= 0 ? Drag::Moving : Drag::Banding;
    held_ = selected();
}

void EntityTools::drag(const Pointer& pointer) {
    last_ = pointer.spot;
    hasMoved_ = hasMoved_ || length(last_ - anchor_) > pointer.reach;
    if (drag_ == Drag::Moving && hasMoved_) {
        moveHeld(snapped(last_ - anchor_, 0.5F));
    } else if (drag_ == Drag::Shaping && hasMoved_) {
        shapeHeld(snapped(last_, 0.5F));
    } else if (const int index = drag_ == Drag::Erasing ? entityAt(bench().own(), pointer) : -1;
               index >= 0) {
        // Or one stroke would go on through every area that lies below.
        drag_ = bench().own().entities[index].area.isPoint() ? drag_ : Drag::None;
        selection_.clear();
        bench().apply(removeEntities(level(), bench().layer, {index}));
    }
}

void EntityTools::release(const Pointer& pointer) {
    if (drag_ != Drag::Erasing) {
        drag(pointer);
    }
    if (const auto placed = drag_ == Drag::Placing ? previewAt(pointer) : std::nullopt) {
        add({*placed->value});
    } else if (drag_ == Drag::Banding) {
        const sim::Area band = spanning({}, anchor_, last_);
        const std::vector<Entity>& entities = bench().own().entities;
        for (int index = 0; hasMoved_ && index < std::ssize(entities); ++index) {
            if (band.touches(entities[index].area.centre())) {
                selection_.push_back(index);
            }
        }
        select(selection_);
    }
    drag_ = Drag::None;
}

void EntityTools::reset() {
    drag_ = Drag::None;
    selection_.clear();
}

void EntityTools::selectAll() {
    selection_.resize(bench().own().entities.size());
    std::iota(selection_.begin(), selection_.end(), 0);
}

void EntityTools::copy() {
    if (!selection_.empty()) {
        copied_ = selected();
    }
}

void EntityTools::paste(Vec2 spot) {
    if (copied_.empty()) {
        return;
    }
    const auto [least, greatest] = extentOf(copied_);
    const Vec2 way = snapped(spot - (least + greatest) * 0.5F, 1);
    const auto isOriginal = [&](const Entity& one) { return one.value == copied_.front().value; };
    // A copy right on top of its original would go unnoticed.
    const bool wouldHide = way == Vec2() && std::ranges::any_of(bench().own().entities, isOriginal);
    std::vector<Json> entities;
    for (const Entity& entity : copied_) {
        sim::Area area = entity.area;
        area.corner += wouldHide ? level().cellSize : way;
        entities.push_back(withArea(*entity.value, area));
    }
    add(std::move(entities));
    bench().tool = Tool::Select;
}

void EntityTools::removeSelection() {
    if (!selection_.empty()) {
        bench().apply(removeEntities(level(), bench().layer, std::exchange(selection_, {})));
    }
}

void EntityTools::nudge(Cell way) {
    held_ = selected();
    moveHeld(bench().snaps ? level().cornerOf(way)
                           : Vec2{static_cast<float>(way.x), static_cast<float>(way.y)});
}

void EntityTools::turn(Turn turn) {
    if (selection_.empty()) {
        model_ = model_ ? sharedJson(turned(Entity::of(model_), turn, {})) : nullptr;
        return;
    }
    const auto [least, greatest] = extentOf(selected());
    std::vector<Json> entities;
    for (const Entity& entity : selected()) {
        entities.push_back(turned(entity, turn, (least + greatest) * 0.5F));
    }
    bench().apply(replaceEntities(level(), bench().layer, selection_, std::move(entities), "turn"));
}

void EntityTools::togglePoint(const Pointer& pointer) {
    if (handles().empty()) {
        return;
    }
    const Entity entity = selected().front();
    sim::Area area = entity.area;
    area.points = ownHandles(area);
    area.outline = std::max(area.outline, Outline::Polygon);
    area.size = {};
    std::vector<Vec2>& points = area.points;
    const std::ptrdiff_t edges = std::ssize(points) - (area.outline == Outline::Line ? 1 : 0);
    if (const int handle = handleAt(pointer); handle < 0) {
        const Vec2 spot = area.toOwn(snapped(pointer.spot, 0.5F));
        std::vector<float> detours;
        for (std::ptrdiff_t edge = 0; edge < edges; ++edge) {
            const Vec2 to = points[(edge + 1) % points.size()];
            detours.push_back(length(spot - points[edge]) + length(to - spot) -
                              length(to - points[edge]));
        }
        points.insert(points.begin() + 1 + (std::ranges::min_element(detours) - detours.begin()),
                      spot);
    } else if (points.size() > (area.outline == Outline::Line ? 2 : 3)) {
        points.erase(points.begin() + handle);
    }
    bench().apply(replaceEntities(level(), bench().layer, selection_,
                                  {withArea(*entity.value, area)}, "shape"));
}

void EntityTools::select(std::vector<int> indices) {
    std::erase_if(indices, [&](int index) {
        return index < 0 || index >= std::ssize(bench().own().entities);
    });
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    selection_ = std::move(indices);
}

std::vector<Vec2> EntityTools::handles() const {
    if (selection_.size() != 1) {
        return {};
    }
    const sim::Area& area = bench().own().entities[selection_.front()].area;
    std::vector<Vec2> spots = ownHandles(area);
    std::ranges::transform(spots, spots.begin(), [&](Vec2 own) { return area.toLevel(own); });
    return spots;
}

std::optional<std::pair<Vec2, Vec2>> EntityTools::band() const {
    return drag_ == Drag::Banding ? std::optional(std::pair(anchor_, last_)) : std::nullopt;
}

std::optional<Entity> EntityTools::previewAt(const Pointer& pointer) const {
    const Tool tool = bench().tool;
    if (!model_ || tool == Tool::Select || tool == Tool::Eraser || tool == Tool::Picker) {
        return std::nullopt;
    }
    const auto centreOf = [&](Vec2 spot) {
        return bench().snaps ? level().cornerOf(level().cellAt(spot)) + level().cellSize * 0.5F
                             : snapped(spot, 1);
    };
    sim::Area area = Entity::of(model_).area;
    const bool isDragged = drag_ == Drag::Placing && hasMoved_;
    if (isDragged && (tool == Tool::Line || area.outline == Outline::Line)) {
        area = {centreOf(anchor_),
                {},
                0,
                Outline::Line,
                {{}, centreOf(pointer.spot) - centreOf(anchor_)}};
    } else if (isDragged && !area.hasPoints() && (!area.isPoint() || tool == Tool::Rectangle)) {
        area = spanning({.corner = {}, .outline = area.outline}, centreOf(anchor_),
                        centreOf(pointer.spot));
        area.corner += level().cellSize * (bench().snaps ? -0.5F : 0);
        area.size += level().cellSize * (bench().snaps ? 1 : 0);
    } else {
        area.corner += centreOf(pointer.spot) - area.centre();
        area.corner = snapped(area.corner, area.isPoint() || area.hasPoints() ? 0.5F : 1);
    }
    return Entity::of(sharedJson(withArea(*model_, area)));
}

std::vector<Entity> EntityTools::selected() const {
    std::vector<Entity> entities;
    entities.reserve(selection_.size());
    for (const int index : selection_) {
        entities.push_back(bench().own().entities[index]);
    }
    return entities;
}

Vec2 EntityTools::snapped(Vec2 spot, float cells) const {
    const Vec2 step = bench().snaps ? level().cellSize * cells : Vec2{1, 1};
    return {std::round(spot.x / step.x) * step.x, std::round(spot.y / step.y) * step.y};
}

int EntityTools::handleAt(const Pointer& pointer) const {
    const std::vector<Vec2> spots = handles();
    const auto near = std::ranges::find_if(
        spots, [&](Vec2 spot) { return length(spot - pointer.spot) <= pointer.reach * 1.5F; });
    return near != spots.end() ? static_cast<int>(near - spots.begin()) : -1;
}

void EntityTools::moveHeld(Vec2 way) {
    std::vector<Json> entities;
    for (const Entity& entity : held_) {
        sim::Area area = entity.area;
        area.corner += way;
        entities.push_back(withArea(*entity.value, area));
    }
    bench().apply(replaceEntities(level(), bench().layer, selection_, std::move(entities), "move"));
}

void EntityTools::shapeHeld(Vec2 spot) {
    sim::Area area = held_.front().area;
    if (area.hasPoints()) {
        area.points[handle_] = area.toOwn(spot);
    } else {
        area = spanning(area, area.toOwn(spot), ownHandles(area)[(handle_ + 2) % 4]);
    }
    bench().apply(replaceEntities(level(), bench().layer, selection_,
                                  {withArea(*held_.front().value, area)}, "shape"));
}

void EntityTools::add(std::vector<Json> entities) {
    std::vector<int> indices(entities.size());
    std::iota(indices.begin(), indices.end(), static_cast<int>(bench().own().entities.size()));
    if (bench().apply(addEntities(level(), bench().layer, std::move(entities)))) {
        select(std::move(indices));
    }
}

int entityAt(const Layer& layer, const Pointer& pointer) {
    int best = -1;
    float smallest = std::numeric_limits<float>::max();
    for (int index = 0; index < std::ssize(layer.entities); ++index) {
        const sim::Area& area = layer.entities[index].area;
        const auto [least, greatest] = area.extent();
        const float size =
            area.outline == Outline::Line ? 1 : (greatest.x - least.x) * (greatest.y - least.y);
        if (size <= smallest &&
            area.touches(pointer.spot, pointer.reach * (area.isPoint() ? badgeInReaches : 1))) {
            best = index;
            smallest = size;
        }
    }
    return best;
}

Json startingEntity(const Project& project, const Level& level, const std::string& kind) {
    static const std::map<std::string, Cell> sizes = {{"spawn_zone", {3, 3}},
                                                      {"trigger_area", {3, 3}},
                                                      {"exit", {1, 1}},
                                                      {"gate", {1, 1}},
                                                      {"wall", {1, 5}}};
    Json role = {{"kind", kind}};
    fillRequired(project, *schema::findProperty(roleSchema(project.catalog()).variants, kind),
                 role);
    sim::Area area{{}, sizes.contains(kind) ? level.cornerOf(sizes.at(kind)) : Vec2()};
    if (kind == "lane") {
        area.outline = Outline::Line;
        area.points = {{}, level.cornerOf({4, 0})};
    }
    return withArea({{"role", role}}, area);
}

} // namespace playbench::editor
