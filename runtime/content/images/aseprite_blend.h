#pragma once

#include "runtime/content/images/aseprite.h"

namespace playbench::content::aseprite {

/// The product of two shares of 255, rounded.
int multiplied(int left, int right);

/// `source` laid over `backdrop`, rounded as Aseprite does it. `opacity` is from 0 to 255.
Pixel blended(Pixel backdrop, Pixel source, BlendMode mode, int opacity);

/// Whether the mode works on hue, saturation and luminosity, and not channel by channel.
bool needsColor(BlendMode mode);

} // namespace playbench::content::aseprite
