#include "runtime/player/game/seats.h"

#include "runtime/sim/combat/weapons/weapons.h"

namespace playbench::player {

void Seats::sendInput() {
    const sim::World& world = session_.world();
    const Camera camera = viewport_.camera(world);
    for (int player = 0; player < std::ssize(world.players); ++player) {
        const sim::Row body = sim::livingBody(world, world.players[player]);
        const sim::Input buffered = std::exchange(buffered_.at(player), {});
        if (body == sim::nobody || !world.offers.empty() ||
            world.outcome != sim::Outcome::Playing) {
            continue;
        }
        const bool isByHand = sim::attacksByHand(world, body);
        sim::Input input = controls_.at(player).input(
            viewport_.levelToPixel(camera, world.actors.position(body)), isByHand);
        input.dash = buffered.dash;
        input.attack = input.attack || (isByHand && buffered.attack);
        session_.setInput(player, input);
    }
}

} // namespace playbench::player
