#pragma once

#include "editor/exchange/maps/reimport/tileset_import.h"

namespace playbench::editor {

/// One level of a file, on its way into the project. Its methods throw BadMap.
class LevelImport {
public:
    /// For an extracted map, `carried` is what the map holds of the level that it came from.
    LevelImport(MapJob& job, const std::string& id, MapOrigin origin, const Json& carried = {});

    const std::string& id() const { return key_.id; }
    /// The present id of a record that the file may name by a former one.
    std::string presentId(const RecordKey& key) const;
    /// As the last import gave them, or else as the level has them.
    const Json& formerLayers() const;
    /// Whether the level is known to have come from this file, or the file from the level.
    bool hasBaseline() const { return baseline_.value.is_object(); }

    /// Once an extract is finished: the file that it was moved from, if it was.
    const std::string& movedFrom() const { return movedFrom_; }

    /// What the file says. Its tiles are numbered by `tilesets`.
    Json fresh;
    std::vector<std::string> tilesets;

    /// Plans the record, once all tilesets are known.
    void finish(const ImageImport& images, const TilesetImport& sets);

private:
    void takeCarriedBaseline(const Json& carried, const Json& ours);
    void learnRenamedTilesets(const std::vector<std::string>& listed);
    void learnRenamedRecords();
    void followRenames(Json& level) const;
    void chooseExtractBaseline(const ColumnChanges& sinceExtract);
    void followEarlierExtract();
    void keepWhatIsUndone();
    void separateIds();
    void remember(bool isAsItWas, bool hasChangedTilesets);
    bool isUnadjusted(const Json& before, const Json& after);
    Json merged(const ColumnChanges& changes);

    MapJob& job_;
    RecordKey key_;
    RecordPtr old_;
    MapOrigin origin_;
    bool isExtract_ = false;
    /// Of an extract: the level as it was extracted.
    Json extracted_;
    std::string movedFrom_;
    ImportMark mark_;
    MapBaseline baseline_;
};

/// A hash of the record, mark and all. It also tells an extract from an equal one that has come
/// back since.
std::string stateOfLevel(const RecordPtr& level);

/// Gives the tiles of the levels that are not imported their new numbers too.
void renumberOtherLevels(MapJob& job, const ColumnChanges& changes);

} // namespace playbench::editor
