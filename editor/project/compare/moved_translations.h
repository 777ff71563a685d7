#pragma once

#include "editor/project/strings.h"

namespace playbench::editor {

/// A key with a position in it goes astray when entries move, as in a merge that Playbench did not
/// see. Such a translation goes to the text of its record that it was made from, if that is
/// another.
Translations withMovedTextsFollowed(const ResolvedProject& project, Translations translations);

} // namespace playbench::editor
