#pragma once

#include "editor/exchange/maps/reimport/image_import.h"
#include "editor/exchange/maps/reimport/renumbering.h"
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
    /// Those by which the file numbers the tiles of its image. 0 if there is no such image.
    int columns = 0;
};

/// Finds or makes the record of each of a map's tilesets. Its methods throw BadMap.
class TilesetImport {
public:
    TilesetImport(MapJob& job, ImageImport& images) : job_(job), images_(images) {}

    /// For an extracted map: what tells that extract from others, and by their ids the tilesets
    /// that it had, with the columns by which their tiles were numbered.
    void setExtract(const MapOrigin& extract, Json tilesets, Json columns);

    /// Returns the record's id, which is like `stem` if it is new.
    std::string add(const std::string& stem, const Json& tileset, const TilesetSource& source);

    /// Whether the map has changed a tileset that it was extracted with.
    bool hasChangedExtracted() const;
    /// Plans those tilesets, once it is known which file the map was moved from, if any.
    void finishExtracted(const std::string& movedFrom);

    /// Those that this import brings.
    const ColumnChanges& columnChanges() const { return columnChanges_; }
    /// Those that other imports have brought since the map was extracted, and since it was saved.
    const ColumnChanges& changesSinceExtract() const { return changesSinceExtract_; }
    const ColumnChanges& changesSinceSave() const { return changesSinceSave_; }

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

    /// A tileset that the map was extracted with: as it was then, and as it is in the map.
    struct Extracted {
        RecordPtr record;
        Json start;
        Json tileset;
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
    std::optional<std::string> findExtracted(const TilesetSource& source, Json tileset);
    void catchUpWithColumns(const RecordPtr& record, int columns, Json& extracted, Json& tileset);
    MapBaseline extractBaseline(const ImportMark& mark, const Extracted& one,
                                const std::string& movedFrom);
    void followColumns(const RecordPtr& record, Json& ours, MapBaseline& baseline,
                       ColumnChange change);
    Json merged(const RecordPtr& record, MapBaseline& baseline, const Json& tileset, int columns);

    MapJob& job_;
    ImageImport& images_;
    std::optional<std::vector<Known>> known_;
    std::vector<Added> added_;
    std::vector<Extracted> extracted_;
    /// In lower case.
    std::set<std::string> takenIds_;
    MapOrigin extract_;
    Json extractedTilesets_;
    Json extractedColumns_;
    ColumnChanges columnChanges_;
    ColumnChanges changesSinceExtract_;
    ColumnChanges changesSinceSave_;
};

} // namespace playbench::editor
