#pragma once

#include "runtime/base/result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace playbench {

/// The bytes of a regular file. One larger than limits::fileBytes is refused unread.
Result<std::string> readFile(const std::filesystem::path& path);

/// Replaces the file whole or not at all, even across a crash, and makes its folder if need be.
Status writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

} // namespace playbench
