#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

namespace {

void checkRules(Inspection& record, std::size_t rows) {
    const Json* rules = findChild(record.value(), "rules");
    if (rules == nullptr && rows == 0 && !record.hasErrorWithin("")) {
        record.error("no-waves", "/waves", "This table has no waves. Give it a row, or rules.");
    }
    const auto first = static_cast<double>(rows + 1);
    const auto hasJoined = [&](const Json& member) {
        return numberAt(&member, "/from_wave") <= first;
    };
    if (rules != nullptr && std::ranges::none_of(listAt(rules, "/members"), hasJoined) &&
        std::ranges::none_of(listAt(rules, "/boss_rules"), hasJoined)) {
        record.warning("empty-wave", "/rules/members",
                       "Nothing spawns in wave " + formatNumber(first) +
                           ": no enemy of the rules has joined by then.");
    }
}

} // namespace

void checkEmptyWaves(Inspection& record) {
    if (record.key().type != "wave_tables") {
        return;
    }
    const Json& waves = listAt(&record.value(), "/waves");
    checkRules(record, waves.size());
    std::optional<std::size_t> lastWithEnemies;
    for (std::size_t index = 0; index < waves.size(); ++index) {
        const Json* weights = findChild(waves[index], "enemy_weights");
        if (weights == nullptr || !weights->is_object()) {
            continue;
        }
        if (std::ranges::any_of(*weights, [](const Json& weight) { return weight != 0; })) {
            lastWithEnemies = index;
            continue;
        }
        if (!listAt(&waves[index], "/bosses").empty()) {
            continue;
        }
        const std::string pointer = childPointer("/waves", index) + "/enemy_weights";
        std::optional<Fix> fix;
        if (!weights->empty()) {
            const std::string& enemy = weights->begin().key();
            fix = {"Give " + enemy + " a weight of 1", Fix::Kind::Set, record.key(),
                   childPointer(pointer, enemy), "1"};
        } else if (lastWithEnemies) {
            fix = {"Use the enemies of wave " + std::to_string(*lastWithEnemies + 1),
                   Fix::Kind::Set, record.key(), pointer,
                   waves[*lastWithEnemies]["enemy_weights"].dump()};
        }
        record.warning("empty-wave", pointer,
                       "Nothing spawns in wave " + std::to_string(index + 1) +
                           ": no enemy has a weight above 0, and there is no boss.",
                       fix);
    }
}

} // namespace playbench::editor
