#pragma once

#include "runtime/player/game/menu_controller.h"
#include "runtime/player/input/input_event.h"
#include "runtime/player/scene/overlays.h"

namespace playbench::player {

/// Turns a platform's events into button presses, and sends each press where it belongs: to the
/// open screen, to the playback, or into the run as a command.
class InputRouter {
public:
    InputRouter(Session& session, Seats& seats, Playback& playback, MenuController& menus,
                Overlays& overlays)
        : session_(session), seats_(seats), playback_(playback), menus_(menus),
          overlays_(overlays) {}

    /// A press waits in its seat's controls until `dispatch`.
    void handle(const InputEvent& event);
    /// Acts on all that was typed and pressed since the last call.
    void dispatch();

private:
    void on(const KeyEvent& event);
    void on(const MouseButtonEvent& event);
    void on(const MouseMoveEvent& event);
    void on(const FocusLostEvent& event);
    void on(const CloseEvent& event);
    void press(int player, Button button);
    void pressInPlay(int player, Button button);

    Session& session_;
    Seats& seats_;
    Playback& playback_;
    MenuController& menus_;
    Overlays& overlays_;
};

} // namespace playbench::player
