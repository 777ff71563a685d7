#pragma once

#include "runtime/player/sound/mixer.h"

namespace playbench::player {

/// The sound device, playing a mixer. Without a device it is silent, and nothing else changes.
/// There can be one at a time.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    Mixer& mixer() { return mixer_; }

private:
    Mixer mixer_;
    bool isOpen_ = false;
};

/// Empty if the bytes are no sound file, or no speaker has a device.
Clip decodeSound(const std::string& bytes);

} // namespace playbench::player
