#pragma once

#include "editor/exchange/maps/map_fields.h"
#include "editor/exchange/maps/reimport/level_finding.h"
#include "editor/exchange/maps/reimport/level_import.h"
#include "editor/exchange/maps/reimport/swapped_maps.h"
#include "editor/exchange/progress.h"

#include <deque>

namespace playbench::editor {

/// What the readers of Tiled's and LDtk's files share. They say what the file holds; this finds the
/// project's records for it, and merges it with what was done to those. Its methods throw BadMap.
class MapBuilder {
public:
    MapBuilder(const Project& project, std::filesystem::path file, Progress progress,
               const MapOptions& options = {}, MapName name = {}, Bids bids = {});
    MapBuilder(const MapBuilder&) = delete;
    MapBuilder& operator=(const MapBuilder&) = delete;

    const Project& project() const { return job_.project; }
    const std::filesystem::path& file() const { return job_.file; }

    /// Throws once the import is cancelled.
    void report(const char* stage, std::size_t done, std::size_t total) const;

    /// Each message is listed once.
    void note(Severity severity, const std::string& code, const std::string& message) {
        job_.note(severity, code, message);
    }
    void leaveOut(const std::string& what) { note(Severity::Warning, "left-out", what); }

    /// Begins a Tiled map's level. `carriedBaseline` is from baselineOfExtract.
    void beginLevel(const std::string& id, const std::string& carriedBaseline = {});
    /// Returns the id of each of an LDtk project's levels. They are then read in this order.
    std::vector<std::string> beginLevels(const std::vector<WantedLevel>& levels);
    /// Of the level that is being read.
    const Json& formerLayers() const { return levels_.at(read_).formerLayers(); }

    /// Plans the copy, and returns the image's path in the project.
    std::string bringImage(const std::filesystem::path& source, const ImageVariant& variant = {}) {
        return images_.bring(source, variant);
    }
    /// Returns the id of its record.
    std::string bringTileset(const std::string& name, const Json& tileset,
                             const TilesetSource& source);
    /// Returns the number that the level's tiles know it by.
    int useTileset(const std::string& id);
    int addTileset(const std::string& name, const Json& tileset, const TilesetSource& source) {
        return useTileset(bringTileset(name, tileset, source));
    }
    /// The present id of a tileset that a map was extracted with. Empty if the project lacks it.
    std::string knownTileset(const std::string& id) const;

    /// Gives the entity the role that its class names, from its properties, or else a marker's.
    /// `enumWords` are as giveRoleOfClass has them.
    void giveRole(Json& entity, const std::string& category, const Json& enumWords = {});
    void finishLevel(Json level);

    /// Whether the Tiled map that was read is another level than it seemed, and must be read anew.
    std::optional<SecondThought> reconsider() const;
    /// Refuses a Tiled map that has taken another's name, and warns of one that may have.
    void checkName(const ReadMapLevel& read);
    const Bids& bids() const { return job_.bids; }
    /// What was read, if it is a Tiled map that was not extracted. Else null.
    Json sourceLevel() const { return isTiled_ && !isExtract_ ? levels_.front().fresh : Json(); }
    MapPlan finish();

    /// Has `read` give it a map as it is extracted from a level, and returns what that is to carry.
    std::string rehearseExtract(const std::string& level, const std::function<void()>& read);

private:
    std::string presentId(const RecordKey& key) const;
    std::string findLevel(const MapOrigin& origin, Json& carried);
    std::string lookUp(const RecordKey& key);

    MapJob job_;
    Progress progress_;
    MapName name_;
    ImageImport images_;
    TilesetImport tilesets_;
    std::deque<LevelImport> levels_;
    /// How many of them have been read.
    std::size_t read_ = 0;
    std::int64_t tileCount_ = 0;
    bool isTiled_ = false;
    bool isExtract_ = false;
    /// The tilesets of a rehearsal, by their ids. Null in an import.
    Json rehearsed_;
    /// For each type that a role has named: its ids, by each word that may mean them.
    std::map<std::string, std::map<std::string, std::string>> spellings_;
};

/// Sets the field unless the value is the default, so that imported files stay short.
void setUnless(Json& object, const char* key, const Json& value, const Json& fallback);

} // namespace playbench::editor
