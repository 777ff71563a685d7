#pragma once

#include "editor/merge/record/versions.h"

namespace playbench::editor {

/// The editor makes up ids for entries that lack them, and so two sides give one entry different
/// ones. If the texts at `pointer` are such ids, or translation keys made from them, this is the
/// one to keep. Otherwise it is null.
const Json* eitherNewId(const Versions& value, std::string_view pointer);

} // namespace playbench::editor
