#pragma once

#include "editor/exchange/maps/tiled/tiled_parts.h"

/// Tiled's typed properties as our plain values, and the way back.

namespace playbench::editor {

/// Under `tiled`: the types that a JSON value does not tell, such as a colour or a class.
constexpr auto propertyTypesKey = "property_types";

/// A part's own properties as a list, in whichever form it has them, and without ours.
Json propertyListOf(Fields& source);

/// Sets `properties` of `target` from lists of Tiled's, of which later ones win. A list may be
/// null. `carried` is what the part carries. Throws BadMap.
void readProperties(TiledReading& reading, std::initializer_list<const Json*> lists,
                    const Json& carried, const std::string& place, Json& target);

/// The same for a part whose only other properties are its class's. `use` is as TiledClasses has
/// it.
void readProperties(TiledReading& reading, Fields& source, const std::string& className,
                    const char* use, const Json& carried, Json& target);

/// Without the characters that XML cannot hold.
std::string textForTiled(std::string text);

class TiledPropertyWriter {
public:
    /// Gives a part `values` as properties, with the types that `ours` remembers. A value that has
    /// no type in Tiled becomes text that holds its JSON.
    void write(Json& part, const Json& values, const Json& ours) const;
    /// The same with the `properties` of `ours`.
    void write(Json& part, const Json& ours) const;

    /// Whether the members of a class get their types, as they do in XML.
    bool typesMembers = false;
    /// The numbers of objects, by their entities' ids.
    std::map<std::string, int> objectNumbers = {};

private:
    /// Null if Tiled would not give the value back.
    Json typed(const Json& value, const Json& type) const;
    Json typedGroup(const Json& value, const Json& type) const;
};

} // namespace playbench::editor
