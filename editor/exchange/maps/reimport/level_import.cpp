#include "editor/exchange/maps/reimport/level_import.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/exchange/maps/reimport/level_finding.h"
#include "editor/exchange/maps/reimport/level_framing.h"
#include "editor/exchange/maps/reimport/parallel_maps.h"
#include "editor/exchange/maps/reimport/record_merge.h"
#include "editor/project/references.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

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

/// Its id, or else its place.
std::string keyOfEntity(const Json& entity) {
    return entity.contains("id")
               ? textOf(entity, "id")
               : formatNumber(numberOf(entity, "x")) + " " + formatNumber(numberOf(entity, "y"));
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
                    visit(keyOfEntity(entity), entity["role"]);
                }
            }
        }
    }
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
    extracted_ = isExtract_ ? carried.value("level", Json()) : Json();
    if (const MapOrigin* last = isExtract_ ? mark_.findExtract(origin_) : &mark_.source) {
        baseline_ = MapBaseline::fromText(last->baseline);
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
    if (!extracted_.is_object() || (from != key_.id && job_.project.find({"levels", from})) ||
        (textOf(extracted_, "name") != textOf(ours, "name") &&
         likenessOfLevels(extracted_, ours) < leastLikeness)) {
        return;
    }
    baseline_.value = extracted_;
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

const Json& LevelImport::formerLayers() const {
    static const Json none = Json::array();
    const Json* layers =
        findChild(hasBaseline() || !old_ ? baseline_.value : *old_->value, "layers");
    return layers != nullptr && layers->is_array() ? *layers : none;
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

void LevelImport::chooseExtractBaseline(const ColumnChanges& sinceExtract) {
    followRenames(extracted_);
    Json unadjusted = std::exchange(extracted_, withNewColumns(extracted_, sinceExtract));
    if (mark_.findExtract(origin_) != nullptr) {
        keepWhatIsUndone();
        return;
    }
    if (hasBaseline()) {
        baseline_.value = extracted_;
        baseline_.unadjusted = unadjusted != extracted_ ? std::move(unadjusted) : Json();
    }
    followEarlierExtract();
}

/// An extract from a new place goes on from one that has come back, if that was moved or if this
/// has all its changes. Else it is someone else's copy, which lacks them without having undone
/// them.
void LevelImport::followEarlierExtract() {
    struct Earlier {
        std::tuple<bool, double, bool, std::ptrdiff_t> rank;
        MapBaseline baseline;
        std::string movedFrom;
        bool isHeld = false;
    };
    std::optional<Earlier> best;
    for (const MapOrigin& other : mark_.extracts) {
        MapBaseline earlier =
            MapBaseline::fromText(other.part == origin_.part ? other.baseline : "");
        if (!earlier.value.is_object()) {
            continue;
        }
        followRenames(earlier.value);
        followRenames(earlier.overruled);
        const Json given = withSeparateIds(fresh, earlier);
        const bool isHeld = holdsChanges(job_.project, key_.type, extracted_, earlier.value, given);
        const bool isMoved = job_.files.mayHaveMoved(other.file, origin_.file);
        const std::tuple rank = {isOtherFormat(other.file, origin_.file),
                                 likenessOfLevels(earlier.value, given), isHeld,
                                 sharedEnding(other.file, origin_.file)};
        if ((isHeld || isMoved) && (!best || rank > best->rank)) {
            best = Earlier{rank, std::move(earlier), isMoved ? other.file : "", isHeld};
        }
    }
    if (!best) {
        return;
    }
    best->baseline.renamed.merge(baseline_.renamed);
    baseline_ = std::move(best->baseline);
    movedFrom_ = best->movedFrom;
    if (!best->isHeld) {
        keepBeforeMovedExtract(job_, *old_, movedFrom_);
    }
}

/// Nothing tells a map in which all was undone from another copy that was put in its place.
void LevelImport::keepWhatIsUndone() {
    const Json& last = baseline_.value;
    const Json given = withSeparateIds(fresh, baseline_);
    if (last != given && last != extracted_ &&
        holdsChanges(job_.project, key_.type, last, extracted_, given)) {
        job_.note(Severity::Warning, "import-guess",
                  key_.name() + ": The map has none of the changes that it had at its last " +
                      "import, so they are undone. In case it is someone else's copy, the " +
                      "level's former version is kept as " +
                      job_.backUp(key_.file(), old_->bytes.value_or("")) + ".");
    }
}

void LevelImport::separateIds() {
    fresh = withSeparateIds(std::move(fresh), baseline_);
    if (old_ && hasBaseline() && (isExtract_ || !mark_.extracts.empty())) {
        separateNewIds(job_, fresh, old_, baseline_);
        fresh = withSeparateIds(std::move(fresh), baseline_);
    }
}

void LevelImport::finish(const ImageImport& images, const TilesetImport& sets) {
    const ColumnChanges& changes = sets.columnChanges();
    if (!isExtract_) {
        learnRenamedTilesets(tilesets);
    }
    followRenames(baseline_.value);
    followRenames(baseline_.overruled);
    followRenames(baseline_.unadjusted);
    fresh = withNewColumns(std::move(fresh), sets.changesSinceSave());
    if (isExtract_ && old_) {
        chooseExtractBaseline(sets.changesSinceExtract());
    }
    separateIds();
    const MapBaseline former = baseline_;
    Json value = old_ ? merged(changes) : withoutTiledNumbers(fresh);
    if (old_) {
        noteDroppedTiles(job_, *old_, value, changes);
        renumberLevelMark(mark_, tilesetsListedIn(value), job_.project, changes);
    } else {
        baseline_.value = fresh;
    }
    remember(baseline_.value == former.value && baseline_.overruled == former.overruled &&
                 former.unadjusted.is_null() && changes.empty(),
             sets.hasChangedExtracted());
    if (!isExtract_) {
        mark_.images = images.originsIn(fresh);
    }
    if (old_) {
        retireLostIds(mark_, old_, value);
    }
    if (job_.store(key_, std::move(value), mark_)) {
        (old_ ? job_.plan.updated : job_.plan.created).push_back(key_.id);
    } else {
        ++job_.plan.unchanged;
    }
}

/// Puts the baseline into the mark. An extract that comes back untouched leaves no trace.
void LevelImport::remember(bool isAsItWas, bool hasChangedTilesets) {
    if (!isExtract_) {
        std::erase_if(baseline_.renamed,
                      [](const auto& one) { return one.first.starts_with("tilesets/"); });
        origin_.baseline = isAsItWas ? mark_.source.baseline : baseline_.toText();
        mark_.source = origin_;
        return;
    }
    const bool isTouched = hasChangedTilesets || baseline_.value != extracted_;
    if (!isAsItWas || (isTouched && mark_.findExtract(origin_) == nullptr)) {
        origin_.baseline = baseline_.toText();
        mark_.rememberExtract(origin_, movedFrom_);
    }
}

/// Tiled adjusts only the maps that are open when a sheet gets another width. The arguments are the
/// baseline with the old numbers and with the new.
bool LevelImport::isUnadjusted(const Json& before, const Json& after) {
    const bool isFromTiled = isExtract_ || origin_.part.empty();
    if (!isFromTiled || job_.prefersFile || before == after ||
        likenessOfLevels(fresh, before) <= likenessOfLevels(fresh, after)) {
        return false;
    }
    job_.note(Severity::Warning, "import-guess",
              key_.name() + ": The map still has the tile numbers from before its tileset's " +
                  "image changed in width, so Tiled shows other pictures. The level keeps its " +
                  "pictures. To take the file's numbers, use --prefer-file.");
    return true;
}

/// Also moves the baseline on.
Json LevelImport::merged(const ColumnChanges& changes) {
    Json value = withNewColumns(job_.ownValue(old_, withFrameFields(fresh)), changes);
    MapBaseline baseline = baseline_;
    baseline.value = withNewColumns(std::move(baseline.value), changes);
    baseline.overruled = withNewColumns(std::move(baseline.overruled), changes);
    const Json& before = baseline_.unadjusted.is_null() ? baseline_.value : baseline_.unadjusted;
    const Json adjusted =
        isUnadjusted(before, baseline.value) ? std::exchange(baseline.value, before) : Json();
    baseline.unadjusted = Json();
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
    if (!adjusted.is_null()) {
        baseline_.overruled = adjusted;
    }
    return value;
}

std::string stateOfLevel(const RecordPtr& level) {
    return level && level->value
               ? hashText(
                     hashBytes(level->value->dump(-1, ' ', false, Json::error_handler_t::replace)))
               : "";
}

void renumberOtherLevels(MapJob& job, const ColumnChanges& changes) {
    for (const RecordPtr& level : job.project.records("levels")) {
        if (changes.empty() || !level->isEditable() || !level->value->contains("layers") ||
            job.levels.contains(level->key.id)) {
            continue;
        }
        Json value = withNewColumns(job.ownValue(level, withFrameFields(Json::object())), changes);
        ImportMark mark = ImportMark::of(level);
        renumberLevelMark(mark, tilesetsListedIn(value), job.project, changes);
        noteDroppedTiles(job, *level, value, changes);
        if (job.store(level->key, std::move(value), mark)) {
            job.plan.updated.push_back(level->key.id);
        }
    }
}

} // namespace playbench::editor
