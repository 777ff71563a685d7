#pragma once

#include "tests/support/projects.h"

namespace playbench::tests {

/// A small game without errors, with the modes "main" and "other", whose records name each other at
/// random. A trigger on a random event also sets the flag `flagOfTrigger`.
Project randomGame(std::uint64_t seed);

/// `position` is the trigger's in the record's list.
std::string flagOfTrigger(const editor::RecordKey& key, const std::string& position);

} // namespace playbench::tests
