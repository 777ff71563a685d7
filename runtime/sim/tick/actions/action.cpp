#include "runtime/sim/tick/actions/action.h"

#include <cassert>
#include <vector>

namespace playbench::sim {
namespace {

std::vector<const ActionHandler*>& handlersByVerb() {
    static std::vector<const ActionHandler*> handlers(script::verbs().size());
    return handlers;
}

} // namespace

ActionHandler::ActionHandler(std::string_view name, Function function, Acts acts) noexcept
    : function_(function), acts_(acts) {
    const int verb = script::findDeclaration(script::verbs(), name);
    assert(verb >= 0 && "The action needs a line in script/vocabulary.cpp.");
    handlersByVerb().at(verb) = this;
}

const ActionHandler* ActionHandler::of(script::Verb verb) {
    return handlersByVerb().at(static_cast<std::size_t>(verb));
}

} // namespace playbench::sim
