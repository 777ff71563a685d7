#include "runtime/sim/tick/script_runner.h"

#include "runtime/sim/core/world_context.h"
#include "runtime/sim/tick/actions/perform.h"

namespace playbench::sim {

void runTriggers(World& world) {
    Scratch& scratch = world.scratch;
    // By position and by copy, because running a script can make the queue grow.
    for (std::size_t next = 0; next != scratch.pending.size(); ++next) {
        const PendingScript script = scratch.pending[next];
        scratch.depth = script.depth;
        if (script.trigger == nullptr ||
            (script.trigger->condition(WorldContext(world, script.arguments)) &&
             world.random.scripts.chance(script.trigger->chance))) {
            perform(world, *script.actions, script.arguments);
        }
    }
    scratch.pending.clear();
    scratch.depth = 0;
}

} // namespace playbench::sim
