#pragma once

#include "playbench/result.h"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// Playbench's language, for a game that keeps its own state.
namespace playbench {

/// What a script may read.
struct Facts {
    /// Variables and stats by name, such as "wave" or "armor". Those of the other party are
    /// "other.armor".
    std::map<std::string, double, std::less<>> numbers = {};
    /// Answers "quest_complete:the_seal" or "other.tag:fire". A question that the script may mean
    /// of either party, as "tag:fire", comes as it is written.
    std::function<bool(const std::string& question)> ask = {};
};

/// One action of a script, with its formulas worked out.
struct Deed {
    /// "spawn"
    std::string verb;
    /// "self", "other", or "either" for the other party if there is one.
    std::string subject;
    /// The id, flag or "quest.objective" after the colon, if the verb takes one.
    std::string target;
    /// The options, with their defaults, and any formula after the colon as "amount".
    std::map<std::string, double> numbers;
};

/// A compiled formula or condition. Copies share it, and any thread may use it.
class Formula {
public:
    static Result<Formula> parse(std::string_view text);
    /// A condition gives 1 or 0, and a blank one holds.
    static Result<Formula> parseCondition(std::string_view text);

    /// Fails if it reads a fact that is not given, or has no finite value.
    Result<double> evaluate(const Facts& facts = {}) const;

private:
    struct Code;
    Formula() = default;

    std::shared_ptr<const Code> code_;
};

/// What actions such as "give_gold:5 * wave; spawn:walker(count=2)" ask of the game.
Result<std::vector<Deed>> deedsOf(std::string_view actions, const Facts& facts = {});

} // namespace playbench
