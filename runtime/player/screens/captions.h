#pragma once

#include "runtime/content/content.h"
#include "runtime/player/drawing/paint.h"
#include "runtime/sim/api/frame.h"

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

/// `level` is what an upgrade's {value} is worked out for.
Caption captionOf(const content::Content& all, sim::Source source, int level = 1);

/// One of the project's phrases, with {1} and {2} filled in.
std::string say(std::string_view phrase, std::string_view first, std::string_view second = {});
std::string say(std::string_view phrase, int first, int second = 0);

inline const content::PhrasesDef& phrasesOf(const sim::Frame& frame) {
    return frame.content->project().phrases;
}

/// Of its tier, or plain.
Rgba rarityOf(const content::Content& all, content::Ref<content::ItemDef> item);

/// "115%" or "240", as the stat asks to be shown.
std::string statText(const content::StatDef& stat, double value);

/// "1:05"
std::string clockText(int seconds);

/// What tells several players apart.
Rgba playerColor(int player);

} // namespace playbench::player
