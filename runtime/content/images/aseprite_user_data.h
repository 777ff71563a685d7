#pragma once

#include "runtime/content/images/aseprite_cursor.h"

namespace playbench::content::aseprite {

/// The names of other files and of extensions, by the numbers that chunks know them by.
using ExternalNames = std::map<std::uint32_t, std::string>;

Result<UserData> readUserData(Cursor& chunk, const ExternalNames& names, PartCount& parts);

} // namespace playbench::content::aseprite
