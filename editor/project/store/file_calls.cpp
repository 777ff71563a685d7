#include "editor/project/store/file_calls.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace playbench::editor {

std::int64_t timeOf(const std::filesystem::path& file, timespec stat::* which) {
    constexpr std::int64_t second = 1'000'000'000;
    struct stat status{};
    return ::stat(file.c_str(), &status) == 0
               ? (status.*which).tv_sec * second + (status.*which).tv_nsec
               : 0;
}

bool flushPath(const std::filesystem::path& path, int (*call)(int)) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool isDone = file >= 0 && call(file) == 0;
    return (file < 0 || ::close(file) == 0) && isDone;
}

bool writeNewFile(const std::filesystem::path& file, std::string_view bytes,
                  const std::filesystem::path& model) {
    std::FILE* stream = std::fopen(file.c_str(), "wxe");
    if (stream == nullptr) {
        std::error_code ignored;
        std::filesystem::create_directories(file.parent_path(), ignored);
        ::unlink(file.c_str());
        stream = std::fopen(file.c_str(), "wxe");
    }
    if (stream == nullptr) {
        return false;
    }
    if (struct stat old{}; ::stat(model.c_str(), &old) == 0) {
        ::fchmod(::fileno(stream), old.st_mode);
    }
    const bool isWritten = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
    return std::fclose(stream) == 0 && isWritten;
}

} // namespace playbench::editor
