#include "editor/project/store/folder_lock.h"

#include "runtime/base/wording.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

namespace playbench::editor {

FolderLock::FolderLock(const std::filesystem::path& folder, For purpose,
                       std::chrono::seconds patience)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const int kind = purpose == For::Writing ? LOCK_EX : LOCK_SH;
    // Where a file system has no locks, the comparison of bytes before a commit still holds.
    while (::flock(descriptor_, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (std::chrono::steady_clock::now() >= deadline) {
            status_ = Error{"Another program has kept " + folder.string() + " locked for " +
                                countOf(static_cast<std::size_t>(patience.count()), "second") +
                                ". It may be a Playbench that is suspended, or busy with a long "
                                "save. Let it finish or end it, and try again.",
                            Fault::Io};
            return;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

} // namespace playbench::editor
