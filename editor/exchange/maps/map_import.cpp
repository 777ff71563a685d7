#include "editor/exchange/maps/map_import.h"

#include "editor/exchange/maps/map_builder.h"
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

} // namespace

std::string MapPlan::summary() const {
    return countOf(created.size(), "level") + " created, " + std::to_string(updated.size()) +
           " updated, " + std::to_string(unchanged) + " unchanged" +
           (conflicts == 0 ? "" : ", " + countOf(conflicts, "conflict"));
}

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
        const Json map = readMapFile(file);
        MapBuilder builder(project, file, progress, options, {level, !id.empty()});
        if (isLdtk(map)) {
            readLdtk(builder, map, level);
        } else if (isTiled(map) || textOf(map, "type") == "map") {
            readTiledMap(builder, map, level);
        } else {
            throw BadMap("It is no Tiled map or LDtk project. A tileset or an LDtk level comes in "
                         "with the file that uses it.");
        }
        const auto thought = builder.reconsider();
        if (!thought) {
            return builder.finish();
        }
        MapBuilder second(project, file, progress, options, {level, false, thought->id});
        second.note(Severity::Warning, "import-guess", thought->reason);
        readTiledMap(second, map, level);
        return second.finish();
    } catch (const BadMap& failure) {
        return Error{file.filename().string() + ": " + failure.what() + " Nothing was imported."};
    }
}

} // namespace playbench::editor
