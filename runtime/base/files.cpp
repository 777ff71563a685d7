#include "runtime/base/files.h"

#include "runtime/base/limits.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>

namespace playbench {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags)
        : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (isOpen()) {
            ::close(number_);
        }
    }

    bool isOpen() const { return number_ >= 0; }
    int number() const { return number_; }

private:
    int number_;
};

Error ioError(std::string_view verb, const fs::path& path, const std::string& cause) {
    return {"Cannot " + std::string(verb) + " " + path.string() + ": " + cause + ".", Fault::Io};
}

std::string lastCause() {
    return std::generic_category().message(errno);
}

bool writeAll(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file.number(), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(count < 0 ? 0 : count);
    }
    return ::fsync(file.number()) == 0;
}

} // namespace

Result<std::string> readFile(const fs::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const Descriptor file(path, O_RDONLY | O_NONBLOCK);
    struct stat status{};
    if (!file.isOpen() || ::fstat(file.number(), &status) != 0) {
        return ioError("read", path, lastCause());
    }
    if (!S_ISREG(status.st_mode)) {
        return ioError("read", path, "it is not a file");
    }
    if (static_cast<std::size_t>(status.st_size) > limits::fileBytes) {
        return Error{path.filename().string() + " is larger than the limit of 64 MiB for a file."};
    }
    std::string bytes(status.st_size, '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count = ::read(file.number(), &bytes[filled], bytes.size() - filled);
        if (count < 0 && errno != EINTR) {
            return ioError("read", path, lastCause());
        }
        if (count == 0) {
            bytes.resize(filled);
        }
        filled += count < 0 ? 0 : count;
    }
    return bytes;
}

Status writeFileAtomically(const fs::path& path, std::string_view bytes) {
    static std::atomic<unsigned> serial = 0;
    std::error_code failure;
    // Following links first keeps a linked file linked.
    const fs::path target = fs::weakly_canonical(fs::absolute(path, failure), failure);
    if (!failure) {
        fs::create_directories(target.parent_path(), failure);
    }
    if (failure) {
        return ioError("write", path, failure.message());
    }
    struct stat old{};
    const bool replaces = ::stat(target.c_str(), &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        return ioError("write", path, "it is not a file");
    }
    const fs::path temporary = target.parent_path() / (".playbench-" + std::to_string(::getpid()) +
                                                       "-" + std::to_string(serial++));
    const Descriptor file(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (file.isOpen() && replaces) {
        ::fchmod(file.number(), old.st_mode);
    }
    if (!file.isOpen() || !writeAll(file, bytes) ||
        ::rename(temporary.c_str(), target.c_str()) != 0) {
        const std::string cause = lastCause();
        ::unlink(temporary.c_str());
        return ioError("write", path, cause);
    }
    // The rename is durable only once its folder is; some file systems cannot promise that.
    ::fsync(Descriptor(target.parent_path(), O_RDONLY | O_DIRECTORY).number());
    return Done{};
}

} // namespace playbench
