#pragma once

#include "runtime/base/result.h"

#include <QProcessEnvironment>

#include <filesystem>

namespace playbench::editor {

/// Runs git in a folder, and gives its output or its complaint. `variables` are added to its
/// environment.
Result<QByteArray> runGit(const std::filesystem::path& folder, const QStringList& arguments,
                          const QByteArray& input = {}, const QProcessEnvironment& variables = {});

Result<std::string> firstLineOfGit(const std::filesystem::path& folder,
                                   const QStringList& arguments);

} // namespace playbench::editor
