#pragma once

#include "editor/exchange/links/link.h"

/// Importing a file that is linked, or is to be.
namespace playbench::editor {

/// A file, and the folder of the project that may be linked to it.
struct LinkPaths {
    std::filesystem::path projectFolder;
    std::filesystem::path file;
};

/// As `planImport`, but the rows of a linked file go to their records even after those were
/// renamed. The plan's `filled` keeps the file's ids. Fails if it would change waves that the
/// project has renumbered.
Result<ImportPlan> planImportFollowingLinks(const Project& project, const LinkPaths& paths,
                                            const ImportFile& file, const Mapping& mapping,
                                            const Progress& progress = {});

/// The changes of such a plan that has no errors, and in the same step a link to its file. That
/// replaces any link to the same records of the same file.
Edit linkedImport(const Project& project, const LinkPaths& paths, const ImportFile& file,
                  const Mapping& mapping, const ImportPlan& plan);

/// The changes of such a plan, and the same changes to the baselines of the file's links. What an
/// import does not take, such as a deleted row, stays pending.
Edit plainImport(const Project& project, const LinkPaths& paths, const ImportFile& file,
                 const Mapping& mapping, const ImportPlan& plan);

/// A link without key and path, whose baseline is what the plan's rows are in `after`.
FileLink linkOfImport(const Project& after, const ImportFile& file, const Mapping& mapping,
                      const ImportPlan& plan);

} // namespace playbench::editor
