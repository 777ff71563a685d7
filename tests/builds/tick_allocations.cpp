// Fails if a tick of a sample allocates. It is a program of its own because it replaces `new`.
#include "runtime/bots/bot.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/projects.h"

#include <cstdlib>
#include <iostream>

namespace {

using namespace playbench;

std::size_t& allocations() {
    thread_local std::size_t count = 0;
    return count;
}

/// Returns the ticks that allocated, apart from those that loaded a level or opened a gate.
std::vector<int> allocatingTicks(sim::Simulation& simulation, const bots::Skill& skill) {
    constexpr int mostTicks = 40'000;
    constexpr int restoreAt = 3000;
    const sim::World& world = sim::worldOf(simulation);
    std::vector<bots::Bot> bots;
    bots.reserve(world.players.size());
    for (int player = 0; player < std::ssize(world.players); ++player) {
        bots.emplace_back(skill, player, world.seed);
    }
    replay::HeldInputs inputs = {};
    std::vector<int> ticks;
    while (world.outcome == sim::Outcome::Playing && world.tick < mostTicks) {
        for (bots::Bot& bot : bots) {
            if (const auto command = bot.decide(simulation)) {
                tests::must(replay::send(*command, simulation, inputs));
            }
        }
        if (world.tick == restoreAt) {
            tests::must(sim::restore(simulation, sim::takeSnapshot(simulation)));
        }
        const int revision = world.map.revision;
        const std::size_t before = allocations();
        simulation.step(inputs);
        if (allocations() != before && world.map.revision == revision) {
            ticks.push_back(world.tick);
        }
    }
    return ticks;
}

} // namespace

// NOLINTBEGIN(*-no-malloc, *-owning-memory)
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations();
    const auto step = static_cast<std::size_t>(alignment);
    void* memory = std::aligned_alloc(step, (size / step + 1) * step);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(*-no-malloc, *-owning-memory)

int main() try {
    bool passes = true;
    for (const char* id : {"arena", "crossover", "roguelike", "rpg", "siege", "survivors"}) {
        const content::ContentPtr all = tests::contentOf(tests::sample(id));
        const int mostPlayers = (*all)[all->project().defaultMode].player.mostPlayers;
        std::int64_t played = 0;
        for (const bots::Skill& skill : bots::skills()) {
            for (std::uint64_t seed = 1; seed <= 4; ++seed) {
                const sim::RunSetup setup{.seed = seed,
                                          .characters =
                                              std::vector<std::string>(seed < 4 ? 1 : mostPlayers)};
                sim::Simulation simulation = tests::must(sim::Simulation::start(all, setup));
                if (const auto ticks = allocatingTicks(simulation, skill); !ticks.empty()) {
                    passes = false;
                    std::cout << id << ", " << skill.name << " bot, seed " << seed << ": "
                              << ticks.size() << " ticks allocate, first " << ticks.front() << '\n';
                }
                played += simulation.tick();
            }
        }
        std::cout << id << ": " << played << " ticks played\n";
    }
    // With nothing counted at all, `new` was not replaced.
    return passes && allocations() > 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
