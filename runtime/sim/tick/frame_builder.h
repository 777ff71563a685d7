#pragma once

#include "runtime/sim/core/state/world.h"

#include <vector>

namespace playbench::sim {

/// Makes the frame when it is first asked for after a change, in memory that it uses again.
class FrameBuilder {
public:
    FrameBuilder();

    const Frame& of(const World& world);
    void invalidate() { isValid_ = false; }

private:
    void addWhatKitsShow(const World& world);

    Frame frame_;
    std::vector<Row> markedRows_;
    bool isValid_ = false;
};

} // namespace playbench::sim
