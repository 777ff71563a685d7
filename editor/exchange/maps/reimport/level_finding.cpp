#include "editor/exchange/maps/reimport/level_finding.h"

#include "editor/exchange/maps/reimport/level_framing.h"
#include "editor/exchange/maps/reimport/level_import.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

struct MarkedLevel {
    std::string id;
    ImportMark mark;
    /// What a level from before there were marks is known by.
    std::string iid;
};

std::vector<MarkedLevel> markedLevelsOf(const Project& project) {
    std::vector<MarkedLevel> levels;
    for (const RecordPtr& record : project.records("levels")) {
        const Json* place =
            record->value ? findValue(*record->value, "/properties/ldtk_place") : nullptr;
        levels.push_back({record->key.id, ImportMark::of(record),
                          place != nullptr ? textOf(*place, "iid") : ""});
    }
    return levels;
}

/// Empty if there is none.
std::string levelNamed(const Project& project, const std::string& id) {
    const auto namesakes = project.namesakes({"levels", id});
    return namesakes.empty() ? "" : namesakes.front()->key.id;
}

/// `taken` is in lower case.
std::string freeLevelId(const Project& project, const std::string& stem,
                        const std::set<std::string>& taken) {
    for (int number = 1;; ++number) {
        if (std::string id = numberedId(stem, number);
            levelNamed(project, id).empty() && !taken.contains(lowerCase(id))) {
            return id;
        }
    }
}

class LdtkFinder {
public:
    LdtkFinder(MapJob& job, const MapName& name, const std::vector<WantedLevel>& wanted)
        : job_(job), name_(name), wanted_(wanted), file_(job.files.nameOf(job.file)),
          levels_(markedLevelsOf(job.project)), ids_(wanted.size()) {
        for (const MarkedLevel& level : levels_) {
            byPart_.emplace(level.mark.source.file.empty() ? level.iid : level.mark.source.part,
                            &level);
            byId_.emplace(level.id, &level);
        }
        byPart_.erase("");
    }

    std::vector<std::string> run() {
        if (name_.isGiven && wanted_.size() == 1) {
            ids_.front() = levelNamed(job_.project, name_.id);
            taken_.insert(lowerCase(ids_.front()));
        }
        giveEach([&](const WantedLevel& level) { return byIdentity(level); });
        giveEach([&](const WantedLevel& level) { return byName(level); });
        giveEach([&](const WantedLevel& level) {
            const std::string id = freeLevelId(job_.project, level.id, taken_);
            job_.note(Severity::Advice, "import-guess",
                      "The id " + inQuotes(level.id) + " belongs to another level, so " +
                          inQuotes(level.name) + " gets " + inQuotes(id) + "." +
                          adviceOnNamesake(level.id));
            return id;
        });
        for (const MarkedLevel& level : levels_) {
            if (level.mark.source.file == file_ && level.mark.source.name == name_.id &&
                level.mark.id == level.id && !taken_.contains(lowerCase(level.id))) {
                job_.note(Severity::Warning, "not-in-file",
                          "The level " + inQuotes(level.id) +
                              " is no longer in the file. It stays until you delete it.");
            }
        }
        return ids_;
    }

private:
    void giveEach(const std::function<std::string(const WantedLevel&)>& idOf) {
        for (std::size_t index = 0; index < wanted_.size(); ++index) {
            if (ids_[index].empty()) {
                ids_[index] = idOf(wanted_[index]);
                taken_.insert(lowerCase(ids_[index]));
            }
        }
    }

    std::string adviceOnNamesake(const std::string& id) const {
        const auto named = byId_.find(id);
        const MapOrigin source = named != byId_.end() ? named->second->mark.source : MapOrigin();
        return source.name == name_.id && source.file != file_ && !source.part.empty()
                   ? " To update the levels of " + inQuotes(source.file) + ", use --type levels/" +
                         name_.id + "."
                   : "";
    }

    /// A project that was saved under a new name has the iids of the old one, which lives on.
    bool isOfThisProject(const MarkedLevel& level, const WantedLevel& wanted) const {
        const MapOrigin& source = level.mark.source;
        if (!source.file.empty()) {
            const bool isNamesake = source.name == name_.id;
            return name_.isGiven ? isNamesake
                                 : source.file == file_ || ((isNamesake || !wanted.iid.empty()) &&
                                                            job_.files.isGone(source.file));
        }
        const std::string ending = "_" + wanted.name;
        const std::string stem = level.id.ends_with(ending)
                                     ? level.id.substr(0, level.id.size() - ending.size())
                                     : level.id;
        std::error_code ignored;
        return stem == name_.id ||
               (name_.isGiven ? wanted_.size() > 1 && stem == level.id
                              : !exists(job_.file.parent_path() / (stem + ".ldtk"), ignored));
    }

    std::string byIdentity(const WantedLevel& wanted) {
        std::vector<std::pair<std::tuple<bool, bool, bool, bool, bool>, std::string>> found;
        for (const std::string& part : std::set{wanted.part(), wanted.uidPart()}) {
            const auto [first, last] = byPart_.equal_range(part);
            for (const auto& [key, level] : std::ranges::subrange(first, last)) {
                const MapOrigin& source = level->mark.source;
                if (isOfThisProject(*level, wanted) && !taken_.contains(lowerCase(level->id))) {
                    found.push_back(
                        {{!source.file.empty(), source.name == name_.id, source.file == file_,
                          level->mark.id == level->id, level->id == wanted.id},
                         level->id});
                }
            }
        }
        std::ranges::stable_sort(found, std::greater(), [](const auto& one) { return one.first; });
        if (found.size() > 1 && found[0].first == found[1].first) {
            job_.note(Severity::Warning, "import-guess",
                      "Both " + inQuotes(found[0].second) + " and " + inQuotes(found[1].second) +
                          " came from the level " + inQuotes(wanted.name) +
                          ". The first is the one that is updated.");
        }
        return found.empty() ? "" : found.front().second;
    }

    /// A level that is known to be another one is never taken for its name.
    std::string byName(const WantedLevel& wanted) const {
        const auto named = byId_.find(levelNamed(job_.project, wanted.id));
        if (taken_.contains(lowerCase(wanted.id))) {
            return "";
        }
        if (named == byId_.end()) {
            return wanted.id;
        }
        const MarkedLevel& level = *named->second;
        return level.mark.source.file.empty() && (level.iid.empty() || level.iid == wanted.iid)
                   ? level.id
                   : "";
    }

    MapJob& job_;
    const MapName& name_;
    const std::vector<WantedLevel>& wanted_;
    std::string file_;
    std::vector<MarkedLevel> levels_;
    std::multimap<std::string, const MarkedLevel*> byPart_;
    std::map<std::string, const MarkedLevel*> byId_;
    std::vector<std::string> ids_;
    /// In lower case.
    std::set<std::string> taken_;
};

std::vector<std::uint64_t> landmarksOf(const Json& value) {
    std::vector<std::uint64_t> marks;
    const auto level = readLevelVersion(value);
    if (!level) {
        return marks;
    }
    // The numbers of tilesets are each version's own.
    const auto plain = [](Tile tile) {
        return tile ? Tile::of(0, tile.index(), tile.flips()) : tile;
    };
    for (const content::TileRows& cells : level->cells) {
        for (int y = 0; y < std::ssize(cells.rows); ++y) {
            for (int x = 0; x < std::ssize(cells.rows[y]); ++x) {
                if (const Tile tile = cells.rows[y][x];
                    tile && (cells.at({x - 1, y}) != tile || cells.at({x, y - 1}) != tile)) {
                    marks.push_back(std::uint64_t{plain(tile).bits} << 32U |
                                    static_cast<std::uint64_t>(y * limits::levelSide + x));
                }
            }
        }
    }
    for (const Json* entity : level->entities()) {
        const std::string name = textOf(*entity, "id") + " " + textOf(*entity, "name");
        marks.push_back(hashBytes(name));
        marks.push_back(hashBytes(name + " " + formatNumber(numberOf(*entity, "x")) + " " +
                                  formatNumber(numberOf(*entity, "y"))));
    }
    std::ranges::sort(marks);
    return marks;
}

/// Two empty maps are alike enough only where their names agree.
double shareOf(const std::vector<std::uint64_t>& one, const std::vector<std::uint64_t>& other) {
    std::vector<std::uint64_t> both;
    std::ranges::set_intersection(one, other, std::back_inserter(both));
    const std::size_t either = one.size() + other.size() - both.size();
    return either == 0 ? likenessOfAVersion
                       : static_cast<double>(both.size()) / static_cast<double>(either);
}

/// Of the levels whose maps are gone. One whose map is still there is never another map's.
std::optional<SecondThought> likestLevel(const MapJob& job, const MapName& name,
                                         const Json& level) {
    const std::vector<std::uint64_t> fresh = landmarksOf(level);
    std::optional<SecondThought> best;
    double bestMargin = -1e-9;
    for (const RecordPtr& record : job.project.records("levels")) {
        const MapOrigin source = ImportMark::of(record).source;
        if (!source.part.empty() || !job.files.isGone(source.file)) {
            continue;
        }
        const double margin =
            shareOf(fresh, landmarksOf(MapBaseline::fromText(source.baseline).value)) -
            (source.name == name.id ? likenessOfAVersion : likenessOfARename);
        if (margin > bestMargin) {
            bestMargin = margin;
            best = {record->key.id, "The map is taken for the level " + inQuotes(record->key.id) +
                                        ", which has the same content under another name."};
        }
    }
    return best;
}

Json shortHashOf(const std::string& id) {
    return static_cast<std::uint32_t>(hashBytes(id));
}

/// How much speaks for a record being the level that was extracted. It is taken for it from 0 on.
double marginOfExtracted(const RecordPtr& record, const Json& carried) {
    const Json* level = findChild(carried, "level");
    if (!record || !record->value || level == nullptr) {
        return -1;
    }
    if (stateOfLevel(record) == textOf(carried, "state")) {
        return 1;
    }
    const bool isNamesake = textOf(*level, "name") == textOf(*record->value, "name");
    return likenessOfLevels(*level, *record->value) -
           (isNamesake ? likenessOfAVersion : likenessOfARename);
}

} // namespace

std::vector<std::string> findLdtkLevels(MapJob& job, const MapName& name,
                                        const std::vector<WantedLevel>& levels) {
    return LdtkFinder(job, name, levels).run();
}

std::string findTiledLevel(const MapJob& job, const MapName& name, const std::string& extract) {
    const std::string named = levelNamed(job.project, name.id);
    if (name.settled || (name.isGiven && !named.empty())) {
        return name.settled.value_or(named);
    }
    const std::string file = job.files.nameOf(job.file);
    std::string best = named.empty() ? name.id : named;
    std::tuple<int, bool, bool, std::ptrdiff_t, bool> bestRank = {0, true, true, PTRDIFF_MAX, true};
    for (const MarkedLevel& level : markedLevelsOf(job.project)) {
        for (const MapOrigin& origin :
             extract.empty() ? std::vector{level.mark.source} : level.mark.extracts) {
            const bool isNamesake = origin.name == name.id;
            int rank = 0;
            if (origin.file.empty() || (extract.empty() && !origin.part.empty())) {
                continue;
            }
            const bool yields = name.isGiven || (!named.empty() && !extract.empty());
            if (origin.file == file) {
                rank = isNamesake ? 3 : static_cast<int>(!yields);
            } else if (origin.part == extract && job.files.mayHaveMoved(origin.file, file)) {
                const bool isSure = !extract.empty() || isOtherFormat(origin.file, file);
                rank = isNamesake ? 2 : static_cast<int>(isSure && !yields);
            } else if (isNamesake && job.files.isGone(origin.file)) {
                rank = 2;
            }
            if (const std::tuple all = {rank, level.mark.id == level.id,
                                        origin.file == file || isOtherFormat(origin.file, file),
                                        sharedEnding(origin.file, file), level.id == named};
                all > bestRank) {
                best = level.id;
                bestRank = all;
            }
        }
    }
    return best;
}

std::optional<SecondThought> reconsiderTiledLevel(const MapJob& job, const MapName& name,
                                                  const std::string& id, const Json& level,
                                                  bool isExtract) {
    if (name.isGiven || name.settled) {
        return std::nullopt;
    }
    const RecordPtr record = job.project.find({"levels", id});
    if (!record) {
        return isExtract ? std::nullopt : likestLevel(job, name, level);
    }
    const MapOrigin source = ImportMark::of(record).source;
    const std::string file = job.files.nameOf(job.file);
    const bool isMoved =
        isExtract ? job.files.isGone(source.file) : job.files.mayHaveMoved(source.file, file);
    if (source.file.empty() || source.file == file || (source.part.empty() && isMoved)) {
        return std::nullopt;
    }
    if (auto likest = isExtract ? std::nullopt : likestLevel(job, name, level)) {
        likest->reason = "The map is taken for a new version of the level " + inQuotes(likest->id) +
                         ", which came from another file.";
        return likest;
    }
    const std::string free = freeLevelId(job.project, name.id, {});
    return SecondThought{free, "The level " + inQuotes(id) + " came from another map, " +
                                   inQuotes(source.file) + ", so this one gets the id " +
                                   inQuotes(free) + ". To update that level, use --type levels/" +
                                   id + "."};
}

Json otherLevelsOf(const Project& project, const std::string& id) {
    Json others = Json::array();
    for (const RecordPtr& record : project.records("levels")) {
        if (record->key.id != id) {
            others.push_back(shortHashOf(record->key.id));
        }
    }
    return others;
}

SecondThought findExtractedLevel(const Project& project, const Json& carried) {
    const std::string id = textOf(carried, "id");
    const RecordPtr named = project.find({"levels", id});
    const Json name = carried.value("level", Json::object()).value("name", Json());
    const auto hasName = [&](const RecordPtr& record) {
        return record->value && areEqual(findChild(*record->value, "name"), &name);
    };
    if (named && (hasName(named) ||
                  marginOfExtracted(named, carried) >= likenessOfAVersion - likenessOfARename)) {
        return {id, ""};
    }
    const Json others = carried.value("others", Json::array());
    std::vector<std::pair<double, std::string>> found;
    for (const RecordPtr& record : project.records("levels")) {
        const bool isNew = std::ranges::count(others, Json(shortHashOf(record->key.id))) == 0;
        if (const double margin = isNew ? marginOfExtracted(record, carried) : -1;
            margin >= 0 || (isNew && hasName(record))) {
            found.emplace_back(margin, record->key.id);
        }
    }
    if (found.empty()) {
        return {id, ""};
    }
    std::ranges::sort(found, std::greater());
    const auto& [margin, likest] = found.front();
    const bool isClear = margin >= 0 && (found.size() == 1 || found[1].first < margin);
    return {isClear ? likest : id,
            "The map was extracted from " + inQuotes(id) +
                (isClear ? ", which is taken to be the level " + inQuotes(likest) + " now."
                         : ", which may have been renamed. To update a level such as " +
                               inQuotes(likest) + ", use --type levels/" + likest + ".")};
}

double likenessOfLevels(const Json& one, const Json& other) {
    return shareOf(landmarksOf(one), landmarksOf(other));
}

} // namespace playbench::editor
