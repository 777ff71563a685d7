#pragma once

#include <string>

namespace playbench::tests {

/// Takes a file through all that reads it, and plays what comes of it for a moment. The first line
/// of `input` is a target and a name, such as "record enemies/mite", and the rest is the file.
/// False if it names no target. Any other outcome but a crash or a hang is right.
bool fuzz(const std::string& input);

} // namespace playbench::tests
