#pragma once

#include "editor/project/import_mark.h"
#include "editor/project/record.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>
#include <set>

/// What an imported level or tileset remembers in its `$import`.
namespace playbench::editor {

/// What an import gave. The next one merges against it.
struct MapBaseline {
    /// The record as the file had it. Null if that is not known.
    Json value = {};
    /// The baseline before this one, if Playbench won a conflict, so that the file can still be
    /// preferred later. It is empty if there was none.
    Json overruled = {};
    /// Of a tileset's image.
    int columns = 0;
    /// The present ids of records that the file names by a former one, such as "enemies/rat", and
    /// of layers and entities whose ids were taken, such as "#entities/tiled_7".
    std::map<std::string, std::string> renamed = {};
    /// Of a level whose tiles were renumbered since its file last came: `value` before that.
    Json unadjusted = {};

    /// What is damaged reads as unknown.
    static MapBaseline fromText(const std::string& text);
    std::string toText() const;
};

/// One line of compressed JSON in base64.
std::string packJson(const Json& value);
/// Null if the text is damaged.
Json unpackJson(const std::string& text);

struct MapOrigin {
    /// From the project's folder.
    std::string file = {};
    /// Which of the file's levels, tilesets or versions of an image it is.
    std::string part = {};
    /// Of a level: the id, or the start of the ids, that the import asked for.
    std::string name = {};
    /// A MapBaseline as text, or the hash of an image.
    std::string baseline = {};

    bool isAt(const MapOrigin& other) const { return file == other.file && part == other.part; }
    friend bool operator==(const MapOrigin&, const MapOrigin&) = default;
};

struct ImportMark {
    /// The record's id when this was written. It tells the record from a copy of its file.
    std::string id = {};
    MapOrigin source = {};
    /// The maps that were extracted from the record and came back changed, the latest first. Each
    /// has a baseline of its own, because it holds what the source and the others do not.
    std::vector<MapOrigin> extracts = {};
    /// Other places that define the very same tileset.
    std::vector<MapOrigin> copies = {};
    /// By their paths in the project.
    std::map<std::string, MapOrigin> images = {};
    /// The layers and entities from Tiled that the level and its maps have had and no longer have,
    /// such as "#entities/tiled_7". An extract that is still out may have them.
    std::set<std::string> retired = {};

    /// Empty for null, and for a record that has none.
    static ImportMark of(const RecordPtr& record);
    Json toJson() const;
    /// Null unless this extract has come back from this file.
    const MapOrigin* findExtract(const MapOrigin& origin) const;
    /// It replaces what came from the same file, or from the one that it was moved from. Only the
    /// last few are kept.
    void rememberExtract(const MapOrigin& origin, const std::string& movedFrom);
    friend bool operator==(const ImportMark&, const ImportMark&) = default;
};

/// Whether two names are those of one Tiled file in two formats, as cave.tmx and cave.tmj are.
bool isOtherFormat(const std::string& one, const std::string& other);

/// How many characters two paths share at their ends.
std::ptrdiff_t sharedEnding(const std::string& one, const std::string& other);

/// Between the paths of a map editor's files and the names that marks know them by.
class SourceFiles {
public:
    /// Without the project's folder, names are absolute.
    explicit SourceFiles(const std::filesystem::path& folder);

    std::string nameOf(const std::filesystem::path& file) const;
    /// Whether a file had this name and is no longer there.
    bool isGone(const std::string& name) const;
    /// Whether what was at `former` may be at `present` now: it is gone, or was saved there in
    /// another format.
    bool mayHaveMoved(const std::string& former, const std::string& present) const;
    std::filesystem::path pathOf(const std::string& name) const { return folder_ / name; }

private:
    std::filesystem::path folder_;
};

} // namespace playbench::editor
