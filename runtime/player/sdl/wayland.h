#pragma once

namespace playbench::player {

/// Whether a Wayland compositor answers and has no input devices at all, as a headless one does.
/// SDL 2.26 and the input method of Qt 6.4 both crash on such a one.
bool isWaylandWithoutInput();

} // namespace playbench::player
