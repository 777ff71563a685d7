#pragma once

#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// A tester's condition about the first player. An empty one never holds.
class Breakpoint {
public:
    /// A condition that does not compile leaves the former one in place.
    Status set(const content::Content& all, const std::string& condition);
    const std::string& text() const { return text_; }

    /// Whether the condition holds now, and did not at the last call.
    bool isHit(const sim::Simulation& simulation);
    /// It is not hit until the condition has ceased to hold.
    void disarm() { wasMet_ = true; }

private:
    std::string text_;
    content::Condition condition_;
    /// Of the content that the condition was compiled for.
    std::uint64_t contentVersion_ = 0;
    bool wasMet_ = false;
};

} // namespace playbench::player
