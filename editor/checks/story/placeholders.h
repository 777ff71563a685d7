#pragma once

#include <string>

/// The places in a text that a game fills in: {1}, {name}, %s, %2$d, %(name)s and Qt's %1.
namespace playbench::editor {

/// A sentence on how the translation's placeholders differ from the source's; empty if they agree.
std::string placeholderFault(const std::string& key, const std::string& source,
                             const std::string& translation);

/// The flag under which gettext's tools check such a text; empty if none fits.
std::string gettextFormatOf(const std::string& source);

} // namespace playbench::editor
