#pragma once

#include "editor/schema/node.h"
#include "runtime/base/result.h"

#include <array>

/// How the files of a project's schemas/ folder become whole schemas.
namespace playbench::schema {

/// The fields that every record may have, in their order. They come last, and are not inherited.
constexpr std::array<const char*, 4> commonFields = {"extends", "multiply", "silence", "notes"};

/// "factions.schema.json" for "factions".
std::string fileOfType(std::string_view type);
/// The way back; empty for a file that only holds parts for others.
std::string typeOfFile(std::string_view file);

/// Why a team's type cannot have this name, if it cannot.
Status checkTypeName(std::string_view type);

/// "faction" for "factions": a guess, for a type that does not say.
std::string guessSingular(std::string_view type);

/// Adds what every type has and this one leaves out: a title, an icon, `extends`, `multiply` and
/// `notes`.
Result<std::string> completeTeamType(const std::string& type, const std::string& text);

/// A built-in schema with the team's fields, at any depth. A built-in field cannot be redefined,
/// because the runtime reads it.
Result<std::string> addTeamFields(const std::string& builtIn, const std::string& text);

/// Refuses what is valid JSON Schema, but would give a record no end or a table no rows.
Status checkUsable(const Node& root);

/// level_parts.json, with a role for each of the team's types, so that their records can be placed.
std::string addTeamRoles(const std::string& parts, const std::vector<std::string>& types);

} // namespace playbench::schema
