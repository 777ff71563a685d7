#include "editor/testing/scenario_setup.h"

#include "editor/project/text/record_text.h"
#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/save/command_text.h"
#include "runtime/save/save_file.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

template <class Def>
std::string idOrNone(const content::Content& all, const std::optional<content::Ref<Def>>& record) {
    return record ? all.idOf(*record) : "";
}

template <class Def>
void addBuild(const content::Content& all, const content::NumbersById<Def, int>& levels,
              sim::HeadStart& start) {
    for (const auto& [record, level] : levels) {
        start.build.push_back(
            {std::string(content::typeName(Def::typeIndex)), all.idOf(record), level});
    }
}

sim::Profile profileFrom(const content::Content& all, const content::PlayerProfileDef& def) {
    sim::Profile profile{.bank = def.bank, .runs = def.runs};
    for (const auto& [item, count] : def.gear) {
        profile.gear[all.idOf(item)] = count;
    }
    for (const auto item : def.worn) {
        profile.worn.insert(all.idOf(item));
    }
    for (const auto& [skill, level] : def.skills) {
        profile.skills[all.idOf(skill)] = level;
    }
    for (const auto weapon : def.unlocked) {
        profile.unlocked.insert(all.idOf(weapon));
    }
    return profile;
}

Json startOf(const sim::RunSetup& setup, const sim::Frame& frame) {
    Json start = {{"mode", frame.content->idOf(frame.mode)}, {"seed", std::to_string(setup.seed)}};
    const auto put = [&](const char* key, const auto& value, bool isNeeded) {
        if (isNeeded) {
            start[key] = value;
        }
    };
    put("players", setup.characters.size(), setup.characters.size() > 1);
    // Those who choose in the game do so by their input.
    put("characters",
        std::vector(setup.characters.begin(), std::ranges::find(setup.characters, "")),
        !setup.characters.front().empty());
    put("level", setup.level, !setup.level.empty());
    put("floor", setup.floor, setup.floor > 0);
    put("first_wave", setup.firstWave, setup.firstWave > 1);
    put("enemies", setup.enemies, !setup.enemies.empty());
    put("ready_quest", setup.readyQuest, !setup.readyQuest.empty());
    put("invulnerable", true, setup.isInvulnerable);
    put("skips_camp", true, setup.isTrial);
    put("player_level", setup.headStart.level, setup.headStart.level > 1);
    put("gold", setup.headStart.gold, setup.headStart.gold > 0);
    for (const sim::BuildPart& part : setup.headStart.build) {
        start[part.type][part.id] = part.level;
    }
    if (setup.start) {
        start["position"] = {{"x", numberJson(setup.start->x)}, {"y", numberJson(setup.start->y)}};
    }
    if (setup.saved) {
        start["saved_game"] = save::savedGameText(*setup.saved);
    }
    for (const sim::Profile& profile :
         frame.rules().profile.enabled ? setup.profiles : std::vector<sim::Profile>()) {
        start["player_profiles"].push_back({{"bank", profile.bank},
                                            {"runs", profile.runs},
                                            {"gear", profile.gear},
                                            {"worn", profile.worn},
                                            {"skills", profile.skills},
                                            {"unlocked", profile.unlocked}});
    }
    return start;
}

Json expectationsOf(const sim::Frame& frame) {
    const sim::PlayerView& player = frame.players.front();
    Json list = Json::array();
    const auto expect = [&](const std::string& description, const std::string& that) {
        list.push_back({{"description", description}, {"that", that}});
    };
    const auto expectAbout = [&](const std::string& description, const std::string& variable,
                                 int value) {
        const int slack = std::max(5, value / 5);
        const std::string least = std::to_string(std::max(0, value - slack));
        const std::string most = std::to_string(value + slack);
        expect(description + " between " + least + " and " + most,
               variable + " >= " + least + " and " + variable + " <= " + most);
    };
    if (frame.outcome == sim::Outcome::Playing) {
        expect("Still in the game", "lost == 0");
    } else if (frame.outcome == sim::Outcome::Victory) {
        expect("The run is won", "won == 1");
    } else {
        expect("The run is lost", "lost == 1");
    }
    if (frame.level.isOnFloor) {
        expect("On floor " + std::to_string(frame.level.floor),
               "floor_number == " + std::to_string(frame.level.floor));
    } else if (frame.wave.number > 1) {
        expect("Wave " + std::to_string(frame.wave.number) + " is reached",
               "wave >= " + std::to_string(frame.wave.number));
    }
    expectAbout("Gold", "gold", player.gold);
    expectAbout("Kills", "kills", player.kills);
    for (const sim::QuestView& state : frame.quests) {
        expect(frame[state.quest].title + (state.isComplete ? " is complete" : " is active"),
               (state.isComplete ? "quest_complete:" : "quest_active:") +
                   frame.content->idOf(state.quest));
    }
    return list;
}

} // namespace

Result<sim::RunSetup> setupOf(const content::Content& all, const content::ScenarioDef& scenario) {
    sim::RunSetup setup{.seed = std::strtoull(scenario.seed.c_str(), nullptr, 10),
                        .mode = idOrNone(all, scenario.mode),
                        .characters = {},
                        .firstWave = scenario.firstWave,
                        .headStart = {scenario.playerLevel, scenario.gold},
                        .isInvulnerable = scenario.invulnerable,
                        .level = idOrNone(all, scenario.level),
                        .readyQuest = idOrNone(all, scenario.readyQuest),
                        .floor = scenario.floor,
                        .isTrial = scenario.skipsCamp};
    for (const auto character : scenario.characters) {
        setup.characters.push_back(all.idOf(character));
    }
    setup.characters.resize(std::max<std::size_t>(setup.characters.size(), scenario.players));
    for (const auto enemy : scenario.enemies) {
        setup.enemies.push_back(all.idOf(enemy));
    }
    addBuild(all, scenario.weapons, setup.headStart);
    addBuild(all, scenario.upgrades, setup.headStart);
    addBuild(all, scenario.items, setup.headStart);
    addBuild(all, scenario.defenders, setup.headStart);
    for (const content::PlayerProfileDef& profile : scenario.playerProfiles) {
        setup.profiles.push_back(profileFrom(all, profile));
    }
    if (scenario.position) {
        setup.start = Vec2{static_cast<float>(scenario.position->x),
                           static_cast<float>(scenario.position->y)};
    }
    if (scenario.savedGame) {
        auto saved = save::savedGameIn(*scenario.savedGame);
        if (!saved) {
            return saved.error();
        }
        setup.saved = std::move(*saved);
    }
    return setup;
}

Edit captureScenario(const Project& project, const replay::Playthrough& run) {
    const sim::Frame& frame = run.simulation().frame();
    if (!frame.hasBegun || frame.tick == 0) {
        return Error{"Play a little first: a scenario is made of what has happened so far."};
    }
    const RecordKey key = {"scenarios", freeId(project, {"scenarios", "playtest"})};
    Json scenario = startOf(run.recording().setup, frame);
    scenario["name"] = frame.rules().name + " until wave " + std::to_string(frame.wave.number);
    // A run that has ended gets some time to end again, should it now take a little longer.
    scenario["seconds"] =
        numberJson(std::round(secondsFor(frame.tick) *
                              (frame.outcome == sim::Outcome::Playing ? 1 : 1.25) * 1000) /
                   1000);
    scenario["expectations"] = expectationsOf(frame);
    for (const replay::Entry& entry : run.commandsSoFar()) {
        if (entry.as<sim::EditContent>() == nullptr) {
            scenario["input"].push_back(save::lineOf(entry));
        }
    }
    if (!scenario.contains("input")) {
        scenario["bot"] = "idle";
    }
    return ChangeSet{
        "make scenario " + key.id,
        {{key, nullptr, makeRecord(key, project.schemaOf(key.type), std::move(scenario))}}};
}

} // namespace playbench::editor
