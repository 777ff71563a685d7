#include "editor/exchange/maps/reimport/parallel_maps.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/maps/reimport/level_framing.h"
#include "editor/exchange/maps/reimport/record_merge.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

constexpr auto layerKeyPrefix = "#layers/";
constexpr auto entityKeyPrefix = "#entities/";

/// A level's layers and entities, by their keys in `renamed`.
std::map<std::string, const Json*> partsByKey(const Json& level) {
    std::map<std::string, const Json*> parts;
    const auto add = [&](const Json& parent, const char* list, const char* prefix) {
        const Json* entries = findChild(parent, list);
        for (std::size_t at = 0; entries != nullptr && entries->is_array() && at < entries->size();
             ++at) {
            parts.emplace(textOf((*entries)[at], "id").insert(0, prefix), &(*entries)[at]);
        }
    };
    add(level, "layers", layerKeyPrefix);
    if (const Json* layers = findChild(level, "layers")) {
        for (const Json& layer : *layers) {
            add(layer, "entities", entityKeyPrefix);
        }
    }
    return parts;
}

/// A copy of a map may have been made after something was added to it.
bool isSamePart(const Json& one, const Json& other) {
    const auto agree = [&](const char* pointer) {
        return areEqual(findValue(one, pointer), findValue(other, pointer));
    };
    if (one.contains("kind")) {
        return agree("/kind") && agree("/name");
    }
    return agree("/role/kind") &&
           ((agree("/x") && agree("/y")) || (one.contains("name") && agree("/name")));
}

/// The keys of all that a level has, and that its maps had when they last came.
std::set<std::string> keysInUse(const Json& level, ImportMark mark) {
    mark.extracts.push_back(mark.source);
    std::set<std::string> keys;
    for (const auto& [key, part] : partsByKey(level)) {
        keys.insert(key);
    }
    for (const MapOrigin& origin : mark.extracts) {
        const Json value = MapBaseline::fromText(origin.baseline).value;
        for (const auto& [key, part] : partsByKey(value)) {
            keys.insert(key);
        }
    }
    return keys;
}

/// Whether an earlier import has found this id for the map's own layer or entity.
bool isSeparate(const std::string& key, const std::string& id, const MapBaseline& baseline) {
    const std::string_view prefix(key.data(), key.size() - id.size());
    return std::ranges::any_of(baseline.renamed, [&](const auto& renamed) {
        return renamed.second == id && renamed.first.starts_with(prefix);
    });
}

void renameId(Json& id, const char* prefix, const MapBaseline& baseline) {
    const auto renamed = id.is_string() ? baseline.renamed.find(prefix + id.get<std::string>())
                                        : baseline.renamed.end();
    if (renamed != baseline.renamed.end()) {
        id = renamed->second;
    }
}

void renameMentions(Json& value, const MapBaseline& baseline) {
    if (!value.is_structured()) {
        renameId(value, entityKeyPrefix, baseline);
        return;
    }
    for (Json& member : value) {
        renameMentions(member, baseline);
    }
}

void renamePart(Json& part, const char* prefix, const MapBaseline& baseline) {
    if (part.contains("id")) {
        renameId(part["id"], prefix, baseline);
    }
    if (part.contains("properties")) {
        renameMentions(part["properties"], baseline);
    }
}

} // namespace

bool holdsChanges(const Project& project, const std::string& type, const Json& start,
                  const Json& earlier, const Json& later) {
    const auto mergedWith = [&](const Json& theirs) {
        FieldMerge merge(false, false);
        Json merged;
        if (type == "tilesets") {
            merged = mergeImportedTileset({&start, &later, &theirs}, project.catalog(), merge);
        } else if (const auto base = readLevelVersion(start), ours = readLevelVersion(later),
                   other = readLevelVersion(theirs);
                   base && ours && other) {
            merged = mergeImportedLevel({*base, *ours, *other}, project.catalog(), merge);
        }
        return merge.conflicts.empty() ? merged : Json();
    };
    const Json merged = start.is_object() && earlier.is_object() ? mergedWith(earlier) : Json();
    return !merged.is_null() && merged == mergedWith(start);
}

void keepBeforeMovedExtract(MapJob& job, const Record& record, const std::string& movedFrom) {
    job.note(Severity::Warning, "import-guess",
             record.key.name() + ": The map is taken for a new version of " + inQuotes(movedFrom) +
                 ", and changes some of what that brought. In case it is someone else's copy, " +
                 "the former version is kept as " +
                 job.backUp(record.key.file(), record.bytes.value_or("")) + ".");
}

void separateNewIds(MapJob& job, const Json& fresh, const RecordPtr& level, MapBaseline& baseline) {
    const auto former = partsByKey(baseline.value);
    const auto own = partsByKey(*level->value);
    const auto given = partsByKey(fresh);
    const ImportMark mark = ImportMark::of(level);
    std::set<std::string> known = keysInUse(*level->value, mark);
    known.insert(mark.retired.begin(), mark.retired.end());
    const auto isUsed = [&](const std::string& key) {
        return given.contains(key) || former.contains(key) || known.contains(key);
    };
    std::vector<std::string> sentences;
    for (const auto& [key, part] : given) {
        const std::string id = textOf(*part, "id");
        const auto namesake = own.find(key);
        if (!id.starts_with(tiledIdPrefix) || former.contains(key) ||
            isSeparate(key, id, baseline) ||
            (namesake != own.end() ? isSamePart(*part, *namesake->second) : !known.contains(key))) {
            continue;
        }
        int number = 2;
        while (isUsed(numberedId(key, number))) {
            ++number;
        }
        baseline.renamed.emplace(key, numberedId(id, number));
        std::string& sentence =
            sentences.emplace_back(part->contains("kind") ? "The layer " : "The entity ");
        sentence.append(inQuotes(id))
            .append(" is added as ")
            .append(inQuotes(numberedId(id, number)));
    }
    if (!sentences.empty()) {
        job.note(Severity::Advice, "import-guess",
                 level->key.name() +
                     ": Some of what is new in the map has an id that is already in use." +
                     firstFewOf(sentences));
    }
}

void retireLostIds(ImportMark& mark, const RecordPtr& before, const Json& after) {
    const ImportMark former = ImportMark::of(before);
    if (former == mark) {
        return;
    }
    const std::set<std::string> inUse = keysInUse(after, mark);
    for (const std::string& key : keysInUse(*before->value, former)) {
        const std::string_view id = std::string_view(key).substr(key.find('/') + 1);
        if (id.starts_with(tiledIdPrefix) && !inUse.contains(key)) {
            mark.retired.insert(key);
        }
    }
}

Json withSeparateIds(Json level, const MapBaseline& baseline) {
    if (baseline.renamed.empty() || !level.contains("layers")) {
        return level;
    }
    if (level.contains("properties")) {
        renameMentions(level["properties"], baseline);
    }
    for (Json& layer : level["layers"]) {
        renamePart(layer, layerKeyPrefix, baseline);
        if (layer.contains("entities")) {
            for (Json& entity : layer["entities"]) {
                renamePart(entity, entityKeyPrefix, baseline);
            }
        }
    }
    return level;
}

} // namespace playbench::editor
