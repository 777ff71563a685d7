#pragma once

#include "runtime/content/assets.h"
#include "runtime/player/sound/mixer.h"
#include "runtime/sim/core/state/world.h"

#include <map>

namespace playbench::player {

/// Turns a run's events into the sounds that its mode names.
class Soundtrack {
public:
    /// The mixer must outlive it, and falls silent when it goes.
    Soundtrack(Mixer& mixer, content::AssetReader assets);
    Soundtrack(const Soundtrack&) = delete;
    Soundtrack& operator=(const Soundtrack&) = delete;
    ~Soundtrack() { mixer_.silence(); }

    Mixer& mixer() const { return mixer_; }

    /// Plays the world's present events, as heard from `listener`.
    void observe(const sim::World& world, Vec2 listener);
    void updateMusic(const sim::World& world, bool isPaused);

    /// Without a clip if the sound's file is missing or damaged.
    Voice voiceOf(const content::ContentPtr& all, content::Ref<content::SoundDef> sound);

private:
    struct Made {
        /// Keeps the definition alive, so that its address tells whether it has been edited.
        content::ContentPtr owner;
        const content::SoundDef* from = nullptr;
        ClipPtr clip;
    };

    Mixer& mixer_;
    content::AssetReader assets_;
    std::map<int, Made> madeBySlot_;
    RandomStream random_;
};

} // namespace playbench::player
