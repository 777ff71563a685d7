#pragma once

#include "editor/exchange/maps/reimport/field_merge.h"
#include "editor/merge/record/level_version.h"

/// Importing again: the record with what the file has changed since `base`. These throw BadMap.
namespace playbench::editor {

Json mergeImportedLevel(std::array<LevelVersion, 3> levels, const schema::Catalog& catalog,
                        FieldMerge& merge);

Json mergeImportedTileset(const Versions& tileset, const schema::Catalog& catalog,
                          FieldMerge& merge);

} // namespace playbench::editor
