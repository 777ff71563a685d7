#pragma once

#include "runtime/player/scene/effects.h"

#include <optional>

namespace playbench::player {

/// One enemy going for an unarmed player, over and over, with the camera on the enemy.
class Preview {
public:
    /// The set-up must name a character.
    Preview(content::ContentPtr content, sim::RunSetup setup, const std::string& enemy);

    void advance(int ticks);
    void draw(Canvas& canvas) const;

private:
    void restart();

    content::ContentPtr content_;
    sim::RunSetup setup_;
    std::optional<sim::Simulation> simulation_;
    sim::Handle enemy_;
};

} // namespace playbench::player
