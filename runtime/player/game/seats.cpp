#include "runtime/player/game/seats.h"

#include "runtime/sim/api/questions/run.h"

namespace playbench::player {

void Seats::sendInput() {
    const Camera camera = viewport_.camera(session_.frame());
    for (int player = 0; player < session_.simulation().playerCount(); ++player) {
        const sim::Frame& frame = session_.frame();
        const sim::Row body = frame.players[player].body;
        const sim::Input buffered = std::exchange(buffered_.at(player), {});
        if (!frame.players[player].isAlive || !frame.offers.empty() ||
            frame.outcome != sim::Outcome::Playing) {
            continue;
        }
        const bool isByHand = sim::attacksByHand(session_.simulation(), body);
        sim::Input input = controls_.at(player).input(
            viewport_.levelToPixel(camera, frame.bodies.position(body)), isByHand);
        input.dash = buffered.dash;
        input.attack = input.attack || (isByHand && buffered.attack);
        session_.setInput(player, input);
    }
}

} // namespace playbench::player
