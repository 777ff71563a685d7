#include "runtime/replay/recording.h"

#include <algorithm>

namespace playbench::replay {

std::size_t codeOf(sim::Cheat::Kind kind) {
    const auto* named =
        std::ranges::find(cheatNames, kind, &decltype(cheatNames)::value_type::first);
    return static_cast<std::size_t>(named - cheatNames.begin());
}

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
