#include "editor/exchange/maps/reimport/swapped_maps.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/exchange/maps/reimport/level_finding.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// Null unless it is a Tiled map's.
Json lastContentOf(const MapOrigin& source) {
    return source.part.empty() ? MapBaseline::fromText(source.baseline).value : Json();
}

/// The level whose content this map has, and whose own file no longer does. `ownLikeness` is the
/// map's to the level that its path speaks for, if there is one.
RecordPtr levelThatMovedHere(const MapJob& job, const Json& fresh,
                             std::optional<double> ownLikeness, const ReadMapLevel& read) {
    const std::string file = job.files.nameOf(job.file);
    for (const RecordPtr& level : job.project.records("levels")) {
        const MapOrigin source = ImportMark::of(level).source;
        const Json last = lastContentOf(source);
        if (last.is_null() || likenessOfLevels(fresh, last) < likenessOfARename) {
            continue;
        }
        // One file may feed two levels, and a new file may be a copy of one that is still at work.
        if (source.file == file) {
            if (ownLikeness.value_or(1) < likenessOfAVersion) {
                return level;
            }
        } else if (const Json present = read(job.files.pathOf(source.file));
                   present.is_null() ? job.files.isGone(source.file)
                                     : likenessOfLevels(present, last) <
                                           (ownLikeness ? likenessOfARename : likenessOfAVersion)) {
            return level;
        }
    }
    return nullptr;
}

/// How much more alike two maps must be than their rivals for that to mean something. Maps of one
/// game share borders and the like, but about as much with each other as with their own past.
constexpr double clearLead = 0.2;

/// The level whose last content the map is most like, if it is clearly more like that than like its
/// own, and than the level's own file is by now.
RecordPtr levelThatMayHaveMovedHere(const MapJob& job, const Json& fresh, double ownLikeness,
                                    const ReadMapLevel& read) {
    const std::string file = job.files.nameOf(job.file);
    RecordPtr best;
    double least = ownLikeness + clearLead;
    for (const RecordPtr& level : job.project.records("levels")) {
        const MapOrigin source = ImportMark::of(level).source;
        const Json last = source.file != file ? lastContentOf(source) : Json();
        const double likeness = last.is_null() ? 0 : likenessOfLevels(fresh, last);
        if (likeness < least) {
            continue;
        }
        if (const Json present = read(job.files.pathOf(source.file));
            present.is_null() ? job.files.isGone(source.file) && likeness > likenessOfAVersion
                              : likenessOfLevels(present, last) + clearLead <= likeness) {
            best = level;
            least = likeness;
        }
    }
    return best;
}

/// Whether a level came from this file, with content that is at least so much like this.
bool isImportedAlready(const MapJob& job, const std::string& file, const Json& content,
                       double least) {
    return std::ranges::any_of(job.project.records("levels"), [&](const RecordPtr& level) {
        const MapOrigin source = ImportMark::of(level).source;
        return (source.file == file || isOtherFormat(source.file, file)) &&
               likenessOfLevels(content, lastContentOf(source)) >= least;
    });
}

/// The name of the map beside this one that is now at least so much like `last`. Empty if none is.
std::string neighbourWith(const MapJob& job, const Json& last, double least,
                          const ReadMapLevel& read) {
    std::set<std::filesystem::path> paths;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(absolute(job.file, failure).parent_path(),
                                                   failure);
         entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
        paths.insert(entry->path());
    }
    for (const std::filesystem::path& path : paths) {
        const Json content = path.stem() != job.file.stem() ? read(path) : Json();
        if (!content.is_null() && likenessOfLevels(content, last) >= least &&
            !isImportedAlready(job, job.files.nameOf(path), content, least)) {
            return path.filename().string();
        }
    }
    return "";
}

} // namespace

void refuseSwappedMap(const MapJob& job, const std::string& id, const Json& fresh,
                      const ReadMapLevel& read) {
    const Json last = lastContentOf(ImportMark::of(job.project.find({"levels", id})).source);
    const auto own = last.is_null() ? std::nullopt : std::optional(likenessOfLevels(fresh, last));
    if (own.value_or(0) >= likenessOfARename) {
        return;
    }
    const std::string otherwise =
        " To import this map as " + inQuotes(id) + " all the same, use --type levels/" + id + ".";
    if (const RecordPtr other = levelThatMovedHere(job, fresh, own, read)) {
        throw BadMap("It holds the map that the level " + inQuotes(other->key.id) +
                     " came from, so maps seem to have been renamed. To update that level, use " +
                     "--type levels/" + other->key.id + "." + otherwise);
    }
    if (const std::string name = own.value_or(1) < likenessOfAVersion
                                     ? neighbourWith(job, last, likenessOfARename, read)
                                     : "";
        !name.empty()) {
        throw BadMap("The map that the level " + inQuotes(id) + " came from is now " +
                     inQuotes(name) +
                     ", so maps seem to have been renamed. To keep the level with its map, first " +
                     "import that file with --type levels/" + id + "." + otherwise);
    }
}

void warnOfSwappedMap(MapJob& job, const std::string& id, const Json& fresh,
                      const ReadMapLevel& read) {
    const RecordPtr level = job.project.find({"levels", id});
    const Json last = lastContentOf(ImportMark::of(level).source);
    const double own = last.is_null() ? 0 : likenessOfLevels(fresh, last);
    if (own + clearLead > 1) {
        return;
    }
    std::string sign;
    if (const RecordPtr other = levelThatMayHaveMovedHere(job, fresh, own, read)) {
        sign = "The map is most like the one that the level " + inQuotes(other->key.id) +
               " came from. If it is that one, import it with --type levels/" + other->key.id + ".";
    } else if (const std::string name =
                   !last.is_null() && own < likenessOfAVersion
                       ? neighbourWith(job, last, std::max(likenessOfAVersion, own + clearLead),
                                       read)
                       : "";
               !name.empty()) {
        sign = inQuotes(name) + " is more like the map that this level came from. If it is that " +
               "one, import it with --type levels/" + id + ".";
    } else {
        return;
    }
    if (level) {
        sign.append(" The level's former version is kept as ")
            .append(job.backUp(level->key.file(), level->bytes.value_or("")))
            .append(".");
    }
    job.note(Severity::Warning, "import-guess",
             "levels/" + id + ": Maps may have been renamed as well as edited. " + sign);
}

} // namespace playbench::editor
