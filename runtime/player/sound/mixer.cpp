#include "runtime/player/sound/mixer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace playbench::player {
namespace {

void addVoice(Voice& voice, std::span<float> output, bool loops, float volume) {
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
            output[at + side] += volume * gains.at(side) * (here + (next - here) * between);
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

void Mixer::setMusic(const ClipPtr& clip, float gain, float crossfade) {
    const std::scoped_lock lock(mutex_);
    if (clip != music_.clip) {
        formerMusic_ = std::exchange(music_, {clip, music_.clip ? gain : 0});
        crossfade_ = crossfade;
        crossed_ = formerMusic_.clip && crossfade > 0 ? 0 : 1;
    }
    musicTarget_ = gain;
}

void Mixer::silence() {
    const std::scoped_lock lock(mutex_);
    pools_ = {};
    music_ = {nullptr, 0};
    crossed_ = 1;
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
    const float music = static_cast<float>(volumes_.music) / 100;
    if (crossed_ < 1) {
        crossed_ = std::min(1.0F, crossed_ + glide * fadeSeconds / crossfade_);
        addVoice(formerMusic_, output, true, music * (1 - crossed_));
    }
    addVoice(music_, output, true, music * crossed_);
    for (Voices& pool : pools_) {
        for (Voice& voice : pool) {
            addVoice(voice, output, false, static_cast<float>(volumes_.effects) / 100);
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

void Mixer::setVolumes(Volumes volumes) {
    const std::scoped_lock lock(mutex_);
    volumes_ = volumes;
}

Volumes Mixer::volumes() const {
    const std::scoped_lock lock(mutex_);
    return volumes_;
}

} // namespace playbench::player
