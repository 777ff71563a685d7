#pragma once

#include "editor/exchange/maps/reimport/map_job.h"

/// Which of the project's levels a file's level is. Names change on both sides, and files move.
namespace playbench::editor {

/// The id that an import asks for: a level's, or the start of several levels' ids.
struct MapName {
    std::string id;
    /// Whether the user gave it. Else it is the file's name.
    bool isGiven = false;
    /// Whether it is settled that the level has exactly this id, or else the next free one.
    std::optional<std::string> settled = {};
};

/// A level of an LDtk project.
struct WantedLevel {
    /// What it gets if it is new.
    std::string id;
    /// In LDtk.
    std::string name;
    /// Files from before LDtk 1.0 have no iid.
    std::string iid;
    int uid = 0;

    std::string uidPart() const { return "uid " + std::to_string(uid); }
    std::string part() const { return iid.empty() ? uidPart() : iid; }
};

/// The id that each has or gets. Also names the levels that are no longer in the file.
std::vector<std::string> findLdtkLevels(MapJob& job, const MapName& name,
                                        const std::vector<WantedLevel>& levels);

/// The id that a Tiled map's level has or gets, as far as names and paths tell. `extract` is empty
/// unless the map was extracted.
std::string findTiledLevel(const MapJob& job, const MapName& name, const std::string& extract);

struct SecondThought {
    std::string id;
    /// For the user.
    std::string reason;
};

/// A Tiled map holds no identity, so where its path is new, its content decides. `level` is what
/// it gave as `id`.
std::optional<SecondThought> reconsiderTiledLevel(const MapJob& job, const MapName& name,
                                                  const std::string& id, const Json& level,
                                                  bool isExtract);

/// What an extract carries to tell its level from the others, which it cannot have been renamed to.
Json otherLevelsOf(const Project& project, const std::string& id);

/// The present id of the level that a map was extracted from. `carried` is its baseline.
/// The reason is empty unless the level may have been renamed.
SecondThought findExtractedLevel(const Project& project, const Json& carried);

/// Of two maps with one name, the second is a new version of the first from here on.
constexpr double likenessOfAVersion = 0.4;
/// A map with another name may have begun as a copy, so it must be nearly the same.
constexpr double likenessOfARename = 0.9;

/// From 0 to 1: how many of their tiles' edges and their entities two levels share.
double likenessOfLevels(const Json& one, const Json& other);

} // namespace playbench::editor
