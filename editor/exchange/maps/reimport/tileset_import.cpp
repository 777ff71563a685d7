#include "editor/exchange/maps/reimport/tileset_import.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/exchange/maps/reimport/parallel_maps.h"
#include "editor/exchange/maps/reimport/record_merge.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// Whether two tilesets are cut from the same pictures in the same way.
bool looksAlike(const Json& one, const Json& other) {
    const auto images = imagesIn(one);
    return images == imagesIn(other) && textOf(one, "image") == textOf(other, "image") &&
           (!images.empty() || textOf(one, "name") == textOf(other, "name")) &&
           std::ranges::all_of(std::array{"tile_width", "tile_height"}, [&](const char* key) {
               return !one.contains(key) || !other.contains(key) || one[key] == other[key];
           });
}

std::vector<MapOrigin> placesOf(const ImportMark& mark) {
    std::vector<MapOrigin> places = mark.copies;
    if (!mark.source.file.empty()) {
        places.push_back({mark.source.file, mark.source.part});
    }
    return places;
}

/// They are sorted, so that importing two maps in turn writes nothing.
ImportMark withPlaces(ImportMark mark, std::vector<MapOrigin> places, const std::string& baseline) {
    if (!places.empty()) {
        std::ranges::sort(places, {}, &MapOrigin::file);
        mark.source = {places.front().file, places.front().part, "", baseline};
        mark.copies.assign(std::next(places.begin()), places.end());
    }
    return mark;
}

} // namespace

void TilesetImport::setExtract(const MapOrigin& extract, Json tilesets, Json columns) {
    extractedColumns_ = std::move(columns);
    extract_ = {extract.file, extract.part};
    extractedTilesets_ = std::move(tilesets);
}

std::string TilesetImport::add(const std::string& stem, const Json& tileset,
                               const TilesetSource& source) {
    MapOrigin origin = {job_.files.nameOf(source.file), source.part, source.record};
    for (const Added& one : added_) {
        if (one.origin == origin && one.tileset == tileset) {
            return one.id;
        }
        // A map may give two of its tilesets one name.
        origin.part += one.origin == origin ? "+" : "";
    }
    Added added = {origin, tileset, findExtracted(source, tileset).value_or("")};
    origin.name.clear();
    if (const Known* one = added.id.empty() ? find(stem, tileset, origin) : nullptr) {
        added.id = update(*one, stem, tileset, origin, source.columns);
    } else if (added.id.empty()) {
        origin.baseline = MapBaseline{tileset, {}, source.columns}.toText();
        added.id = create(stem, tileset, {"", origin, {}, {}, images_.originsIn(tileset)});
    }
    takenIds_.insert(lowerCase(added.id));
    return added_.emplace_back(std::move(added)).id;
}

const std::vector<TilesetImport::Known>& TilesetImport::known() {
    if (!known_) {
        std::vector<Known>& all = known_.emplace();
        for (const RecordPtr& record : job_.project.records("tilesets")) {
            const ImportMark mark = ImportMark::of(record);
            all.push_back({record, mark, MapBaseline::fromText(mark.source.baseline)});
        }
    }
    return *known_;
}

const TilesetImport::Known* TilesetImport::find(const std::string& stem, const Json& tileset,
                                                const MapOrigin& origin) {
    std::vector<std::pair<std::tuple<int, bool, bool>, const Known*>> found;
    for (const Known& one : known()) {
        const std::string& id = one.record->key.id;
        const bool isFormer = job_.formerTilesets.contains(id);
        if (!one.record->isEditable()) {
            if (isFormer) {
                throw BadMap(one.record->key.file() +
                             " must be repaired before it can be updated.");
            }
            continue;
        }
        if (const int rank = rankOf(one, stem, tileset, origin); rank > 0) {
            found.emplace_back(std::tuple(rank, isFormer, one.mark.id == id), &one);
        }
    }
    std::ranges::stable_sort(found, std::greater(), [](const auto& one) { return one.first; });
    for (const auto& [rank, one] : found) {
        const RecordKey& key = one->record->key;
        if (job_.bids.win(key.name(), std::get<0>(rank), takenIds_.contains(lowerCase(key.id)))) {
            return one;
        }
    }
    return nullptr;
}

/// How sure it is that the record is this tileset. 0 if it is not.
int TilesetImport::rankOf(const Known& one, const std::string& stem, const Json& tileset,
                          const MapOrigin& origin) const {
    const std::vector<MapOrigin> places = placesOf(one.mark);
    const bool isFormer = job_.formerTilesets.contains(one.record->key.id);
    const bool isAlike = looksAlike(
        one.baseline.value.is_object() ? one.baseline.value : *one.record->value, tileset);
    if (places.empty()) {
        // It came before there were marks, or was made in Playbench.
        const bool isNamesake = lowerCase(one.record->key.id) == lowerCase(stem);
        const bool hasImages = !imagesIn(tileset).empty();
        if (isFormer) {
            return (isNamesake ? 2 : 0) + (isAlike ? 1 : 0);
        }
        return isNamesake && isAlike && (hasImages || *one.record->value == tileset) ? 1 : 0;
    }
    int rank = one.baseline.value == tileset ? 2 : 0;
    for (const MapOrigin& place : places) {
        const bool isGone = job_.files.isGone(place.file);
        const bool isNamesake =
            place.part == origin.part && std::filesystem::path(place.file).filename() ==
                                             std::filesystem::path(origin.file).filename();
        if (place.isAt(origin)) {
            rank = std::max(rank, 8);
        } else if (place.part == origin.part && isOtherFormat(place.file, origin.file)) {
            rank = std::max(rank, 7);
        } else if (isFormer && (isNamesake || (place.part == origin.part && !place.part.empty()))) {
            rank = std::max(rank, 6);
        } else if (isFormer && isAlike) {
            rank = std::max(rank, place.file == origin.file ? 5 : 4);
        } else if (isGone && isNamesake && isAlike) {
            rank = std::max(rank, 3);
        }
    }
    return rank;
}

/// Whether changing it would change a level that has it from another place.
bool TilesetImport::isUsedElsewhere(const Known& one, const MapOrigin& origin) const {
    const bool isUnmarked = one.mark.source.file.empty();
    const bool hasOtherPlace =
        isUnmarked ? !origin.part.empty() : !otherPlaces(one.mark, origin.file).empty();
    const auto isOtherUser = [&](const RecordPtr& level) {
        const Json* listed = level->value ? findChild(*level->value, "tilesets") : nullptr;
        return listed != nullptr && !job_.levels.contains(level->key.id) &&
               std::ranges::count(*listed, Json(one.record->key.id)) != 0 &&
               (isUnmarked || level->value->contains(importField));
    };
    return hasOtherPlace && std::ranges::any_of(job_.project.records("levels"), isOtherUser);
}

std::string TilesetImport::create(const std::string& stem, Json value, ImportMark mark) {
    for (int number = 1;; ++number) {
        mark.id = numberedId(stem, number);
        if (job_.project.namesakes({"tilesets", mark.id}).empty() &&
            !takenIds_.contains(lowerCase(mark.id))) {
            if (number > 1) {
                job_.note(Severity::Advice, "import-guess",
                          "The tileset " + inQuotes(stem) + " differs from the project's of that " +
                              "name, so it gets the id " + inQuotes(mark.id) + ".");
            }
            job_.store({"tilesets", mark.id}, std::move(value), mark);
            return mark.id;
        }
    }
}

/// The places that still define it, but for those in `file`.
std::vector<MapOrigin> TilesetImport::otherPlaces(const ImportMark& mark,
                                                  const std::string& file) const {
    std::vector<MapOrigin> others = placesOf(mark);
    std::erase_if(others, [&](const MapOrigin& place) {
        return place.file == file || job_.files.mayHaveMoved(place.file, file);
    });
    return others;
}

std::string TilesetImport::update(const Known& one, const std::string& stem, const Json& tileset,
                                  MapOrigin origin, int columns) {
    const RecordKey& key = one.record->key;
    std::vector<MapOrigin> places = otherPlaces(one.mark, origin.file);
    const bool isSame = one.baseline.value == tileset;
    MapBaseline baseline = one.baseline;
    Json value = merged(one.record, baseline, tileset, columns);
    const bool isAsItWas = isSame && baseline.overruled == one.baseline.overruled &&
                           baseline.columns == one.baseline.columns;
    const std::string text = isAsItWas ? one.mark.source.baseline : baseline.toText();
    const Json own = job_.ownValue(one.record, tileset);
    if (!isSame && (one.baseline.value.is_object() || value != own) &&
        isUsedElsewhere(one, origin)) {
        // Two maps each had a copy of it, and only this one's has changed.
        columnChanges_.erase(key.id);
        job_.store(key, own, withPlaces(one.mark, places, one.mark.source.baseline));
        origin.baseline = text;
        return create(stem, std::move(value), {"", origin, {}, {}, images_.originsIn(tileset)});
    }
    places.resize(isSame ? places.size() : 0);
    places.push_back(origin);
    ImportMark mark = withPlaces(one.mark, places, text);
    if (const auto change = columnChanges_.find(key.id); change != columnChanges_.end()) {
        renumberTilesetExtracts(mark, change->second);
    }
    if (mark.source.isAt(origin)) {
        mark.images = images_.originsIn(tileset);
    }
    job_.store(key, std::move(value), mark);
    return key.id;
}

/// Empty if the project has no such tileset, or another one under its id.
std::optional<std::string> TilesetImport::findExtracted(const TilesetSource& source, Json tileset) {
    const std::string& id = source.record;
    const RecordPtr record = id.empty() ? nullptr : job_.project.find({"tilesets", id});
    if (!record) {
        return std::nullopt;
    }
    if (takenIds_.contains(lowerCase(id))) {
        job_.bids.win(record->key.name(), Bids::certain, true);
        return id;
    }
    if (!record->isEditable()) {
        throw BadMap(record->key.file() + " must be repaired before it can be updated.");
    }
    if (!job_.formerTilesets.contains(id) && !looksAlike(job_.ownValue(record, tileset), tileset)) {
        return std::nullopt;
    }
    const Json* carried = findChild(extractedTilesets_, id);
    Json extracted = carried != nullptr ? *carried : Json();
    catchUpWithColumns(record, source.columns, extracted, tileset);
    extracted_.push_back({record, std::move(extracted), std::move(tileset)});
    return id;
}

bool TilesetImport::hasChangedExtracted() const {
    return std::ranges::any_of(extracted_, [](const Extracted& one) {
        return one.start.is_object() && one.start != one.tileset;
    });
}

void TilesetImport::finishExtracted(const std::string& movedFrom) {
    for (const Extracted& one : extracted_) {
        ImportMark mark = ImportMark::of(one.record);
        MapBaseline baseline = extractBaseline(mark, one, movedFrom);
        const MapBaseline former = baseline;
        Json value = merged(one.record, baseline, one.tileset, 0);
        const bool isAsItWas =
            baseline.value == former.value && baseline.overruled == former.overruled;
        const bool isNewPlace = mark.findExtract(extract_) == nullptr && former.value != one.start;
        if (!extract_.part.empty() && (!isAsItWas || isNewPlace)) {
            mark.rememberExtract({extract_.file, extract_.part, "", baseline.toText()}, movedFrom);
        }
        job_.store(one.record->key, std::move(value), mark);
    }
}

/// An import may have renumbered the tiles since the map was extracted. `columns` are the map's.
void TilesetImport::catchUpWithColumns(const RecordPtr& record, int columns, Json& extracted,
                                       Json& tileset) {
    const std::string& id = record->key.id;
    const MapBaseline present = MapBaseline::fromText(ImportMark::of(record).source.baseline);
    const auto former =
        static_cast<int>(std::clamp<double>(numberOf(extractedColumns_, id), 0, Tile::mostInASet));
    if (former == 0 || present.columns == 0 || former == present.columns ||
        numberOf(present.value, "tile_width") != numberOf(tileset, "tile_width")) {
        return;
    }
    renumberEntries(extracted, changesSinceExtract_[id] = {former, present.columns});
    // Tiled adjusts the tiles when it finds that the image has changed.
    if (columns != present.columns) {
        const ColumnChange change = {columns > 0 ? columns : former, present.columns};
        renumberEntries(tileset, changesSinceSave_[id] = change);
        job_.note(Severity::Advice, "import-guess",
                  "The map counts " + countOf(change.before, "column") + " in the image of " +
                      inQuotes(id) + ", which now has " + std::to_string(change.after) +
                      ". Its tiles are renumbered to keep their places in the image.");
    }
}

/// What this file gave the last time, or an earlier version of it under another name.
MapBaseline TilesetImport::extractBaseline(const ImportMark& mark, const Extracted& one,
                                           const std::string& movedFrom) {
    if (const MapOrigin* last = mark.findExtract(extract_)) {
        return MapBaseline::fromText(last->baseline);
    }
    if (const MapOrigin* last = mark.findExtract({movedFrom, extract_.part})) {
        MapBaseline earlier = MapBaseline::fromText(last->baseline);
        if (!holdsChanges(job_.project, "tilesets", one.start, earlier.value, one.tileset)) {
            keepBeforeMovedExtract(job_, *one.record, movedFrom);
        }
        return earlier;
    }
    for (const MapOrigin& other : mark.extracts) {
        MapBaseline earlier =
            MapBaseline::fromText(other.part == extract_.part ? other.baseline : "");
        if (holdsChanges(job_.project, "tilesets", one.start, earlier.value, one.tileset)) {
            return earlier;
        }
    }
    return {one.start};
}

void TilesetImport::followColumns(const RecordPtr& record, Json& ours, MapBaseline& baseline,
                                  ColumnChange change) {
    const Json dropped = renumberEntries(ours, change);
    if (dropped != renumberEntries(baseline.value, change) && !dropped.empty()) {
        job_.note(Severity::Warning, "left-out",
                  record->key.name() + ": Its image no longer has the column of " +
                      countOf(dropped.size(), "tile") + " with settings. Its former version is " +
                      "kept as " + job_.backUp(record->key.file(), record->bytes.value_or("")) +
                      ".");
    }
    baseline.overruled = Json();
    columnChanges_[record->key.id] = change;
}

/// Also moves the baseline on.
Json TilesetImport::merged(const RecordPtr& record, MapBaseline& baseline, const Json& tileset,
                           int columns) {
    Json ours = job_.ownValue(record, tileset);
    if (const ColumnChange change = {baseline.columns, columns};
        change.before > 0 && change.after > 0 && change.before != change.after &&
        numberOf(baseline.value, "tile_width") == numberOf(tileset, "tile_width") &&
        !isRepacked(job_, record, change)) {
        followColumns(record, ours, baseline, change);
    }
    auto [merge, base] = job_.startMerge(baseline, tileset);
    Json theirs = tileset;
    if (base == nullptr && ours.contains("name")) {
        theirs["name"] = ours["name"];
    }
    Json value = mergeImportedTileset({base != nullptr ? base : &ours, &ours, &theirs},
                                      job_.project.catalog(), merge);
    job_.noteMerge(*record, merge);
    baseline = nextBaseline(baseline, tileset, merge);
    baseline.columns = columns;
    return value;
}

} // namespace playbench::editor
