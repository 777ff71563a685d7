#pragma once

#include "runtime/player/sound/mixer.h"

#include <string>

namespace playbench::player {

/// All that sound needs from a platform. An implementation calls `mixer().mix` whenever its device
/// wants more samples, from any thread.
class AudioOutput {
public:
    AudioOutput() = default;
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;
    virtual ~AudioOutput() = default;

    Mixer& mixer() { return mixer_; }

    /// A sound file in stereo at `sampleRate`. Empty if it cannot be decoded.
    virtual Clip decode(const std::string& bytes) const = 0;

private:
    Mixer mixer_;
};

} // namespace playbench::player
