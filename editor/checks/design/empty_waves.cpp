#include "editor/checks/checks.h"
#include "editor/checks/formulas/bounds.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "runtime/base/maths.h"
#include "runtime/base/wording.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

namespace {

script::Expression formulaAt(const Json& object, std::string_view pointer) {
    auto parsed = script::parseFormula(textAt(&object, pointer), script::Scope::everything());
    return parsed ? std::move(*parsed) : script::Expression::constant(numberAt(&object, pointer));
}

/// Finds a wave that a table's rules leave empty.
class RuledWaves {
public:
    /// With `hasGuards`, a wave's enemies are of use even if no group comes.
    RuledWaves(const Json& rules, int last, bool hasGuards) : hasBoss_(last + 1) {
        if (!hasGuards) {
            sizes_ = {formulaAt(rules, "/group_size"), formulaAt(rules, "/max_alive")};
        }
        for (const Json& member : listAt(&rules, "/members")) {
            members_.push_back({numberAt(&member, "/from_wave"), formulaAt(member, "/weight")});
        }
        std::set<std::pair<int, int>> seen;
        for (const Json& boss : listAt(&rules, "/boss_rules")) {
            const auto from = static_cast<int>(numberAt(&boss, "/from_wave"));
            const auto every = static_cast<int>(numberAt(&boss, "/every"));
            const int step = every > 0 ? every : last;
            for (int wave = seen.emplace(from, every).second ? from : last + 1; wave <= last;
                 wave += step) {
                hasBoss_[wave] = true;
            }
        }
    }

    /// Halves the range until it is known to be filled. Gives up on formulas that take too long.
    std::optional<int> firstEmpty(int first, int last) {
        if (stepsLeft_ < 0 || isFilled(first, last) || stepsLeft_ < 0) {
            return std::nullopt;
        }
        if (first == last) {
            return hasBoss_[first] ? std::nullopt : std::optional(first);
        }
        const int middle = (first + last) / 2;
        const auto early = firstEmpty(first, middle);
        return early ? early : firstEmpty(middle + 1, last);
    }

private:
    struct Member {
        double fromWave = 1;
        script::Expression weight;
    };

    bool isFilled(int first, int last) {
        const auto least = [&](const script::Expression& formula) {
            stepsLeft_ -= std::ssize(formula.code);
            return boundsOf(formula, {1.0 * first, 1.0 * last}, {1, 1}, script::Bindings()).low;
        };
        stepsLeft_ -= std::ssize(members_);
        return std::ranges::all_of(
                   sizes_, [&](const auto& size) { return forgivingFloor(least(size)) >= 1; }) &&
               std::ranges::any_of(members_, [&](const Member& member) {
                   return member.fromWave <= first && least(member.weight) > 0;
               });
    }

    std::vector<script::Expression> sizes_;
    std::vector<Member> members_;
    std::vector<bool> hasBoss_;
    std::ptrdiff_t stepsLeft_ = 1'000'000;
};

void checkRules(Inspection& record, std::size_t rows, bool hasGuards) {
    const Json* rules = findChild(record.value(), "rules");
    if (rules == nullptr && rows == 0 && !record.hasErrorWithin("")) {
        record.error("no-waves", "/waves", "This table has no waves. Give it a row, or rules.");
    }
    if (rules == nullptr || record.hasErrorWithin("")) {
        return;
    }
    const int first = static_cast<int>(rows) + 1;
    const bool goesOn = record.holds(about(Topic::PlayedEndlessly, record.key()));
    const int last = std::max(static_cast<int>(numberAt(rules, "/last_wave")), goesOn ? first : 0);
    if (first > last) {
        return;
    }
    if (const auto wave = RuledWaves(*rules, last, hasGuards).firstEmpty(first, last)) {
        record.warning("empty-wave", "/rules/members",
                       "Nothing spawns in wave " + std::to_string(*wave) +
                           ": there is no boss, and the rules give it no enemy with a weight, no "
                           "group or no room.");
    }
}

/// A row whose enemies have weights.
void checkGroups(Inspection& record, const Json& row, std::size_t index) {
    const bool hasRoom = numberAt(&row, "/max_alive", 1) > 0;
    if (hasRoom && numberAt(&row, "/group_size", 1) + numberAt(&row, "/min_alive") > 0) {
        return;
    }
    const std::string field = hasRoom ? "group_size" : "max_alive";
    record.warning("empty-wave", childPointer(childPointer("/waves", index), field),
                   "Nothing spawns in wave " + std::to_string(index + 1) + ": " + inQuotes(field) +
                       " is 0, and there is no boss.");
}

void reportWeightless(Inspection& record, const Json& waves, std::size_t index,
                      std::optional<std::size_t> lastWithEnemies) {
    // Copying a longer list into the fix of each empty row would take memory by the square.
    constexpr std::size_t mostCopied = 100;
    const std::string pointer = childPointer("/waves", index) + "/enemy_weights";
    const Json& weights = waves[index]["enemy_weights"];
    std::optional<Fix> fix;
    if (!weights.empty()) {
        const std::string& enemy = weights.begin().key();
        fix = {"Give " + enemy + " a weight of 1", Fix::Kind::Set, record.key(),
               childPointer(pointer, enemy), "1"};
    } else if (lastWithEnemies && waves[*lastWithEnemies]["enemy_weights"].size() <= mostCopied) {
        fix = {"Use the enemies of wave " + std::to_string(*lastWithEnemies + 1), Fix::Kind::Set,
               record.key(), pointer, waves[*lastWithEnemies]["enemy_weights"].dump()};
    }
    record.warning("empty-wave", pointer,
                   "Nothing spawns in wave " + std::to_string(index + 1) +
                       ": no enemy has a weight above 0, and there is no boss.",
                   fix);
}

} // namespace

void checkEmptyWaves(Inspection& record) {
    if (record.key().type != "wave_tables") {
        return;
    }
    const Json& waves = listAt(&record.value(), "/waves");
    const bool hasGuards = record.holds(about(Topic::PostsGuards, record.key()));
    checkRules(record, waves.size(), hasGuards);
    std::optional<std::size_t> lastWithEnemies;
    for (std::size_t index = 0; index < waves.size(); ++index) {
        const Json* weights = findChild(waves[index], "enemy_weights");
        if (weights == nullptr || !weights->is_object()) {
            continue;
        }
        const bool hasBoss = !listAt(&waves[index], "/bosses").empty();
        if (std::ranges::any_of(*weights, [](const Json& weight) { return weight != 0; })) {
            lastWithEnemies = index;
            if (!hasBoss && !hasGuards && !record.hasErrorWithin(childPointer("/waves", index))) {
                checkGroups(record, waves[index], index);
            }
        } else if (!hasBoss) {
            reportWeightless(record, waves, index, lastWithEnemies);
        }
    }
}

} // namespace playbench::editor
