#pragma once

#include "editor/project/record.h"
#include "editor/schema/node.h"

namespace playbench::editor {

/// One place where a record names another.
struct Reference {
    enum class Place : std::uint8_t { Value, Key, Script };

    RecordKey target;
    std::string pointer;
    Place place = Place::Value;
    /// In a script: where the id starts, in bytes, and the objective that follows it.
    int offset = 0;
    std::string part = {};
};

/// The ids in fields, map keys and scripts, sorted by target.
std::vector<Reference> referencesIn(const schema::Node& schema, const Json& value);

/// The ids that exist without a record: the stats that the engine reads.
std::vector<std::string> builtInIds(std::string_view type);

bool isBuiltIn(const RecordKey& key);

} // namespace playbench::editor
