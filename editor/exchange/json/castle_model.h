#pragma once

#include "runtime/base/result.h"
#include "runtime/content/json.h"

#include <map>
#include <set>

/// The sheets, columns and custom types that a CastleDB file declares.
namespace playbench::editor {

/// In the order of the numbers that the file has for them.
enum class CastleKind : std::uint8_t {
    Id,
    Text,
    Boolean,
    Integer,
    Float,
    Enumeration,
    Reference,
    Image,
    List,
    Custom,
    Flags,
    Color,
    Layer,
    File,
    TilePosition,
    TileLayer,
    Dynamic,
    Properties,
    Gradient,
    Curve,
    Guid,
    Polymorph,
    /// Any later one.
    Unknown,
};

struct CastleColumn {
    std::string name;
    /// Its field's key: the name, unless that has another use in Playbench.
    std::string key = {};
    CastleKind kind = CastleKind::Unknown;
    /// The sheet that a reference names, a custom type, or the sheet that has the columns of a list
    /// or of properties.
    std::string target = {};
    /// Of an enumeration or of flags.
    std::vector<std::string> choices = {};
    std::string documentation = {};
    bool isLocalized = false;
    bool isScript = false;

    /// Whether its values have columns of their own.
    bool hasSheet() const;
};

using CastleColumns = std::vector<CastleColumn>;

struct CastleCase {
    std::string name;
    CastleColumns arguments;
};

struct CastleModel {
    /// By name. That of a list in a sheet is such as "monsters@drops".
    std::map<std::string, CastleColumns> sheets;
    std::map<std::string, std::vector<CastleCase>> customTypes;
    /// Those of CastleDB's level editor.
    std::set<std::string> levelSheets;
};

/// Every target that a column names is in the model, but for those of references.
Result<CastleModel> readCastleModel(const Json& file);

/// A member that is a list; an empty list if there is none.
const Json& listIn(const Json& object, std::string_view key);

} // namespace playbench::editor
