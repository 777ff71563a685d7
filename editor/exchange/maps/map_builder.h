#pragma once

#include "editor/exchange/maps/map_fields.h"
#include "editor/exchange/maps/map_import.h"
#include "editor/levels/level.h"

namespace playbench::editor {

/// What a tileset is known by from one import to the next.
struct TilesetSource {
    /// The file that defines it.
    std::filesystem::path file = {};
    /// Which of that file's tilesets it is. Empty if it has the file to itself.
    std::string part = {};
    /// The project's tileset that it was extracted from, if it was.
    std::string record = {};
};

/// What the readers of Tiled's and LDtk's files share: it turns what they found into changes to a
/// project. An update keeps what was added in Playbench. Its methods throw BadMap.
class MapBuilder {
public:
    MapBuilder(const Project& project, std::filesystem::path file, Progress progress);

    const Project& project() const { return project_; }
    const std::filesystem::path& file() const { return file_; }

    /// Throws once the import is cancelled.
    void report(const char* stage, std::size_t done, std::size_t total) const;

    /// Each message is listed once.
    void note(Severity severity, const std::string& code, const std::string& message);
    void leaveOut(const std::string& what) { note(Severity::Warning, "left-out", what); }

    /// The id that the level has or gets, and the tilesets that it lists already.
    void beginLevel(const std::string& id, const std::string& carriedBaseline = {});
    /// Plans the copy, and returns the image's path in the project.
    std::string bringImage(const std::filesystem::path& source);
    /// Returns its position in the level's list. One that `isShared` among files is updated even
    /// where other levels use it.
    int addTileset(const std::string& name, const Json& tileset, bool isShared);
    int addTileset(const std::string& name, const Json& tileset, const TilesetSource& source) {
        return addTileset(name, tileset, source.part.empty() || !source.record.empty());
    }
    int useTileset(const std::string& id);
    /// Gives the entity the role that its class names, from its properties, or else a marker's.
    void giveRole(Json& entity, const std::string& category);
    void finishLevel(Json level);

    MapPlan finish();

private:
    bool isOnlyOurs(const RecordKey& key, bool isShared) const;
    Json updatedLevel(const RecordPtr& old, Json level);
    bool store(const RecordKey& key, Json value);

    const Project& project_;
    std::filesystem::path file_;
    Progress progress_;
    MapPlan plan_;
    std::set<std::string> noted_;
    RecordKey level_;
    std::vector<std::string> tilesets_;
    std::vector<std::string> formerTilesets_;
    /// Those that the level and its tilesets named before.
    std::set<std::string> formerImages_;
    std::map<std::filesystem::path, std::string> pathsBySource_;
    std::set<std::string> takenPaths_;
    /// The id and what the file said, by the id in lower case.
    std::map<std::string, std::pair<std::string, Json>> addedTilesets_;
    std::set<std::string> addedLevels_;
    std::int64_t tileCount_ = 0;
};

/// Sets the field unless the value is the default, so that imported files stay short.
void setUnless(Json& object, const char* key, const Json& value, const Json& fallback);

void readTiledMap(MapBuilder& builder, const Json& map, const std::string& id);
void readLdtk(MapBuilder& builder, const Json& file, const std::string& id);

} // namespace playbench::editor
