#pragma once

#include "runtime/base/random.h"
#include "runtime/content/assets.h"
#include "runtime/player/sound/audio_output.h"
#include "runtime/sim/api/simulation.h"

#include <map>

namespace playbench::player {

/// Turns a run's events into the sounds that its mode names.
class Soundtrack {
public:
    /// The output must outlive it, and falls silent when it goes.
    Soundtrack(AudioOutput& output, content::AssetReader assets);
    Soundtrack(const Soundtrack&) = delete;
    Soundtrack& operator=(const Soundtrack&) = delete;
    ~Soundtrack() { mixer().silence(); }

    Mixer& mixer() const { return output_.mixer(); }

    /// Plays the events, as heard from `listener`.
    void observe(const sim::Simulation& simulation, std::span<const sim::Event> events,
                 Vec2 listener);
    void updateMusic(const sim::Simulation& simulation, bool isPaused);

    /// Without a clip if the sound's file is missing or damaged.
    Voice voiceOf(const content::ContentPtr& all, content::Ref<content::SoundDef> sound);

private:
    struct CachedClip {
        /// Keeps the definition alive, so that its address tells whether it has been edited.
        content::ContentPtr owner;
        const content::SoundDef* from = nullptr;
        ClipPtr clip;
    };

    AudioOutput& output_;
    content::AssetReader assets_;
    std::map<int, CachedClip> clipsBySlot_;
    RandomStream random_;
};

} // namespace playbench::player
