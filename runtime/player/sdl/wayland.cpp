#include "runtime/player/sdl/wayland.h"

#include <wayland-client.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace playbench::player {

bool isWaylandWithoutInput() {
    // A connection that was handed down can be used only once.
    wl_display* display =
        std::getenv("WAYLAND_SOCKET") == nullptr ? wl_display_connect(nullptr) : nullptr;
    if (display == nullptr) {
        return false;
    }
    const wl_registry_listener listener = {
        [](void* hasSeat, wl_registry*, std::uint32_t, const char* name, std::uint32_t) {
            *static_cast<bool*>(hasSeat) |= std::string_view(name) == "wl_seat";
        },
        [](void*, wl_registry*, std::uint32_t) {}};
    bool hasSeat = false;
    wl_registry* registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &listener, &hasSeat);
    const bool hasAnswered = wl_display_roundtrip(display) >= 0;
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    return hasAnswered && !hasSeat;
}

} // namespace playbench::player
