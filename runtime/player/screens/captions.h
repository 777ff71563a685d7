#pragma once

#include "runtime/content/content.h"
#include "runtime/player/drawing/paint.h"
#include "runtime/sim/actors/kit.h"

/// Content in a player's words. The numbers come from the records, so they cannot go stale.
namespace playbench::player {

struct Line {
    std::string text;
    Rgba color = palette::text;
};

struct Caption {
    std::string name;
    std::string description;
    content::LookDef look;
    /// What it changes: "+15% Damage".
    std::vector<Line> effects;
};

Caption captionOf(const content::Content& all, sim::Source source);

/// "115%" or "240", as the stat asks to be shown.
std::string statText(const content::StatDef& stat, double value);

/// "1:05"
std::string clockText(int seconds);

} // namespace playbench::player
