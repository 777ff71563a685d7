#pragma once

#include "runtime/player/sound/clip.h"

#include <array>
#include <mutex>
#include <span>

namespace playbench::player {

struct Voice {
    ClipPtr clip;
    float gain = 1;
    /// The speed of playback.
    float pitch = 1;
    /// From -1 at the left to 1 at the right.
    float pan = 0;
    /// In frames.
    double position = 0;
};

/// In percent.
struct Volumes {
    int music = 100;
    int effects = 100;
};

enum class VoicePool : std::uint8_t { Global, Positional };

/// Adds voices and music into one signal. Any thread may call it. It is ours because SDL_mixer
/// cannot vary pitch.
class Mixer {
public:
    static constexpr std::size_t voicesPerPool = 16;
    using Voices = std::array<Voice, voicesPerPool>;

    /// Takes the pool's voices in turn, cutting off whatever that one was playing.
    void play(VoicePool pool, const Voice& voice);
    /// Loops the clip, and glides to `gain` at the whole range in two seconds. Another clip that
    /// was playing fades out as this one fades in, over `crossfade` seconds; 0 cuts.
    void setMusic(const ClipPtr& clip, float gain, float crossfade = 0);
    void setVolumes(Volumes volumes);
    Volumes volumes() const;
    void silence();
    void setMuted(bool muted);

    /// Fills `output` with left and right samples by turns.
    void mix(std::span<float> output);

    Voices voices(VoicePool pool) const;
    Voice music() const;

private:
    mutable std::mutex mutex_;
    std::array<Voices, 2> pools_;
    std::array<std::size_t, 2> turns_{};
    Voice music_{nullptr, 0};
    float musicTarget_ = 0;
    Voice formerMusic_;
    /// From 0 to 1, and how long that takes.
    float crossed_ = 1;
    float crossfade_ = 0;
    Volumes volumes_;
    bool isMuted_ = false;
};

} // namespace playbench::player
