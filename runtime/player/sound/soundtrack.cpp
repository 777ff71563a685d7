#include "runtime/player/sound/soundtrack.h"

#include "runtime/sim/api/simulation.h"

#include <algorithm>

namespace playbench::player {
namespace {

using Cue = std::optional<content::Ref<content::SoundDef>>;

Cue cueOf(const content::SoundsDef& sounds, const sim::Event& event) {
    switch (event.kind) {
    case sim::EventKind::Hit:
        return event.enemy ? sounds.hit : sounds.hurt;
    case sim::EventKind::Death:
        return sounds.death;
    case sim::EventKind::Fire:
        return event.enemy ? Cue() : sounds.fire;
    case sim::EventKind::Dash:
        return sounds.dash;
    case sim::EventKind::Pickup:
        return sounds.pickup;
    case sim::EventKind::LevelUp:
    case sim::EventKind::QuestComplete:
        return sounds.levelUp;
    case sim::EventKind::Purchase:
        return sounds.purchase;
    case sim::EventKind::Evolve:
    case sim::EventKind::Synergy:
        return sounds.evolve;
    default:
        return {};
    }
}

Clip clipOf(const content::SoundDef& sound, const content::AssetReader& assets,
            const AudioOutput& output) {
    if (const auto* file = std::get_if<content::FileDef>(&sound.source)) {
        const auto bytes = assets(file->path);
        return bytes ? output.decode(*bytes) : Clip();
    }
    return synthesise(std::get<content::SynthDef>(sound.source));
}

} // namespace

Soundtrack::Soundtrack(AudioOutput& output, content::AssetReader assets)
    : output_(output), assets_(std::move(assets)) {}

void Soundtrack::observe(const sim::Simulation& simulation, std::span<const sim::Event> events,
                         Vec2 listener) {
    const sim::Frame& frame = simulation.frame();
    // A nova that hits a hundred enemies is not a hundred times as loud.
    constexpr int mostOfOneSound = 2;
    constexpr float earshot = 1400;
    std::map<int, int> played;
    for (const sim::Event& event : events) {
        const Cue cue = cueOf(frame.rules().sounds, event);
        if (!cue || ++played[cue->slot] > mostOfOneSound) {
            continue;
        }
        Voice voice = voiceOf(simulation.content(), *cue);
        const bool isPositional = static_cast<bool>(event.enemy);
        const double variation = isPositional ? 0.1 : 0.05;
        voice.pitch = static_cast<float>(random_.between(1 - variation, 1 + variation));
        if (isPositional) {
            const Vec2 offset = event.position - listener;
            voice.gain *= std::max(0.0F, 1 - length(offset) / earshot);
            voice.pan = std::clamp(offset.x / (earshot / 2), -0.8F, 0.8F);
        }
        if (voice.clip) {
            mixer().play(isPositional ? VoicePool::Positional : VoicePool::Global, voice);
        }
    }
}

void Soundtrack::updateMusic(const sim::Simulation& simulation, bool isPaused) {
    const sim::Frame& frame = simulation.frame();
    constexpr float betweenFights = 0.35F;
    const Cue music = frame.level.def->music ? frame.level.def->music : frame.rules().sounds.music;
    const Voice voice = music ? voiceOf(simulation.content(), *music) : Voice();
    const bool isFighting = frame.wave.phase == sim::WavePhase::Combat || !frame.wave.isOn;
    const bool isHeard = (isFighting || frame.wave.spawned > 0) && !isPaused &&
                         frame.outcome == sim::Outcome::Playing;
    mixer().setMusic(voice.clip, isHeard ? voice.gain * (isFighting ? 1 : betweenFights) : 0,
                     static_cast<float>(frame.rules().sounds.crossfade));
}

Voice Soundtrack::voiceOf(const content::ContentPtr& all, content::Ref<content::SoundDef> sound) {
    const content::SoundDef& def = (*all)[sound];
    CachedClip& cached = clipsBySlot_[sound.slot];
    if (cached.from != &def) {
        Clip clip = clipOf(def, assets_, output_);
        cached = {all, &def,
                  clip.empty() ? nullptr : std::make_shared<const Clip>(std::move(clip))};
    }
    return {cached.clip, static_cast<float>(std::pow(10, def.volume / 20))};
}

} // namespace playbench::player
