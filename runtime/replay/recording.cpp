#include "runtime/replay/recording.h"

namespace playbench::replay {

Status send(const Action& action, sim::Simulation& simulation, HeldInputs& inputs) {
    const auto* held = std::get_if<SetInput>(&action);
    if (held == nullptr) {
        return simulation.apply(std::get<sim::Command>(action));
    }
    if (held->player < 0 || held->player >= simulation.playerCount()) {
        return Error{"There is no player " + std::to_string(held->player + 1) + "."};
    }
    inputs.at(held->player) = held->input;
    return Done{};
}

} // namespace playbench::replay
