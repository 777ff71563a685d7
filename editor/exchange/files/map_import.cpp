#include "editor/exchange/files/map_import.h"

#include "editor/exchange/maps/building/map_builder.h"
#include "editor/exchange/maps/ldtk/ldtk_import.h"
#include "editor/exchange/maps/tiled/tiled_import.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

bool isLdtk(const Json& file) {
    return file.contains("jsonVersion") && file.contains("defs");
}

bool isTiled(const Json& file) {
    return file.contains("orientation") && file.contains("layers");
}

void readAnyMap(MapBuilder& builder, const Json& map, const std::string& level) {
    if (isLdtk(map)) {
        readLdtk(builder, map, level);
    } else if (isTiled(map) || textOf(map, "type") == "map") {
        readTiledMap(builder, map, level);
    } else {
        throw BadMap("It is no Tiled map or LDtk project. A tileset or an LDtk level comes in "
                     "with the file that uses it.");
    }
}

/// As ReadMapLevel promises.
Json levelOfOtherMap(const Project& project, const std::filesystem::path& file,
                     const MapOptions& options) {
    const std::string extension = lowerCase(file.extension().string());
    if (std::error_code ignored;
        (extension != ".tmx" && extension != ".tmj" && extension != ".json") ||
        !is_regular_file(file, ignored)) {
        return {};
    }
    try {
        const Json map = readMapFile(file);
        if (!isTiled(map)) {
            return {};
        }
        // No level has the empty id, so none is involved.
        MapBuilder builder(project, file, {}, options, {"map", true, ""});
        readTiledMap(builder, map, "map");
        return builder.sourceLevel();
    } catch (const BadMap&) {
        return {};
    }
}

/// Throws BadMap.
MapPlan planMap(const Project& project, const std::filesystem::path& file, const MapName& name,
                const Progress& progress, const MapOptions& options) {
    const Json map = readMapFile(file);
    const auto read = [&](const MapName& as) {
        auto builder = std::make_unique<MapBuilder>(project, file, progress, options, as);
        readAnyMap(*builder, map, name.id);
        if (builder->bids().isOutbid()) {
            builder =
                std::make_unique<MapBuilder>(project, file, progress, options, as, builder->bids());
            readAnyMap(*builder, map, name.id);
        }
        return builder;
    };
    auto builder = read(name);
    if (const auto thought = builder->reconsider()) {
        builder = read({name.id, false, thought->id});
        builder->note(Severity::Warning, "import-guess", thought->reason);
    } else {
        builder->checkName([&](const std::filesystem::path& other) {
            return levelOfOtherMap(project, other, options);
        });
    }
    return builder->finish();
}

} // namespace

bool isMapFile(const std::filesystem::path& file, const std::string& bytes) {
    const std::string extension = lowerCase(file.extension().string());
    if (extension != ".json") {
        return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk" ||
               extension == ".ldtkl" || extension == ".tsx" || extension == ".tsj";
    }
    const JsonPtr value = readRecord({}, bytes)->value;
    return value && (isTiled(*value) || isLdtk(*value));
}

Result<MapPlan> planMapImport(const Project& project, const std::filesystem::path& file,
                              const std::string& id, const Progress& progress,
                              const MapOptions& options) {
    const std::string level = id.empty() ? idFromText(file.stem().string()) : id;
    if (!isValidId(level)) {
        return Error{inQuotes(id.empty() ? file.stem().string() : id) +
                         " cannot be a level's id. " + std::string(idRule) +
                         " Give one with --type levels/ID.",
                     Fault::Usage};
    }
    try {
        if (const Status begun = progress.report("Reading the map", 0, 1); !begun) {
            throw BadMap(begun.error().message);
        }
        return planMap(project, file, {level, !id.empty()}, progress, options);
    } catch (const BadMap& failure) {
        return Error{file.filename().string() + ": " + failure.what() + " Nothing was imported."};
    }
}

} // namespace playbench::editor
