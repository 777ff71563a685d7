#pragma once

#include <string_view>

namespace playbench::editor {

/// Whether the bytes are what a clone has in place of a file that Git LFS has not fetched.
inline bool isLfsPointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs.");
}

constexpr auto lfsPointerFault =
    "It is a Git LFS pointer. Fetch the file itself with 'git lfs pull'.";

} // namespace playbench::editor
