#pragma once

#include "editor/exchange/links/link.h"

namespace playbench::editor {

/// The project as the file knows it: with the baseline's values, and the former ids.
Project projectOfBaseline(const Project& project, const FileLink& link);

struct BaselineImport {
    ImportPlan plan;
    Project after;
    LinkedRecords rows;
};

/// Imports the file into the link's baseline. If the file has taken over new ids, the link is first
/// brought up to them.
Result<BaselineImport> importIntoBaseline(const Project& project, FileLink& link,
                                          const ImportFile& file, const Mapping& mapping,
                                          const Progress& progress = {});

/// The same by the link's own mapping, whose ranges follow their columns. An emptied cell removes
/// its value.
Result<BaselineImport> readLinkedRows(const Project& project, FileLink& link,
                                      const ImportFile& file, const Progress& progress = {});

} // namespace playbench::editor
