#include "editor/exchange/maps/reimport/level_import.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/exchange/maps/reimport/level_finding.h"
#include "editor/exchange/maps/reimport/level_framing.h"
#include "editor/exchange/maps/reimport/record_merge.h"
#include "editor/project/references.h"
#include "runtime/base/hash.h"

namespace playbench::editor {

namespace {

/// What a merge needs of a level that extends another, whether or not the file speaks of it.
Json withFrameFields(const Json& level) {
    Json fields = Json::object();
    for (const char* key : {"width", "height", "tile_size", "tile_height", "tilesets", "layers"}) {
        fields[key] = nullptr;
    }
    for (const auto& member : level.items()) {
        fields[member.key()] = nullptr;
    }
    return fields;
}

std::vector<std::string> tilesetsListedIn(const Json& level) {
    const Json* ids = findChild(level, "tilesets");
    return LevelVersion{{{"tilesets", ids != nullptr ? *ids : Json()}}, {}, {}, {}}.tilesets();
}

/// `Value` is Json, const or not.
template <class Value, class Visit>
void forEachRole(Value& level, Visit visit) {
    if (!level.is_object() || !level.contains("layers")) {
        return;
    }
    for (Value& layer : level["layers"]) {
        if (layer.is_object() && layer.contains("entities")) {
            for (Value& entity : layer["entities"]) {
                if (entity.is_object() && entity.contains("role")) {
                    visit(textOf(entity, "id"), entity["role"]);
                }
            }
        }
    }
}

/// With the numbers that its tiles have after those changes. It stays as it is if it has errors.
Json withNewColumns(Json value, const std::map<std::string, ColumnChange>& changes) {
    const std::vector<std::string> ids = tilesetsListedIn(value);
    const auto isChanged = [&](const std::string& id) { return changes.contains(id); };
    auto level = std::ranges::any_of(ids, isChanged) ? readLevelVersion(value) : std::nullopt;
    if (!level) {
        return value;
    }
    changeTiles(*level, [&](Tile tile) {
        const auto change =
            tile.set() < std::ssize(ids) ? changes.find(ids[tile.set()]) : changes.end();
        return change == changes.end()
                   ? tile
                   : Tile::of(tile.set(), change->second.apply(tile.index()), tile.flips());
    });
    for (std::size_t index = 0; index < level->cells.size(); ++index) {
        if (Json& layer = level->value["layers"][index]; layer.contains("rows")) {
            layer["rows"] = rowsOfLayer(layer, level->cells[index], level->size, false);
        }
    }
    return std::move(level->value);
}

} // namespace

LevelImport::LevelImport(MapJob& job, const std::string& id, MapOrigin origin, const Json& carried)
    : job_(job), key_{"levels", id}, old_(job.project.find(key_)), origin_(std::move(origin)),
      isExtract_(carried.is_object()), mark_(ImportMark::of(old_)) {
    job.levels.insert(id);
    if (!old_) {
        return;
    }
    if (!old_->isEditable()) {
        throw BadMap(key_.file() + " must be repaired before it can be updated.");
    }
    const Json ours = job.ownValue(old_, withFrameFields(Json::object()));
    if (!isExtract_ || mark_.extract.part == origin_.part) {
        baseline_ = MapBaseline::fromText((isExtract_ ? mark_.extract : mark_.source).baseline);
    } else {
        takeCarriedBaseline(carried, ours);
    }
    job.formerImages.merge(imagesIn(ours));
    for (const std::string& tileset : tilesetsListedIn(ours)) {
        job.formerTilesets.insert(tileset);
        if (const RecordPtr record = job.project.find({"tilesets", tileset});
            record && record->value) {
            job.formerImages.merge(imagesIn(standingAlone(job.project, record)));
        }
    }
    learnRenamedRecords();
    if (isExtract_) {
        learnRenamedTilesets(tilesetsListedIn(ours));
    }
}

void LevelImport::takeCarriedBaseline(const Json& carried, const Json& ours) {
    // A teammate's project may have a level of its own under that id.
    constexpr double leastLikeness = 0.1;
    const std::string from = textOf(carried, "id");
    const Json level = carried.value("level", Json());
    if (!level.is_object() || (from != key_.id && job_.project.find({"levels", from})) ||
        (textOf(level, "name") != textOf(ours, "name") &&
         likenessOfLevels(level, ours) < leastLikeness)) {
        return;
    }
    baseline_.value = level;
    if (textOf(carried, "state") != stateOfLevel(old_)) {
        job_.note(Severity::Advice, "import-guess",
                  key_.name() + " is not as it was when this map was extracted, so only what was " +
                      "changed in Tiled is taken. To take the whole map, delete the level first.");
    }
}

std::string LevelImport::presentId(const RecordKey& key) const {
    RecordKey present = key;
    for (std::size_t step = 0; step < baseline_.renamed.size() && !job_.project.find(present);
         ++step) {
        const auto next = baseline_.renamed.find(present.name());
        if (next == baseline_.renamed.end()) {
            break;
        }
        present.id = next->second;
    }
    return job_.project.find(present) ? present.id : key.id;
}

std::vector<std::string> LevelImport::formerLayerIds() const {
    std::vector<std::string> ids;
    const Json& level = baseline_.value.is_object() || !old_ ? baseline_.value : *old_->value;
    if (const Json* layers = findChild(level, "layers")) {
        std::ranges::transform(*layers, std::back_inserter(ids),
                               [](const Json& layer) { return textOf(layer, "id"); });
    }
    return ids;
}

/// Those that the project no longer has became, in their order, those that are new in `listed`.
void LevelImport::learnRenamedTilesets(const std::vector<std::string>& listed) {
    const std::vector<std::string> former = tilesetsListedIn(baseline_.value);
    const auto isNew = [&](const std::string& id) {
        return std::ranges::count(former, id) == 0 && job_.project.find({"tilesets", id});
    };
    auto next = std::ranges::find_if(listed, isNew);
    for (const std::string& id : former) {
        if (!job_.project.find({"tilesets", id}) && next != listed.end()) {
            baseline_.renamed["tilesets/" + id] = *next;
            next = std::find_if(std::next(next), listed.end(), isNew);
        }
    }
}

/// Renaming a record has changed the roles that name it in the level, and not those in the file.
void LevelImport::learnRenamedRecords() {
    std::map<std::string, const Json*> roles;
    forEachRole(*old_->value, [&](const std::string& id, const Json& role) { roles[id] = &role; });
    roles.erase("");
    const schema::Node& node = roleSchema(job_.project.catalog());
    forEachRole(std::as_const(baseline_.value), [&](const std::string& id, const Json& role) {
        const auto ours = roles.find(id);
        if (ours == roles.end() || *ours->second == role) {
            return;
        }
        for (const Reference& reference : referencesIn(node, role)) {
            const std::string present = textOf(*ours->second, lastStep(reference.pointer));
            if (reference.place == Reference::Place::Value &&
                !job_.project.find(reference.target) &&
                job_.project.find({reference.target.type, present})) {
                baseline_.renamed.emplace(reference.target.name(), present);
            }
        }
    });
}

void LevelImport::followRenames(Json& level) const {
    if (baseline_.renamed.empty() || level.empty()) {
        return;
    }
    std::vector<std::string> ids = tilesetsListedIn(level);
    for (std::string& id : ids) {
        id = presentId({"tilesets", id});
    }
    if (!ids.empty()) {
        level["tilesets"] = ids;
    }
    const schema::Node& node = roleSchema(job_.project.catalog());
    forEachRole(level, [&](const std::string& /*id*/, Json& role) {
        for (const Reference& reference : referencesIn(node, role)) {
            if (reference.place == Reference::Place::Value) {
                role[Json::json_pointer(reference.pointer)] = presentId(reference.target);
            }
        }
    });
}

void LevelImport::finish(const ImageImport& images,
                         const std::map<std::string, ColumnChange>& changes) {
    if (!isExtract_) {
        learnRenamedTilesets(tilesets);
    }
    followRenames(baseline_.value);
    followRenames(baseline_.overruled);
    const MapBaseline former = baseline_;
    Json value = old_ ? merged(changes) : fresh;
    if (!old_) {
        baseline_.value = fresh;
    }
    MapOrigin& slot = isExtract_ ? mark_.extract : mark_.source;
    const bool isAsItWas =
        baseline_.value == former.value && baseline_.overruled == former.overruled;
    // An extract that comes back untouched leaves no trace.
    if (!isAsItWas || !isExtract_) {
        if (!isExtract_) {
            std::erase_if(baseline_.renamed,
                          [](const auto& one) { return one.first.starts_with("tilesets/"); });
        }
        origin_.baseline = isAsItWas ? slot.baseline : baseline_.toText();
        slot = origin_;
    }
    if (!isExtract_) {
        mark_.images = images.originsIn(fresh);
    }
    if (job_.store(key_, std::move(value), mark_)) {
        (old_ ? job_.plan.updated : job_.plan.created).push_back(key_.id);
    } else {
        ++job_.plan.unchanged;
    }
}

/// Also moves the baseline on.
Json LevelImport::merged(const std::map<std::string, ColumnChange>& changes) {
    Json value = withNewColumns(job_.ownValue(old_, withFrameFields(fresh)), changes);
    MapBaseline baseline = baseline_;
    baseline.value = withNewColumns(std::move(baseline.value), changes);
    auto [merge, base] = job_.startMerge(baseline, fresh);
    if (base == nullptr || *base != fresh) {
        auto ours = readLevelVersion(value);
        auto theirs = readLevelVersion(fresh);
        if (!ours || !theirs) {
            throw BadMap(key_.file() + " must be repaired before it can be updated.");
        }
        auto earlier = base != nullptr ? readLevelVersion(*base) : std::nullopt;
        merge = FieldMerge(job_.prefersFile, !earlier);
        if (!earlier && value.contains("name")) {
            theirs->value["name"] = value["name"];
        }
        LevelVersion start = earlier ? std::move(*earlier) : *ours;
        value = mergeImportedLevel({std::move(start), std::move(*ours), std::move(*theirs)},
                                   job_.project.catalog(), merge);
        job_.noteMerge(*old_, merge);
    }
    baseline_ = nextBaseline(baseline, fresh, merge);
    return value;
}

std::string stateOfLevel(const RecordPtr& level) {
    return level && level->value
               ? hashText(
                     hashBytes(level->value->dump(-1, ' ', false, Json::error_handler_t::replace)))
               : "";
}

void renumberOtherLevels(MapJob& job, const std::map<std::string, ColumnChange>& changes) {
    for (const RecordPtr& level : job.project.records("levels")) {
        if (!changes.empty() && level->isEditable() && level->value->contains("layers") &&
            !job.levels.contains(level->key.id) &&
            job.store(level->key,
                      withNewColumns(job.ownValue(level, withFrameFields(Json::object())), changes),
                      ImportMark::of(level))) {
            job.plan.updated.push_back(level->key.id);
        }
    }
}

} // namespace playbench::editor
