#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/player/screens/captions.h"
#include "runtime/sim/api/event.h"
#include "runtime/sim/api/frame.h"

#include <deque>

namespace playbench::player {

/// Short messages that fade in, hold and fade out.
class Notices {
public:
    struct Notice {
        Line line;
        double hold = 0;
        double age = 0;

        float opacity() const;
    };

    /// Posts what the events tell of quests, items and gates.
    void observe(const sim::Frame& frame, std::span<const sim::Event> events);
    void post(const sim::Frame& frame, Line line);
    void advance(double seconds);
    /// For a game that is about to hold still.
    void skipFadeIn();
    void draw(Canvas& canvas) const;

    const std::deque<Notice>& shown() const { return notices_; }

private:
    std::deque<Notice> notices_;
};

} // namespace playbench::player
