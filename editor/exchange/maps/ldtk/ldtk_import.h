#pragma once

#include "editor/exchange/maps/building/map_builder.h"

namespace playbench::editor {

/// Gives the builder the levels of an LDtk project, whose ids start with `id`. Throws BadMap.
void readLdtk(MapBuilder& builder, const Json& file, const std::string& id);

} // namespace playbench::editor
