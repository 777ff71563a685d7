#pragma once

#include "runtime/player/sound/audio_output.h"

namespace playbench::player {

/// The sound device, playing its mixer. Without a device it is silent, and nothing else changes.
/// There can be one at a time.
class Speaker final : public AudioOutput {
public:
    Speaker();
    ~Speaker() override;

    /// Always empty without a device.
    Clip decode(const std::string& bytes) const override;

private:
    bool isOpen_ = false;
};

} // namespace playbench::player
