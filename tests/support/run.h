#pragma once

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/questions.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/projects.h"

namespace playbench::tests {

/// The sample with nothing going on: twenty long empty waves that start at once, no critical
/// hits, and a character "unarmed" who has no weapon.
const Project& stillSurvivors();

/// A run that a test can reach into.
class Run {
public:
    explicit Run(const Project& project, const std::string& character = "unarmed", int wave = 1,
                 std::uint64_t seed = 1);

    Run(const Project& project, const sim::RunSetup& setup);

    sim::Simulation& simulation() { return simulation_; }
    sim::World& world();
    const sim::Player& player() { return world().players.front(); }
    sim::Row body() { return sim::rowOf(world(), player().body); }
    Vec2 position() { return world().actors.position(body()); }
    double& health(sim::Row row) { return world().actors.health[row]; }
    double stat(sim::Row row, const std::string& id);

    /// Steps, and takes the last option of every offer that opens unless told to wait.
    void play(int ticks, bool answersOffers = true);
    void hold(Vec2 direction, bool dash = false);
    /// For every step from now on.
    void input(const sim::Input& held);
    void choose(int option);

    /// Puts an enemy at an offset from the player. Rows change when an enemy dies.
    sim::Row spawn(const std::string& enemy, Vec2 offset, const std::string& elite = {});
    std::vector<sim::Row> enemies(const std::string& id = {});
    /// Kills as a weapon of the player's would, and plays one tick.
    void kill(sim::Row enemy);

    template <class Def>
    sim::Source source(sim::SourceKind kind, const std::string& id) {
        return {kind, world().content->find<Def>(id).slot};
    }
    void upgrade(const std::string& id, int levels = 1);

    void placeAt(Vec2 position);
    /// Runs actions as the player.
    void act(const std::string& actions, sim::Row other = sim::nobody);
    int count(const std::string& item);
    const sim::Offer& offer() { return world().offers.at(0); }
    /// Takes the last option of the open offer.
    void leave();

    /// The events of one kind since the run began, with the tick of each.
    std::vector<std::pair<int, sim::Event>> events(sim::EventKind kind) const;

    /// Those of the last step that `play` made, and of the commands since.
    std::span<const sim::Event> latestEvents() const { return simulation_.eventsSince(lastStep_); }

private:
    std::uint64_t lastStep_ = 0;
    sim::Simulation simulation_;
    std::vector<std::pair<int, sim::Event>> events_;
};

} // namespace playbench::tests
