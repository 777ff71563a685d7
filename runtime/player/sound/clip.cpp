#include "runtime/player/sound/clip.h"

#include "runtime/base/limits.h"
#include "runtime/base/maths.h"
#include "runtime/base/random.h"

#include <algorithm>

namespace playbench::player {
namespace {

struct Note {
    int start = 0;
    int steps = 1;
    double hertz = 0;
};

struct Score {
    std::vector<Note> notes;
    int steps = 0;
};

Score scoreOf(std::string_view text) {
    constexpr std::string_view scale = "C D EF G A B";
    Score score;
    int semitone = 0;
    for (const char sign : text) {
        if (sign >= 'A' && sign <= 'G') {
            semitone = static_cast<int>(scale.find(sign));
        } else if (sign == '#' || sign == 'b') {
            semitone += sign == '#' ? 1 : -1;
        } else if (sign >= '0' && sign <= '8') {
            const int aboveA4 = (sign - '4') * 12 + semitone - 9;
            score.notes.push_back({score.steps++, 1, 440 * std::exp2(aboveA4 / 12.0)});
        } else if (sign == '-' || sign == '.') {
            Note* last = score.notes.empty() ? nullptr : &score.notes.back();
            if (sign == '-' && last != nullptr && last->start + last->steps == score.steps) {
                ++last->steps;
            }
            ++score.steps;
        }
    }
    return score;
}

float waveAt(content::Waveform waveform, double cycles) {
    const auto phase = static_cast<float>(cycles - std::floor(cycles));
    switch (waveform) {
    case content::Waveform::Sine:
        return sineOfTurns(phase);
    case content::Waveform::Triangle:
        return 4 * std::fabs(phase - 0.5F) - 1;
    case content::Waveform::Square:
        // Rounded corners, which are kinder to the ear and alias less.
        return std::clamp(sineOfTurns(phase) * 5, -1.0F, 1.0F);
    case content::Waveform::Saw:
        return phase < 0.95F ? phase / 0.475F - 1 : (0.975F - phase) / 0.025F;
    case content::Waveform::Noise:
        break;
    }
    // A new level eight times a cycle, so that noise has a pitch too.
    return static_cast<float>(RandomStream{static_cast<std::uint64_t>(cycles * 8)}.between(-1, 1));
}

void addNote(Clip& clip, const content::TrackDef& track, double hertz, std::size_t first,
             std::size_t frames) {
    // Without these ramps, each note would start and end with a click.
    constexpr double rampFrames = sampleRate * 0.003;
    const double fade = std::exp(-1 / (track.decay * sampleRate));
    const double bend = std::exp2(track.slide / 12 / static_cast<double>(frames));
    double gain = track.gain;
    double cycles = 0;
    for (std::size_t frame = 0; frame < frames && first + frame < clip.size() / 2 && gain > 1e-4;
         ++frame) {
        const double ramp =
            std::min(1.0, static_cast<double>(std::min(frame, frames - frame)) / rampFrames);
        const auto sample = static_cast<float>(gain * ramp) * waveAt(track.waveform, cycles);
        clip[2 * (first + frame)] += sample;
        clip[2 * (first + frame) + 1] += sample;
        cycles += hertz / sampleRate;
        hertz *= bend;
        gain *= fade;
    }
}

} // namespace

Clip synthesise(const content::SynthDef& synth) {
    std::vector<Score> scores;
    int steps = 0;
    for (const content::TrackDef& track : synth.tracks) {
        steps = std::max(steps, scores.emplace_back(scoreOf(track.notes)).steps);
    }
    const auto stepFrames = static_cast<std::size_t>(synth.step * sampleRate);
    Clip clip(2 * std::min<std::size_t>(steps * stepFrames,
                                        std::size_t{limits::synthSeconds} * sampleRate));
    for (std::size_t track = 0; track < scores.size(); ++track) {
        for (int from = 0; from < steps && scores[track].steps > 0; from += scores[track].steps) {
            for (const Note& note : scores[track].notes) {
                addNote(clip, synth.tracks[track], note.hertz, (from + note.start) * stepFrames,
                        note.steps * stepFrames);
            }
        }
    }
    return clip;
}

} // namespace playbench::player
