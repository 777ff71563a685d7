#pragma once

#include "runtime/content/definitions.h"

#include <memory>
#include <vector>

namespace playbench::player {

constexpr int sampleRate = 44100;

/// Samples from -1 to 1, left and right by turns.
using Clip = std::vector<float>;
using ClipPtr = std::shared_ptr<const Clip>;

/// Plays the notes of every track into one clip.
Clip synthesise(const content::SynthDef& synth);

} // namespace playbench::player
