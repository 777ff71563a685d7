#pragma once

#include "tests/support/projects.h"

namespace playbench::tests {

/// Each record's JSON by its name, such as "enemies/rat".
using RecordTexts = std::map<std::string, std::string>;

/// A hero in an empty field, with these records merged in. A record that has no name gets one.
Project smallGame(const RecordTexts& records);

/// A level with a player start and an entity of each role.
std::string levelWithRoles(const std::string& roles);

/// "code record/pointer" for each diagnostic, joined by "; ".
std::string placesOfFindings(const Project& project);

/// The messages of all diagnostics, a line each.
std::string messagesOfFindings(const Project& project);

} // namespace playbench::tests
