#include "editor/story/building/survey.h"

#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/api/shop_odds.h"
#include "runtime/sim/api/wave_table.h"

namespace playbench::editor::story {

namespace {

bool placesHazards(const content::WaveTableDef& table) {
    const auto hasSome = [](const content::WaveDef& wave) { return wave.hazards > 0; };
    return std::ranges::any_of(table.waves, hasSome) ||
           (table.rules && hasSome(sim::waveAt(table, sim::waveCount(table) + 1)));
}

/// The mode, and the records that it takes without naming them.
std::vector<RecordKey> rootsOf(const content::Content& all, content::Ref<content::ModeDef> mode) {
    const content::ModeDef& rules = all[mode];
    std::vector roots = {keyOf(all, mode)};
    const auto add = [&](const auto& listed, bool isUsed) {
        for (const auto record :
             std::span(all.poolOf(listed)).first(isUsed ? all.poolOf(listed).size() : 0)) {
            roots.push_back(keyOf(all, record));
        }
    };
    add(rules.characters, true);
    add(rules.waves.elites, rules.waveTable.has_value());
    add(rules.waves.hazards, placesHazards(sim::tableOf(all, rules)));
    add(rules.levelUps.upgrades, rules.levelUps.choices > 0);
    add(rules.evolutions.recipes, true);
    add(rules.profile.skills, rules.profile.enabled);
    add(all.all<content::SynergyDef>(), rules.synergies);
    return roots;
}

} // namespace

Survey::Survey(const content::Content& content) : all(content) {
    forEachScript(
        all,
        [&](const Script& script) {
            scripts_[script.owner()].push_back(script);
            for (const script::Action& action : script.action) {
                if (!action.target.type.empty() && action.verb != script::Verb::TakeItem &&
                    action.verb != script::Verb::ClearStatus) {
                    brings_[script.owner()].insert({action.target.type, action.target.id});
                }
            }
        },
        [&](const RecordKey& from, const RecordKey& to) { brings_[from].insert(to); });
    for (const auto shop : all.all<content::ShopDef>()) {
        for (const auto item : stockOf(all, shop)) {
            brings_[keyOf(all, shop)].insert(keyOf(all, item));
        }
    }
    for (const auto generator : all.all<content::GeneratorDef>()) {
        for (const sim::Room& room : sim::roomsFor(all, all[generator])) {
            brings_[keyOf(all, generator)].insert(keyOf(all, room.level));
        }
    }
}

std::span<const Script> Survey::scriptsOf(const RecordKey& owner) const {
    const auto found = scripts_.find(owner);
    return found != scripts_.end() ? std::span(found->second) : std::span<const Script>();
}

std::set<RecordKey> Survey::recordsInPlay(content::Ref<content::ModeDef> mode,
                                          bool passesEnemies) const {
    std::set<RecordKey> found;
    for (std::vector<RecordKey> open = rootsOf(all, mode); !open.empty();) {
        const RecordKey key = std::move(open.back());
        open.pop_back();
        if ((passesEnemies || (key.type != "enemies" && key.type != "elites")) &&
            found.insert(key).second && brings_.contains(key)) {
            open.insert(open.end(), brings_.at(key).begin(), brings_.at(key).end());
        }
    }
    return found;
}

std::vector<content::Ref<content::ItemDef>> stockOf(const content::Content& all,
                                                    content::Ref<content::ShopDef> shop) {
    std::vector<content::Ref<content::ItemDef>> stock;
    for (const auto& shelf : sim::shelvesOf(all, all[shop])) {
        stock.insert(stock.end(), shelf.begin(), shelf.end());
    }
    return stock;
}

} // namespace playbench::editor::story
