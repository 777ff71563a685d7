#include "runtime/player/sdl/speaker.h"

#include <SDL.h>
#include <SDL_mixer.h>

namespace playbench::player {

Speaker::Speaker() {
    constexpr int bufferFrames = 1024;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    isOpen_ = Mix_OpenAudioDevice(sampleRate, AUDIO_F32SYS, 2, bufferFrames, nullptr, 0) == 0;
    if (isOpen_) {
        Mix_HookMusic(
            [](void* mixer, Uint8* stream, int bytes) {
                static_cast<Mixer*>(mixer)->mix(
                    {reinterpret_cast<float*>(stream), bytes / sizeof(float)});
            },
            &mixer());
    }
}

Speaker::~Speaker() {
    if (isOpen_) {
        Mix_HookMusic(nullptr, nullptr);
        Mix_CloseAudio();
    }
}

Clip Speaker::decode(const std::string& bytes) const {
    // SDL_mixer 2.6 does not always close a source that it cannot decode, so this one stays ours.
    const std::unique_ptr<SDL_RWops, int (*)(SDL_RWops*)> source(
        SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), SDL_RWclose);
    const std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)> chunk(Mix_LoadWAV_RW(source.get(), 0),
                                                                 Mix_FreeChunk);
    if (!chunk) {
        return {};
    }
    const auto* samples = reinterpret_cast<const float*>(chunk->abuf);
    return {samples, samples + chunk->alen / sizeof(float)};
}

} // namespace playbench::player
