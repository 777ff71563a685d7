#include "editor/exchange/maps/building/map_builder.h"

#include "editor/exchange/maps/map_roles.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/references.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

MapBuilder::MapBuilder(const Project& project, std::filesystem::path file, Progress progress,
                       const MapOptions& options, MapName name, Bids bids)
    : job_(project, std::move(file), options), progress_(std::move(progress)),
      name_(std::move(name)), images_(job_), tilesets_(job_, images_) {
    job_.bids = std::move(bids);
}

void MapBuilder::report(const char* stage, std::size_t done, std::size_t total) const {
    if (const Status reported = progress_.report(stage, done, total); !reported) {
        throw BadMap(reported.error().message);
    }
}

/// An extract that goes to its own level gets that level's present id in `carried`.
std::string MapBuilder::findLevel(const MapOrigin& origin, Json& carried) {
    std::string found = findTiledLevel(job_, name_, origin.part);
    if (name_.isGiven) {
        return found;
    }
    const ImportMark mark = ImportMark::of(project().find({"levels", found}));
    if (!isExtract_) {
        if (!name_.settled && isOtherFormat(mark.source.file, origin.file)) {
            note(Severity::Advice, "import-guess",
                 "The map is taken for " + inQuotes(mark.source.file) +
                     " saved in another format, so it updates the level " + inQuotes(found) + ".");
        }
        return found;
    }
    const SecondThought own = findExtractedLevel(project(), carried);
    if (!name_.settled && found == textOf(carried, "id")) {
        if (!own.reason.empty()) {
            note(Severity::Warning, "import-guess", own.reason);
        }
        carried["id"] = own.id;
        return own.id;
    }
    if (const RecordPtr from = project().find({"levels", own.id});
        from && own.id != found &&
        (mark.findExtract(origin) == nullptr ||
         ImportMark::of(from).findExtract(origin) != nullptr)) {
        note(Severity::Advice, "import-guess",
             "The map was extracted from " + inQuotes(own.id) +
                 ", but its file's name makes it the level " + inQuotes(found) + ". To update " +
                 inQuotes(own.id) + " instead, use --type levels/" + own.id + ".");
    }
    return found;
}

void MapBuilder::beginLevel(const std::string& id, const std::string& carriedBaseline) {
    isTiled_ = true;
    name_.id = id;
    Json carried = unpackJson(carriedBaseline);
    isExtract_ = !carried.is_null();
    const MapOrigin origin = {job_.files.nameOf(file()),
                              isExtract_ ? hashText(hashBytes(carriedBaseline)) : "", id};
    const std::string found = findLevel(origin, carried);
    const LevelImport& level = levels_.emplace_back(job_, found, origin, carried);
    if (!isExtract_) {
        return;
    }
    Json columns = Json::object();
    const Json all = carried.value("tilesets", Json());
    Json tilesets = Json::object();
    for (const auto& tileset : all.items()) {
        if (tileset.value().is_object()) {
            const std::string present = level.presentId({"tilesets", tileset.key()});
            tilesets[present] = tileset.value();
            columns[present] = numberOf(carried["columns"], tileset.key());
            job_.formerImages.merge(imagesIn(tileset.value()));
        }
    }
    job_.formerImages.merge(imagesIn(carried.value("level", Json())));
    tilesets_.setExtract(origin, std::move(tilesets), std::move(columns));
}

std::vector<std::string> MapBuilder::beginLevels(const std::vector<WantedLevel>& levels) {
    std::vector<std::string> ids = findLdtkLevels(job_, name_, levels);
    const std::string source = job_.files.nameOf(file());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        report("Finding the levels", index, ids.size());
        levels_.emplace_back(job_, ids[index], MapOrigin{source, levels[index].part(), name_.id});
    }
    return ids;
}

std::string MapBuilder::bringTileset(const std::string& name, const Json& tileset,
                                     const TilesetSource& source) {
    std::string stem = idFromText(source.record.empty() ? name : source.record);
    stem = stem.empty() ? name_.id : stem;
    if (rehearsed_.is_object()) {
        rehearsed_[stem] = tileset;
        return stem;
    }
    TilesetSource present = source;
    present.record = source.record.empty() ? "" : presentId({"tilesets", source.record});
    return tilesets_.add(stem, tileset, present);
}

int MapBuilder::useTileset(const std::string& id) {
    const int position = positionOrAdded(levels_.at(read_).tilesets, presentId({"tilesets", id}));
    if (position >= Tile::mostSets) {
        throw BadMap("It is past the limit of 256 tilesets in a level.");
    }
    return position;
}

std::string MapBuilder::knownTileset(const std::string& id) const {
    const std::string present = presentId({"tilesets", id});
    return project().find({"tilesets", present}) ? present : "";
}

std::string MapBuilder::presentId(const RecordKey& key) const {
    return read_ < levels_.size() ? levels_[read_].presentId(key) : key.id;
}

/// By its id, a former id, or else its id or name in another spelling if that means only one.
std::string MapBuilder::lookUp(const RecordKey& key) {
    if (project().find(key) || isBuiltIn(key) ||
        (key.type == "levels" && job_.levels.contains(key.id))) {
        return key.id;
    }
    const auto [words, isNew] = spellings_.try_emplace(key.type);
    for (const bool isName : {false, true}) {
        std::map<std::string, std::string> found;
        for (const RecordPtr& record :
             isNew ? project().records(key.type) : std::span<RecordPtr>()) {
            const std::string name = record->value ? textOf(*record->value, "name") : "";
            const auto [entry, isFirst] =
                found.emplace(folded(isName ? name : record->key.id), record->key.id);
            entry->second = isFirst ? entry->second : "";
        }
        found.erase("");
        words->second.merge(found);
    }
    if (std::string present = presentId(key); present != key.id) {
        return present;
    }
    const auto same = words->second.find(folded(key.id));
    return same != words->second.end() ? same->second : "";
}

void MapBuilder::giveRole(Json& entity, const std::string& category, const Json& enumWords) {
    if (const Status given = giveRoleOfClass(entity, category, enumWords, project(),
                                             [&](const RecordKey& key) { return lookUp(key); });
        !given) {
        note(Severity::Advice, "kept-unused", given.error().message);
    }
}

void MapBuilder::finishLevel(Json level) {
    // An empty layer takes a few bytes in a file, and a whole grid here.
    if (const Json* layers = findChild(level, "layers")) {
        const auto grids = std::ranges::count_if(
            *layers, [](const Json& layer) { return layer.contains("rows"); });
        tileCount_ += static_cast<std::int64_t>(std::clamp(
                          numberOf(level, "width") * numberOf(level, "height"), 0.0, 1e9)) *
                      grids;
    }
    if (tileCount_ > 4 * limits::levelTiles) {
        throw BadMap("Its levels are past the limit of 32 million tiles in one import.");
    }
    LevelImport& read = levels_.at(read_++);
    setUnless(level, "tilesets", read.tilesets, Json::array());
    read.fresh = std::move(level);
}

std::optional<SecondThought> MapBuilder::reconsider() const {
    if (!isTiled_ || (isExtract_ && levels_.front().hasBaseline())) {
        return std::nullopt;
    }
    return reconsiderTiledLevel(job_, name_, levels_.front().id(), levels_.front().fresh,
                                isExtract_);
}

void MapBuilder::checkName(const ReadMapLevel& read) {
    if (isTiled_ && !isExtract_ && !name_.isGiven) {
        refuseSwappedMap(job_, levels_.front().id(), levels_.front().fresh, read);
        warnOfSwappedMap(job_, levels_.front().id(), levels_.front().fresh, read);
    }
}

MapPlan MapBuilder::finish() {
    for (std::size_t index = 0; index < levels_.size(); ++index) {
        report("Merging the levels", index, levels_.size());
        levels_[index].finish(images_, tilesets_);
    }
    tilesets_.finishExtracted(isExtract_ ? levels_.front().movedFrom() : "");
    for (const auto& [id, change] : tilesets_.columnChanges()) {
        std::string message = "The image of " + inQuotes(id);
        message.append(" went from ").append(std::to_string(change.before)).append(" to ");
        message.append(countOf(change.after, "column"));
        note(Severity::Advice, "import-guess",
             message.append(
                 ". Its tiles are renumbered in every level, to keep their places in it."));
    }
    renumberOtherLevels(job_, tilesets_.columnChanges());
    report("Merging the levels", 1, 1);
    // Undo and the editor show the first record.
    std::ranges::stable_partition(job_.plan.changes.patches,
                                  [](const Patch& patch) { return patch.key.type == "levels"; });
    return std::move(job_.plan);
}

std::string MapBuilder::rehearseExtract(const std::string& level,
                                        const std::function<void()>& read) {
    rehearsed_ = Json::object();
    name_.settled = level;
    read();
    Json columns = Json::object();
    for (const auto& tileset : rehearsed_.items()) {
        const ImportMark mark = ImportMark::of(project().find({"tilesets", tileset.key()}));
        columns[tileset.key()] = MapBaseline::fromText(mark.source.baseline).columns;
    }
    // The file tells two extracts of one state apart, wherever they come back from.
    return packJson({{"id", level},
                     {"file", hashText(hashBytes(job_.files.nameOf(file())))},
                     {"others", otherLevelsOf(project(), level)},
                     {"columns", columns},
                     {"level", levels_.front().fresh},
                     {"tilesets", rehearsed_},
                     {"state", stateOfLevel(project().find({"levels", level}))}});
}

void setUnless(Json& object, const char* key, const Json& value, const Json& fallback) {
    if (value == fallback) {
        object.erase(key);
    } else {
        object[key] = value.is_number_float() ? numberJson(value.get<double>()) : value;
    }
}

} // namespace playbench::editor
