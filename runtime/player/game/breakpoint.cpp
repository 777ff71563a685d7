#include "runtime/player/game/breakpoint.h"

#include "runtime/content/typed_scripts.h"
#include "runtime/sim/api/questions/run.h"

#include <utility>

namespace playbench::player {

Status Breakpoint::set(const content::Content& all, const std::string& condition) {
    auto compiled = content::compileCondition(all, condition);
    if (!compiled) {
        return compiled.error();
    }
    text_ = condition;
    condition_ = std::move(*compiled);
    contentVersion_ = all.version();
    wasMet_ = false;
    return Done{};
}

bool Breakpoint::isHit(const sim::Simulation& simulation) {
    if (text_.empty()) {
        return false;
    }
    const sim::Frame& frame = simulation.frame();
    if (std::exchange(contentVersion_, frame.content->version()) != frame.content->version()) {
        // An earlier content may lack what it names.
        auto compiled = content::compileCondition(*frame.content, text_);
        condition_ = compiled ? std::move(*compiled) : content::Condition();
    }
    const bool isMet = !condition_.isEmpty &&
                       condition_(sim::RunContext(simulation, {frame.players.front().body}));
    return !std::exchange(wasMet_, isMet) && isMet;
}

} // namespace playbench::player
