#pragma once

#include "editor/exchange/sheets/records/matching.h"

namespace playbench::editor {

/// Takes out the rows that only head a section, such as "Bosses", and those that only make the
/// record above taller. A record may have nothing but its id too, so this needs the project.
void leaveOutHeadings(const Matching& matching, const std::string& type, Sheet& sheet,
                      std::vector<Diagnostic>& diagnostics);

} // namespace playbench::editor
