#pragma once

#include "editor/exchange/maps/map_plan.h"
#include "editor/exchange/maps/reimport/field_merge.h"
#include "editor/exchange/maps/reimport/map_origin.h"

#include <set>

namespace playbench::editor {

/// A map's tilesets and images each bid for the one in the project that they are most like. The
/// highest bid wins, wherever the map lists it.
class Bids {
public:
    /// `key` is a record's name or an image's path. 0 if nothing has bid for it.
    int highest(const std::string& key) const;
    /// Places a bid, and returns whether it gets the thing.
    bool win(const std::string& key, int rank, bool isTaken);
    /// Whether something went to a lower bid. The map must then be read again, with these bids.
    bool isOutbid() const { return isOutbid_; }

    /// The rank of what a map names outright.
    static constexpr int certain = 100;

private:
    std::map<std::string, int> highest_;
    bool isOutbid_ = false;
};

/// One import of a map: what its parts share, and the plan that they add to.
class MapJob {
public:
    MapJob(const Project& into, std::filesystem::path from, const MapOptions& options);

    /// Each message is listed once.
    void note(Severity severity, const std::string& code, const std::string& message);
    /// Counts and names a conflict about a record or a file.
    void noteConflict(const std::string& place, const std::string& sentence);
    /// Lists what merging into the record has found.
    void noteMerge(const Record& record, const FieldMerge& merge);
    /// Plans a copy of what is about to be replaced unseen, and returns its path.
    std::string backUp(const std::string& path, const std::string& bytes);

    /// What a merge starts from: the record, with those of the `fields` that it inherits.
    Json ownValue(const RecordPtr& record, const Json& fields) const;
    /// The merge to make against a baseline, and its base. That is null for a blind one.
    std::pair<FieldMerge, const Json*> startMerge(const MapBaseline& baseline,
                                                  const Json& fresh) const;

    /// Plans the record, unless it is that already. Returns whether more changes than its mark.
    /// Throws BadMap.
    bool store(const RecordKey& key, Json value, const ImportMark& mark);

    const Project& project;
    const std::filesystem::path file;
    const SourceFiles files;
    const bool prefersFile;
    MapPlan plan;
    /// The tilesets that the levels of this import list, and the images that all those name.
    std::set<std::string> formerTilesets;
    std::set<std::string> formerImages;
    /// The ids of the levels of this import.
    std::set<std::string> levels;
    Bids bids;

private:
    std::set<std::string> noted_;
};

/// The baseline that follows `former` once `fresh` has been merged.
MapBaseline nextBaseline(const MapBaseline& former, Json fresh, const FieldMerge& merge);

/// The paths of the images that a level or a tileset names.
std::set<std::string> imagesIn(const Json& record);

/// Where in the project a copy of a file that is replaced goes.
std::string backupPathOf(const std::filesystem::path& file, const std::string& bytes);

/// Each with a space before it and a full stop after it. The rest is counted.
std::string firstFewOf(const std::vector<std::string>& sentences);

/// "art", "art_2", "art_3"
std::string numberedId(const std::string& stem, int number);

} // namespace playbench::editor
