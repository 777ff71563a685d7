#include "editor/exchange/maps/map_builder.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/levels/layer_edits.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/references.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "editor/schema/validator.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

void addImagesOf(const Project& project, const RecordPtr& record, std::set<std::string>& paths) {
    if (record && record->value) {
        schema::forEachField(project.schemaOf(record->key.type), *record->value,
                             [&](const schema::Field& field) {
                                 if (!field.node.asset.empty() && field.value.is_string()) {
                                     paths.insert(field.value.get<std::string>());
                                 }
                             });
    }
}

/// Without the fields that `old` leaves to a default or inherits, where they say the same.
Json withoutImplied(const Project& project, const RecordPtr& old, Json value) {
    const JsonPtr resolved = resolve(project, old).value;
    for (const auto& member : resolved->items()) {
        if (!old->value->contains(member.key()) &&
            value.value(member.key(), Json()) == member.value()) {
            value.erase(member.key());
        }
    }
    return value;
}

std::string numbered(const std::string& stem, int number) {
    return number == 1 ? stem : stem + "_" + std::to_string(number);
}

bool isSound(const Project& project, const schema::Node& branch, const Json& role) {
    bool scriptsParse = true;
    schema::forEachField(branch, role, [&](const schema::Field& field) {
        const auto script = schema::parseScript(field.node, field.value);
        scriptsParse = scriptsParse && (!script || *script);
    });
    return scriptsParse && schema::accepts(branch, role) &&
           std::ranges::all_of(referencesIn(branch, role), [&](const Reference& reference) {
               return project.find(reference.target) || isBuiltIn(reference.target);
           });
}

} // namespace

MapBuilder::MapBuilder(const Project& project, std::filesystem::path file, Progress progress)
    : project_(project), file_(std::move(file)), progress_(std::move(progress)) {
    plan_.changes.label = "import " + file_.filename().string();
}

void MapBuilder::report(const char* stage, std::size_t done, std::size_t total) const {
    if (const Status reported = progress_.report(stage, done, total); !reported) {
        throw BadMap(reported.error().message);
    }
}

void MapBuilder::note(Severity severity, const std::string& code, const std::string& message) {
    if (noted_.insert(message).second) {
        plan_.diagnostics.push_back({code, severity, message, {}, file_.filename().string()});
    }
}

void MapBuilder::beginLevel(const std::string& id, const std::string& /*carriedBaseline*/) {
    if (!addedLevels_.insert(lowerCase(id)).second) {
        throw BadMap("Two levels would have the id " + inQuotes(id) + ". Rename one of them.");
    }
    const auto namesakes = project_.namesakes({"levels", id});
    const RecordPtr old = namesakes.empty() ? nullptr : namesakes.front();
    if (old && !old->isEditable()) {
        throw BadMap(old->key.file() + " must be repaired before it can be updated.");
    }
    level_ = old ? old->key : RecordKey{"levels", id};
    // Layers that were drawn in Playbench name tilesets by their position.
    formerTilesets_ = tilesets_ =
        old ? Level(project_.sharedCatalog(), resolve(project_, old)).tilesets
            : std::vector<std::string>();
    addImagesOf(project_, old, formerImages_);
    for (const std::string& tileset : tilesets_) {
        addImagesOf(project_, project_.find({"tilesets", tileset}), formerImages_);
    }
}

std::string MapBuilder::bringImage(const std::filesystem::path& source) {
    std::string& path = pathsBySource_[source.lexically_normal()];
    if (!path.empty()) {
        return path;
    }
    auto bytes = readFile(source);
    const auto image = bytes ? content::measureImage(*bytes) : bytes.error();
    const std::string name = idFromText(source.stem().string());
    const std::string extension = idFromText(source.extension().string());
    // An extracted map names the project's own images.
    for (const std::string& own : formerImages_) {
        if (const auto present = image && std::filesystem::path(own).filename() == source.filename()
                                     ? project_.assets()(own)
                                     : Error();
            present && *present == *bytes) {
            return path = *takenPaths_.insert(own).first;
        }
    }
    for (int number = 1;; ++number) {
        path = "assets/tilesets/" + numbered(name.empty() ? "image" : name, number) + "." +
               (extension.empty() ? "png" : extension);
        const auto present = project_.assets()(path);
        const bool isSame = present && image && *present == *bytes;
        if ((isSame || !present || formerImages_.contains(path)) &&
            takenPaths_.insert(path).second) {
            if (image && !isSame) {
                plan_.images.push_back(
                    {path, present ? std::optional(*present) : std::nullopt, std::move(*bytes)});
            } else if (!image) {
                note(Severity::Warning, "missing-asset",
                     "The image " + inQuotes(source.filename().string()) + " was not copied. " +
                         (bytes ? image.error().message : "It is not where the map says.") +
                         " Put it at " + path + ".");
            }
            return path;
        }
    }
}

int MapBuilder::addTileset(const std::string& name, const Json& tileset, bool isShared) {
    const std::string stem = idFromText(name).empty() ? level_.id : idFromText(name);
    for (int number = 1;; ++number) {
        const auto namesakes = project_.namesakes({"tilesets", numbered(stem, number)});
        const RecordPtr old = namesakes.empty() ? nullptr : namesakes.front();
        const RecordKey key = old ? old->key : RecordKey{"tilesets", numbered(stem, number)};
        if (const auto added = addedTilesets_.find(lowerCase(key.id));
            added != addedTilesets_.end()) {
            if (added->second.second == tileset) {
                return useTileset(added->second.first);
            }
        } else if (!old || old->isEditable()) {
            const Json value =
                old ? withoutImplied(project_, old, updatedTileset(*old->value, tileset)) : tileset;
            if (!old || value == *old->value || isOnlyOurs(key, isShared)) {
                addedTilesets_[lowerCase(key.id)] = {key.id, tileset};
                store(key, value);
                return useTileset(key.id);
            }
        }
    }
}

int MapBuilder::useTileset(const std::string& id) {
    const int position = positionOrAdded(tilesets_, id);
    if (position >= Tile::mostSets) {
        throw BadMap("It is past the limit of 256 tilesets in a level.");
    }
    return position;
}

bool MapBuilder::isOnlyOurs(const RecordKey& key, bool isShared) const {
    const auto isOtherUser = [&](const RecordPtr& level) {
        const Json* listed = level->value ? findChild(*level->value, "tilesets") : nullptr;
        return level->key != level_ && listed != nullptr &&
               std::count(listed->begin(), listed->end(), key.id) != 0;
    };
    return std::ranges::count(formerTilesets_, key.id) != 0 &&
           (isShared || std::ranges::none_of(project_.records("levels"), isOtherUser));
}

void MapBuilder::giveRole(Json& entity, const std::string& category) {
    if (category.empty()) {
        return;
    }
    const std::string word = folded(category);
    const auto& kinds = roleSchema(project_.catalog()).variants;
    const auto kind =
        std::ranges::find(kinds, word == "player" || word == "start" ? "playerstart" : word,
                          [](const schema::Property& one) { return folded(one.key); });
    if (kind != kinds.end()) {
        Json role = {{"kind", kind->key}};
        Json rest = entity.value("properties", Json::object());
        for (const auto& [key, field] : kind->node->properties) {
            if (key != "kind" && rest.contains(key)) {
                role[key] = rest[key];
                rest.erase(key);
            }
        }
        if (isSound(project_, *kind->node, role)) {
            entity["role"] = role;
            setUnless(entity, "properties", rest, Json::object());
            return;
        }
        note(Severity::Advice, "kept-unused",
             "Something of the class " + inQuotes(category) +
                 " became a marker, because its properties do not fit the role " +
                 inQuotes(kind->key) + ".");
    }
    entity["role"] = {{"kind", "marker"}, {"category", category}};
}

void MapBuilder::finishLevel(Json level) {
    // An empty layer takes a few bytes in a file, and a whole grid here.
    const auto grids = std::ranges::count_if(
        level["layers"], [](const Json& layer) { return layer.contains("rows"); });
    tileCount_ += level["width"].get<std::int64_t>() * level["height"].get<std::int64_t>() * grids;
    if (tileCount_ > 4 * limits::levelTiles) {
        throw BadMap("Its levels are past the limit of 32 million tiles in one import.");
    }
    setUnless(level, "tilesets", tilesets_, Json::array());
    const RecordPtr old = project_.find(level_);
    if (store(level_, old ? updatedLevel(old, std::move(level)) : std::move(level))) {
        (old ? plan_.updated : plan_.created).push_back(level_.id);
    } else {
        ++plan_.unchanged;
    }
}

Json MapBuilder::updatedLevel(const RecordPtr& old, Json level) {
    const auto originOf = [](const Json& one) {
        const Json origin = one.value("origin", Json());
        return Cell{static_cast<int>(numberOf(origin, "x")),
                    static_cast<int>(numberOf(origin, "y"))};
    };
    RecordPtr base = old;
    if (const Cell shift = originOf(*old->value) - originOf(level); shift != Cell()) {
        const Edit moved =
            resizeLevel(project_, Level(project_.sharedCatalog(), resolve(project_, old)),
                        {level["width"], level["height"]}, shift);
        if (!moved) {
            throw BadMap(moved.error().message);
        }
        base = moved->patches.front().after;
    }
    return withoutImplied(project_, old, editor::updatedLevel(*base->value, std::move(level)));
}

/// Returns whether that changes anything.
bool MapBuilder::store(const RecordKey& key, Json value) {
    const RecordPtr old = project_.find(key);
    if (old && *old->value == value) {
        return false;
    }
    const schema::Node& root = project_.schemaOf(key.type);
    for (const schema::Violation& violation : schema::validate(root, value)) {
        // A team's own required field is for the checks to ask for.
        if (violation.code == "out-of-range" || violation.code == "wrong-length") {
            throw BadMap("In what would be " + key.name() + violation.pointer + ": " +
                         violation.message);
        }
    }
    plan_.changes.patches.push_back({key, old, makeRecord(key, root, std::move(value))});
    if (plan_.changes.patches.back().after->bytes->size() > limits::fileBytes) {
        throw BadMap(key.file() + " would be past the limit of 64 MiB.");
    }
    return true;
}

MapPlan MapBuilder::finish() {
    // Undo and the editor show the first record.
    std::ranges::stable_partition(plan_.changes.patches,
                                  [](const Patch& patch) { return patch.key.type == "levels"; });
    return std::move(plan_);
}

void setUnless(Json& object, const char* key, const Json& value, const Json& fallback) {
    if (value == fallback) {
        object.erase(key);
    } else {
        object[key] = value.is_number_float() ? numberJson(value.get<double>()) : value;
    }
}

} // namespace playbench::editor
