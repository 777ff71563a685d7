// Reads a bundle's enemies, and then plays it standing still. Usage: tiny_game BUNDLE

#include <playbench/simulation.h>

#include <iostream>

namespace {

int fail(const playbench::Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

void listEnemies(const playbench::Bundle& bundle) {
    const auto ids = bundle.keys("enemies");
    for (const std::string& id : ids ? *ids : std::vector<std::string>()) {
        if (const auto health = bundle.number("enemies/" + id + "/max_health", {{{"wave", 10}}})) {
            std::cout << id << " has " << *health << " health at wave 10\n";
        }
    }
}

/// The last option that can be chosen, which in a shop is to leave.
int pick(const playbench::Simulation::Offer& offer) {
    int option = static_cast<int>(offer.options.size()) - 1;
    while (option > 0 && !offer.options[option].isAvailable) {
        --option;
    }
    return option;
}

} // namespace

int main(int argc, char** argv) {
    const auto bundle = playbench::Bundle::open(argc > 1 ? argv[1] : "game.zip");
    auto run = bundle ? playbench::Simulation::start(*bundle, {.seed = 7}) : bundle.error();
    if (!run) {
        return fail(run.error());
    }
    listEnemies(*bundle);

    constexpr int tenMinutes = 10 * 60 * 60;
    while (run->outcome() == playbench::Simulation::Outcome::Playing && run->tick() < tenMinutes) {
        if (const auto offer = run->offer(0)) {
            if (const auto chosen = run->choose(0, pick(*offer)); !chosen) {
                return fail(chosen.error());
            }
        }
        // A real game would call setInput() here, and draw bodies() afterwards.
        run->step();
    }
    std::cout << "Standing still lasts until wave " << *run->evaluate("wave") << '\n';
}
