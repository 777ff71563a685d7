#include "editor/balance/starting_point.h"

#include "editor/story/model/links.h"
#include "editor/story/story_so_far.h"
#include "runtime/bots/typical_start.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/wave_table.h"

#include <algorithm>

namespace playbench::editor {
namespace {

int firstWaveWith(const std::vector<content::WaveDef>& waves,
                  content::Ref<content::EnemyDef> enemy) {
    const auto wave = std::ranges::find_if(waves, [&](const content::WaveDef& one) {
        return std::ranges::count(one.bosses, enemy) != 0 ||
               std::ranges::any_of(one.enemyWeights, [&](const auto& entry) {
                   return entry.record == enemy && entry.number > 0;
               });
    });
    return wave == waves.end() ? 1 : static_cast<int>(wave - waves.begin()) + 1;
}

/// The one that is wished for if it will do, and otherwise the first that will.
std::string characterFor(const content::Content& all, const content::ModeDef& mode,
                         const std::string& wish, content::Ref<content::WeaponDef> weapon) {
    const auto& pool = all.poolOf(mode.characters);
    const auto best = std::ranges::max_element(pool, {}, [&](auto character) {
        return std::pair(std::ranges::count(all[character].weapons, weapon),
                         all.idOf(character) == wish);
    });
    return best != pool.end() ? all.idOf(*best) : "";
}

/// With the quest's prerequisites met, and where it is given, if that is a place.
void startBeside(const content::Content& all, const std::string& quest, sim::RunSetup& setup) {
    setup.readyQuest = quest;
    const std::vector<story::Link> links =
        story::linksOfQuests(all)[all.find<content::QuestDef>(quest).slot].starters;
    if (const auto link = std::ranges::find_if(
            links, [](const story::Link& one) { return one.spot.has_value(); });
        link != links.end()) {
        setup.level = link->level;
        setup.start = link->spot;
    }
}

sim::BuildPart& partIn(sim::HeadStart& start, const sim::BuildPart& part) {
    const auto held = std::ranges::find_if(start.build, [&](const sim::BuildPart& one) {
        return one.type == part.type && one.id == part.id;
    });
    return held != start.build.end() ? *held : start.build.emplace_back(part);
}

} // namespace

bool canPlayFrom(std::string_view type) {
    return type == "levels" || type == "wave_tables" || type == "enemies" || type == "evolutions" ||
           type == "quests" || type == "modes";
}

std::string modeUsing(const content::Content& all, const RecordKey& key,
                      const std::string& preferred) {
    const std::string wish =
        all.find<content::ModeDef>(preferred) ? preferred : all.idOf(all.project().defaultMode);
    const auto& modes = all.all<content::ModeDef>();
    return all.idOf(*std::ranges::max_element(modes, {}, [&](auto mode) {
        const auto& shop = all[mode].shop;
        const auto& table = all[mode].waveTable;
        const bool uses =
            key == RecordKey{"modes", all.idOf(mode)} ||
            (all[mode].level && key == RecordKey{"levels", all.idOf(*all[mode].level)}) ||
            (table && key == RecordKey{"wave_tables", all.idOf(*table)}) ||
            (shop && key == RecordKey{"shops", all.idOf(*shop)});
        return std::pair(uses, all.idOf(mode) == wish);
    }));
}

Result<sim::RunSetup> setupAt(const content::Content& all, const RecordKey& key,
                              const std::string& pointer, sim::RunSetup setup) {
    setup.mode = modeUsing(all, key, setup.mode);
    setup.isTrial = true;
    const content::ModeDef& mode = all[all.find<content::ModeDef>(setup.mode)];
    content::Ref<content::WeaponDef> weapon;
    if (key.type == "wave_tables") {
        if (!mode.waveTable || all.idOf(*mode.waveTable) != key.id) {
            return Error{"No mode plays the wave table '" + key.id +
                         "'. Choose it as a mode's wave table."};
        }
        const std::vector<std::string> steps = pointerSteps(pointer);
        setup.firstWave =
            1 + static_cast<int>(steps.size() > 1 ? stepIndex(steps[1]).value_or(0) : 0);
    } else if (const auto steps = pointerSteps(pointer);
               key.type == "modes" && steps.size() > 1 && steps[0] == "floors") {
        setup.floor = 1 + static_cast<int>(stepIndex(steps[1]).value_or(0));
    } else if (key.type == "levels") {
        setup.level = key.id;
    } else if (key.type == "quests") {
        startBeside(all, key.id, setup);
    } else if (key.type == "enemies") {
        setup.firstWave =
            firstWaveWith(sim::wavesOf(all, mode), all.find<content::EnemyDef>(key.id));
        setup.enemies = {key.id};
    } else if (const auto recipe = all.find<content::EvolutionDef>(key.id);
               recipe && key.type == "evolutions") {
        setup.firstWave = static_cast<int>(sim::wavesOf(all, mode).size() + 1) / 2;
        weapon = all[recipe].weapon;
    }
    if (const auto& levels = mode.waves.levels;
        !levels.empty() && (key.type == "wave_tables" || key.type == "enemies")) {
        setup.level = all.idOf(levels.front());
    }
    // A wave is played on the last floor that has started by then.
    for (int floor = 0;
         setup.level.empty() && key.type != "modes" && floor < std::ssize(mode.floors); ++floor) {
        setup.floor =
            floor == 0 || mode.floors[floor].firstWave <= setup.firstWave ? floor + 1 : setup.floor;
    }
    setup.characters = {characterFor(all, mode, setup.characters.at(0), weapon)};
    return setup;
}

Result<sim::HeadStart> typicalStartAt(const content::ContentPtr& all, const RecordKey& key,
                                      const sim::RunSetup& setup) {
    auto start = bots::typicalStart(all, setup);
    const auto recipe = all->find<content::EvolutionDef>(key.id);
    if (!start || !recipe || key.type != "evolutions") {
        return start;
    }
    const content::EvolutionDef& def = (*all)[recipe];
    const int evolved =
        std::exchange(partIn(*start, {"weapons", all->idOf(def.result), 0}).level, 0);
    const sim::Ingredient weapon = {{sim::SourceKind::Weapon, def.weapon.slot},
                                    std::max(evolved, def.weaponLevel)};
    for (const auto& [source, level] : {weapon, sim::catalystOf(def)}) {
        sim::BuildPart& part =
            partIn(*start, {std::string(sim::typeOf(source.kind)), sim::idOf(*all, source), level});
        part.level = std::max(part.level, level);
    }
    return start;
}

Result<sim::RunSetup> withStorySoFar(const content::ContentPtr& all, const RecordKey& key,
                                     sim::RunSetup setup) {
    const auto story =
        key.type != "quests"
            ? std::nullopt
            : story::storyBefore(*all, all->find<content::ModeDef>(setup.mode),
                                 all->find<content::CharacterDef>(setup.characters.at(0)),
                                 all->find<content::QuestDef>(key.id));
    if (!story) {
        return setup;
    }
    // The story so far has completed the prerequisites.
    setup.readyQuest.clear();
    auto saved = sim::savedGameAfter(all, setup, *story);
    if (!saved) {
        return saved.error();
    }
    setup.saved = std::move(*saved);
    setup.headStart = {};
    return setup;
}

} // namespace playbench::editor
