#pragma once

#include "editor/exchange/links/link.h"

/// Finds a link's tables again after rows and columns were inserted into their sheets.
namespace playbench::editor {

/// Sets the link's `orders` and `fields` from the file that it is made for.
void noteTablePlaces(const Project& project, FileLink& link, const ImportFile& file);

/// The link's mapping, with the ranges that its tables have in this version of the file.
Result<Mapping> presentMapping(const Project& project, const FileLink& link,
                               const ImportFile& file);

/// Widens each range that was marked by hand over the columns that were pushed out of it, and
/// brings the link's `fields` up to date. Returns a warning for each that has grown.
std::vector<Diagnostic> followColumns(const Project& project, FileLink& link,
                                      const ImportFile& file);

/// Whether the link reads a range that has a last row or column, and that does not grow.
bool hasFixedRange(const FileLink& link);

} // namespace playbench::editor
