#pragma once

#include "editor/project/store/transaction.h"
#include "editor/schema/compiling/catalog.h"

/// The files that tell VS Code and git about a project. What else they hold is kept.
namespace playbench::editor {

/// Whether the folder has the copies of the schemas that VS Code reads.
bool hasTooling(const std::filesystem::path& folder);

/// Those copies, and the settings that map them to the records' files.
std::vector<FileChange> planSchemaMapping(const std::filesystem::path& folder,
                                          const schema::Catalog& catalog);

/// The schema mapping, .gitattributes and .gitignore. Only what would change.
std::vector<FileChange> planTooling(const std::filesystem::path& folder,
                                    const schema::Catalog& catalog);

/// False if .vscode/settings.json has comments, which rewriting it would lose.
bool canEditSettings(const std::filesystem::path& folder);

} // namespace playbench::editor
