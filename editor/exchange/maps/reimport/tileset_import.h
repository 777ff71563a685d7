#pragma once

#include "editor/exchange/maps/reimport/image_import.h"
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
    /// Of its image, if a tile keeps its place there when the image gets wider or narrower.
    int columns = 0;
};

/// A sheet whose number of columns has changed, which gives its tiles other numbers.
struct ColumnChange {
    int before = 0;
    int after = 0;

    /// A tile whose column is gone gets a number that no sheet has, which the checks report.
    int apply(int index) const;
};

/// Finds or makes the record of each of a map's tilesets. Its methods throw BadMap.
class TilesetImport {
public:
    TilesetImport(MapJob& job, ImageImport& images) : job_(job), images_(images) {}

    /// For an extracted map: what tells that extract from others, and the tilesets that it had.
    void setExtract(const MapOrigin& extract, Json tilesets);

    /// Returns the record's id, which is like `stem` if it is new.
    std::string add(const std::string& stem, const Json& tileset, const TilesetSource& source);

    /// By the tilesets' ids.
    const std::map<std::string, ColumnChange>& columnChanges() const { return columnChanges_; }

private:
    struct Known {
        RecordPtr record;
        ImportMark mark;
        MapBaseline baseline;
    };

    struct Added {
        MapOrigin origin;
        Json tileset;
        std::string id;
    };

    const std::vector<Known>& known();
    const Known* find(const std::string& stem, const Json& tileset, const MapOrigin& origin);
    int rankOf(const Known& one, const std::string& stem, const Json& tileset,
               const MapOrigin& origin) const;
    std::vector<MapOrigin> otherPlaces(const ImportMark& mark, const std::string& file) const;
    bool isUsedElsewhere(const Known& one, const MapOrigin& origin) const;
    std::string create(const std::string& stem, Json value, ImportMark mark);
    std::string update(const Known& one, const std::string& stem, const Json& tileset,
                       MapOrigin origin, int columns);
    std::optional<std::string> updateExtracted(const std::string& id, const Json& tileset);
    Json merged(const RecordPtr& record, MapBaseline& baseline, const Json& tileset, int columns);

    MapJob& job_;
    ImageImport& images_;
    std::optional<std::vector<Known>> known_;
    std::vector<Added> added_;
    /// In lower case.
    std::set<std::string> takenIds_;
    MapOrigin extract_;
    Json extractedTilesets_;
    std::map<std::string, ColumnChange> columnChanges_;
};

} // namespace playbench::editor
