#pragma once

#include "editor/project/strings.h"

#include <functional>

namespace playbench::editor {

/// A record's texts by key.
using TextsByKey = std::map<std::string, std::string>;

/// For the key of each translation whose text has moved, the keys that it goes to.
std::map<std::string, std::vector<std::string>>
movesOfTexts(const Translations& translations,
             const std::function<TextsByKey(const RecordKey&)>& textsOf);

/// A key with a position in it goes astray when entries move, as in a merge that Playbench did not
/// see. Such a translation goes to the text of its record that it was made from, if that is
/// another.
Translations withMovedTextsFollowed(const ResolvedProject& project, Translations translations);

} // namespace playbench::editor
