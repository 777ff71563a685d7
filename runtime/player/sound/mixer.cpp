#include "runtime/player/sound/mixer.h"

#include <algorithm>
#include <cmath>

namespace playbench::player {
namespace {

void addVoice(Voice& voice, std::span<float> output, bool loops) {
    const std::size_t frames = voice.clip ? voice.clip->size() / 2 : 0;
    const std::array gains = {voice.gain * std::min(1.0F, 1 - voice.pan),
                              voice.gain * std::min(1.0F, 1 + voice.pan)};
    for (std::size_t at = 0; at + 1 < output.size() && frames != 0; at += 2) {
        if (voice.position >= static_cast<double>(frames)) {
            if (!loops) {
                return;
            }
            voice.position = 0;
        }
        const auto frame = static_cast<std::size_t>(voice.position);
        const auto between = static_cast<float>(voice.position - static_cast<double>(frame));
        for (const std::size_t side : {0, 1}) {
            const float here = (*voice.clip)[2 * frame + side];
            const float next = (*voice.clip)[2 * std::min(frame + 1, frames - 1) + side];
            output[at + side] += gains.at(side) * (here + (next - here) * between);
        }
        voice.position += voice.pitch;
    }
}

} // namespace

void Mixer::play(VoicePool pool, const Voice& voice) {
    const std::scoped_lock lock(mutex_);
    const auto index = static_cast<std::size_t>(pool);
    pools_.at(index).at(turns_.at(index)++ % voicesPerPool) = voice;
}

void Mixer::setMusic(const ClipPtr& clip, float gain) {
    const std::scoped_lock lock(mutex_);
    if (clip != music_.clip) {
        music_ = {clip, 0};
    }
    musicTarget_ = gain;
}

void Mixer::silence() {
    const std::scoped_lock lock(mutex_);
    pools_ = {};
    music_ = {nullptr, 0};
}

void Mixer::setMuted(bool muted) {
    const std::scoped_lock lock(mutex_);
    isMuted_ = muted;
}

void Mixer::mix(std::span<float> output) {
    constexpr float fadeSeconds = 2;
    const std::scoped_lock lock(mutex_);
    std::ranges::fill(output, 0.0F);
    const float glide = static_cast<float>(output.size()) / 2 / sampleRate / fadeSeconds;
    music_.gain += std::clamp(musicTarget_ - music_.gain, -glide, glide);
    addVoice(music_, output, true);
    for (Voices& pool : pools_) {
        for (Voice& voice : pool) {
            addVoice(voice, output, false);
        }
    }
    for (float& sample : output) {
        // Many hits at once saturate gently and do not crackle.
        sample = isMuted_ ? 0 : std::tanh(sample);
    }
}

Mixer::Voices Mixer::voices(VoicePool pool) const {
    const std::scoped_lock lock(mutex_);
    return pools_.at(static_cast<std::size_t>(pool));
}

Voice Mixer::music() const {
    const std::scoped_lock lock(mutex_);
    return music_;
}

} // namespace playbench::player
