#pragma once

#include "editor/exchange/maps/map_fields.h"

#include <cstdint>
#include <vector>

namespace playbench::editor {

/// The `count` tile numbers of a layer or a chunk, in any of Tiled's encodings. It never unpacks
/// more than they take. Throws BadMap.
std::vector<std::uint32_t> decodeTiles(Fields& holder, const std::string& encoding,
                                       const std::string& compression, std::size_t count);

} // namespace playbench::editor
