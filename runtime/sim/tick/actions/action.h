#pragma once

#include "runtime/sim/core/world_context.h"

#include <string_view>

namespace playbench::sim {

/// One action of a running script, with its arguments made safe to use.
struct ActionCall {
    World& world;
    const script::Action& action;
    const ScriptArguments& arguments;
    WorldContext context;
    /// The actor that the action is about. It may have died in this tick.
    Row subject = nobody;
    /// The script's other actor: `other` if the subject is `self`, and otherwise `self`.
    ActorRef counterpart = {};
    /// Whose side, stats and credit go with what the action makes.
    ActorRef author = {};

    /// Between 0 and a billion.
    double value(const script::Expression& formula) const {
        const double result = formula.evaluate(context);
        return result > 0 ? std::min(result, 1e9) : 0;
    }

    /// The formula after the colon, or "all of it" if that was left out.
    double amount() const { return action.amount ? value(*action.amount) : 1e12; }
    /// An option in brackets, or its default.
    double option(std::string_view name) const { return value(action.option(name)); }
    int whole(std::string_view name) const { return wholePart(option(name)); }
    /// The record after the colon.
    Source source(SourceKind kind) const { return {kind, action.target.slot}; }
    Vec2 position() const { return world.actors.position(subject); }
};

/// Ties a function to the action of that name in script/vocabulary.cpp. Define one at file scope in
/// this folder, which compiles as one unit, so the linker cannot leave it out.
class ActionHandler {
public:
    using Function = void (*)(const ActionCall&);

    enum class Acts : std::uint8_t {
        OnSubject, ///< It is skipped once the subject's row is gone.
        OnRun,     ///< It runs even then, with `nobody` as its subject.
    };

    ActionHandler(std::string_view name, Function function, Acts acts = Acts::OnSubject) noexcept;

    /// Null if the action has none, which a test rules out.
    static const ActionHandler* of(script::Verb verb);

    void run(const ActionCall& call) const {
        if (acts_ == Acts::OnRun || call.subject != nobody) {
            function_(call);
        }
    }

private:
    Function function_;
    Acts acts_;
};

} // namespace playbench::sim
