#pragma once

#include <string>

/// What lets an import tell a cell that was edited from one that the project has outgrown.
namespace playbench::editor {

/// Lists a checksum for each filled cell of a row that an import could write, as in "en:1a2b3c4d
/// fr:5e6f7a8b". Godot skips a column whose name starts with an underscore.
constexpr auto checksumsHeader = "_checksums";

/// The same whatever the kind of the text's line ends, and empty for an empty text.
std::string checksumOf(const std::string& text, std::size_t bytes = 4);

/// Adds a language's text to a cell of that column.
void addChecksum(std::string& cell, const std::string& language, const std::string& text);

/// Empty if the cell has none for the language.
std::string checksumIn(const std::string& cell, const std::string& language);

} // namespace playbench::editor
