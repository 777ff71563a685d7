#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string_view>

/// The system calls of a transaction. Those that fail leave the cause in errno.
namespace playbench::editor {

/// In nanoseconds; 0 if there is no such file.
std::int64_t timeOf(const std::filesystem::path& file, timespec stat::* which);

/// `call` is fsync or syncfs.
bool flushPath(const std::filesystem::path& path, int (*call)(int));

/// Makes its folder if need be, and writes through no link that is in the way. The file gets the
/// permissions of `model`, if that exists.
bool writeNewFile(const std::filesystem::path& file, std::string_view bytes,
                  const std::filesystem::path& model);

} // namespace playbench::editor
