#include "editor/ui/features/editors/levels/level_session.h"

#include "editor/ui/widgets/level_drawing/entity_painter.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

/// The layer that a pointer lies in, and the entity or row; -1 for what it lacks.
std::pair<int, int> placeOf(const std::string& pointer) {
    const std::vector<std::string> steps = pointerSteps(pointer);
    const auto indexAt = [&](std::size_t step) {
        return step < steps.size() && steps[0] == "layers" && stepIndex(steps[step])
                   ? static_cast<int>(*stepIndex(steps[step]))
                   : -1;
    };
    return {indexAt(1), indexAt(3)};
}

} // namespace

LevelSession::LevelSession(Document& document)
    : document_(document), images_(document.analysis().resolved()) {
    bench_.level = &level_;
    bench_.findTileset = [this](const std::string& id) { return images_.tileset(id); };
    bench_.apply = [this](const Result<SpliceSet>& edit) {
        const bool isBlind = edit && !edit->splices.empty() && !bench_.own().isVisible &&
                             layerKind() != Layer::Kind::Collision;
        return document_.splice(
            isBlind ? Error{"This layer is hidden. Show it to draw on it."} : edit, gesture_);
    };
    images_.clear();
    connect(&document, &Document::spliced, this, &LevelSession::follow);
    connect(&document, &Document::changed, this, &LevelSession::noteChanges);
    connect(&document, &Document::replaced, this, [this] {
        level_ = {};
        bench_.layer = -1;
        tileTools_.forgetInk();
        entityTools_.setModel(nullptr);
        images_.clear();
    });
}

bool LevelSession::refresh() {
    const auto levels = document_.project().records("levels");
    RecordKey key = document_.selection().key;
    if (key.type != "levels" || key.id.empty()) {
        key = document_.project().find(level_.key) || levels.empty() ? level_.key
                                                                     : levels.front()->key;
    }
    if (const Json* value = document_.resolved({key}); value == nullptr || !value->is_object()) {
        isStale_ = true;
        return false;
    }
    if (isStale_ || key != level_.key) {
        load(key);
    }
    takeSelection();
    chooseInks();
    return true;
}

void LevelSession::load(const RecordKey& key) {
    document_.settle();
    const Level former = std::exchange(level_, Level(document_.project().sharedCatalog(),
                                                     *document_.analysis().resolved().find(key)));
    isStale_ = false;
    picture_.invalidate();
    tileTools_.reset();
    entityTools_.reset();
    knownSelection_ = {};
    if (former.key != key) {
        images_.clear();
        if (!level_.tilesets.empty() && level_.tilesets != former.tilesets) {
            tileTools_.forgetInk();
        }
        bench_.layer = static_cast<int>(std::ranges::find_if(level_.layers, &Layer::hasCells) -
                                        level_.layers.begin());
    }
    bench_.layer = std::min(std::max(bench_.layer, 0), static_cast<int>(level_.layers.size()) - 1);
    findProblems();
    if (former.key != key || former.pixelSize() != level_.pixelSize()) {
        Q_EMIT opened();
    }
    Q_EMIT looksChanged();
}

void LevelSession::follow(const SpliceSet& changes) {
    if (isStale_ || changes.key != level_.key) {
        return;
    }
    for (const Splice& splice : changes.splices) {
        const CellBox cells = level_.apply(splice);
        if (splice.pointer == "/tilesets") {
            // Undoing may give a tileset's position to another.
            picture_.invalidate();
        } else {
            picture_.invalidate(cells);
        }
    }
    if (gesture_ == Gesture::None) {
        tileTools_.reset();
    }
    const auto shifts = [](const Splice& splice) { return !splice.before || !splice.after; };
    if (gesture_ == Gesture::None && std::ranges::any_of(changes.splices, shifts)) {
        entityTools_.reset();
        if (placeOf(document_.selection().pointer).second >= 0) {
            tellSelection();
        }
    }
    Q_EMIT looksChanged();
    if (std::ranges::any_of(changes.splices, [](const Splice& splice) {
            return placeOf(splice.pointer).second < 0;
        })) {
        Q_EMIT choicesChanged();
    }
}

void LevelSession::noteChanges(const std::set<RecordKey>& records) {
    isStale_ = isStale_ || (records.contains(level_.key) && document_.catchingUpOn() != level_.key);
    if (std::ranges::count(records, "tilesets", &RecordKey::type) != 0) {
        images_.clear();
        picture_.invalidate();
    }
    findProblems();
    Q_EMIT looksChanged();
}

void LevelSession::findProblems() {
    problems_.clear();
    for (const Diagnostic& problem : document_.diagnosticsOf(level_.key)) {
        problems_.insert(placeOf(problem.pointer));
    }
}

Layer::Kind LevelSession::layerKind() const {
    return hasLevel() && bench_.layer >= 0 ? bench_.own().kind : Layer::Kind::Unknown;
}

Tools* LevelSession::tools() {
    const Layer::Kind kind = layerKind();
    if (kind == Layer::Kind::Entities) {
        return &entityTools_;
    }
    return kind == Layer::Kind::Tiles || kind == Layer::Kind::Collision ? &tileTools_ : nullptr;
}

void LevelSession::chooseLayer(int layer) {
    if (std::exchange(bench_.layer, layer) != layer) {
        tileTools_.reset();
        entityTools_.reset();
        chooseInks();
        Q_EMIT choicesChanged();
        Q_EMIT looksChanged();
    }
}

void LevelSession::chooseTool(Tool tool) {
    bench_.tool = tool;
    Q_EMIT choicesChanged();
    Q_EMIT looksChanged();
}

void LevelSession::endStroke() {
    gesture_ = Gesture::None;
    if (layerKind() == Layer::Kind::Entities) {
        tellSelection();
    }
    Q_EMIT choicesChanged();
    Q_EMIT looksChanged();
}

void LevelSession::cancelStroke() {
    tileTools_.reset();
    entityTools_.reset();
    if (gesture_ != Gesture::None) {
        document_.cancel(gesture_);
    }
    endStroke();
}

void LevelSession::withTools(const std::function<void(Tools&)>& act) {
    if (gesture_ == Gesture::None && refresh() && tools() != nullptr) {
        beginStroke();
        act(*tools());
        endStroke();
    }
}

bool LevelSession::edit(const std::function<Edit(const Project&)>& make) {
    document_.settle();
    if (!refresh()) {
        return false;
    }
    const Edit edit = make(document_.project());
    if (!document_.apply(edit)) {
        return false;
    }
    document_.select({level_.key, edit->pointer});
    return refresh();
}

void LevelSession::takeSelection() {
    const Location& selection = document_.selection();
    if (selection.key != level_.key || std::exchange(knownSelection_, selection) == selection) {
        return;
    }
    const auto [layer, entry] = placeOf(selection.pointer);
    if (layer < 0 || layer >= std::ssize(level_.layers)) {
        entityTools_.reset();
        return;
    }
    chooseLayer(layer);
    std::vector<int> entities = {entry};
    for (const Location& row : document_.selectedRows()) {
        entities.push_back(placeOf(row.pointer).second);
    }
    entityTools_.select(entities);
    if (entry >= 0 && entry < std::ssize(bench_.own().entities)) {
        Q_EMIT wanted(pointOf(bench_.own().entities[entry].area.centre()));
    }
    Q_EMIT looksChanged();
}

void LevelSession::tellSelection() {
    std::vector<Location> rows;
    for (const int entity : entityTools_.selection()) {
        rows.push_back({level_.key, entityPointer(bench_.layer, entity)});
    }
    knownSelection_ = rows.empty() ? Location{level_.key} : rows.front();
    document_.selectInTable(knownSelection_, std::move(rows));
}

/// So that the first click paints something.
void LevelSession::chooseInks() {
    if (layerKind() == Layer::Kind::Entities && !entityTools_.model()) {
        entityTools_.setModel(
            sharedJson(startingEntity(document_.project(), level_, "player_start")));
    }
    if (layerKind() != Layer::Kind::Tiles) {
        return;
    }
    const auto& chosen = tileTools_.ink().stamp.tilesets;
    const auto all = document_.project().records("tilesets");
    if (chosen.empty() || !document_.project().find({"tilesets", chosen.front()})) {
        const std::string first = !level_.tilesets.empty() ? level_.tilesets.front()
                                  : all.empty()            ? ""
                                                           : all.front()->key.id;
        tileTools_.setInk(images_.tileset(first) ? Ink{{{1, 1}, {Tile::of(0, 0)}, {first}}}
                                                 : Ink());
    }
}

} // namespace playbench::editor::ui
