#pragma once

#include "runtime/sim/core/triggers.h"

namespace playbench::sim {

/// Answers a script from the world. What it asks of a missing actor is zero or false.
class WorldContext final : public script::Context {
public:
    WorldContext(const World& world, const ScriptArguments& arguments)
        : world_(world), arguments_(arguments) {}

    double variable(script::Variable variable, script::Subject subject) const override;
    double stat(const script::Mention& stat, script::Subject subject) const override;
    bool ask(script::Question question, const script::Mention& about,
             script::Subject subject) const override;

    Row rowFor(script::Subject subject) const;
    ActorRef actorFor(script::Subject subject) const;

private:
    /// The snapshot to read the subject's variables from, or null to read them from the actor.
    const ActorSnapshot* snapshotFor(script::Subject subject) const;

    const World& world_;
    ScriptArguments arguments_;
};

} // namespace playbench::sim
