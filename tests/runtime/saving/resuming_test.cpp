#include "editor/project/refactor/rename.h"
#include "runtime/base/files.h"
#include "runtime/bots/bot.h"
#include "runtime/bundle/bundle.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/api/questions/saving.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/saving/saved_state.h"
#include "runtime/sim/rules/waves/waves.h"
#include "tests/support/adventure.h"
#include "tests/support/field.h"
#include "tests/support/killing.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

std::string saveTextOf(const sim::Simulation& run) {
    return save::savedGameText(sim::savedGameOf(run));
}

sim::Simulation resumedFrom(const std::string& text, const content::ContentPtr& all) {
    return must(sim::Simulation::start(all, {.seed = 999, .saved = must(save::savedGameIn(text))}));
}

/// Bots play `run`, and the followers get the same commands.
class BotTeam {
public:
    explicit BotTeam(sim::Simulation& run) : run_(run) {
        for (int player = 0; player < run.playerCount(); ++player) {
            bots_.emplace_back(bots::skills().front(), player, run.frame().seed);
        }
    }

    void step(std::span<sim::Simulation> followers = {}) {
        for (bots::Bot& bot : bots_) {
            if (const auto action = bot.decide(run_)) {
                must(replay::send(*action, run_, inputs_));
                for (sim::Simulation& follower : followers) {
                    must(replay::send(*action, follower, inputs_));
                }
            }
        }
        run_.step(inputs_);
        for (sim::Simulation& follower : followers) {
            follower.step(inputs_);
        }
    }

    /// Releases all buttons, as they are in a resumed game.
    void letGo() {
        inputs_ = {};
        for (sim::Player& player : sim::worldOf(run_).players) {
            player.input = {};
        }
    }

private:
    sim::Simulation& run_;
    std::vector<bots::Bot> bots_;
    replay::HeldInputs inputs_ = {};
};

/// With records that play no part, and move every other record of their types to another slot.
Project withSlotsMoved(Project project) {
    for (const auto& [type, text] : {std::pair{"enemies", R"({"name": "First", "max_health": 1})"},
                                     {"weapons", R"({"name": "First", "damage": 1})"},
                                     {"items", R"({"name": "First"})"},
                                     {"upgrades", R"({"name": "First"})"},
                                     {"status_effects", R"({"name": "First"})"},
                                     {"stats", R"({"name": "First"})"},
                                     {"levels", R"({"name": "First"})"},
                                     {"npcs", R"({"name": "First"})"}}) {
        project = withFile(project, std::string(type) + "/aaa_first", text);
    }
    return project;
}

/// Without what tells one content from another, the order of hazards, and the approach that each
/// behavior sets anew in the next tick.
Json comparableSave(const sim::Simulation& run) {
    Json saved = Json::parse(saveTextOf(run));
    saved["state"].erase("content_version");
    saved["state"]["world"]["actors"].erase("approach");
    Json& hazards = saved["state"]["world"]["hazards"];
    if (hazards.is_array()) {
        std::ranges::sort(hazards.get_ref<Json::array_t&>(), std::less());
    }
    return saved;
}

std::string pointerOfDifference(const Json& left, const Json& right) {
    const Json patch = Json::diff(left, right);
    return patch.empty() ? "" : patch[0].dump();
}

Run resumedRun(Run& from, const Project& project) {
    Run run(project, sim::RunSetup());
    run.simulation() = resumedFrom(saveTextOf(from.simulation()), contentOf(project));
    return run;
}

/// A save of the sample in the thick of play.
Json busySave(const content::ContentPtr& all) {
    auto run = must(sim::Simulation::start(all, {.seed = 3, .isInvulnerable = true}));
    BotTeam team(run);
    while (run.tick() < 1500) {
        team.step();
    }
    return Json::parse(saveTextOf(run));
}

class ResumingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRunGoesOnExactlyFromAnyMoment_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("players");
        for (const char* id : {"survivors", "rpg", "arena", "roguelike", "siege", "crossover"}) {
            QTest::newRow(id) << id << 1;
        }
        QTest::newRow("arena for three") << "arena" << 3;
        QTest::newRow("roguelike for two") << "roguelike" << 2;
    }

    void aRunGoesOnExactlyFromAnyMoment() {
        QFETCH(const QString, id);
        QFETCH(const int, players);
        const Project project =
            players == 1 ? sample(id.toStdString())
                         : with(sample(id.toStdString()), "modes/main/player/most_players", "4");
        const auto all = contentOf(project);
        const auto moved = contentOf(withSlotsMoved(project));
        auto run =
            must(sim::Simulation::start(all, {.characters = std::vector<std::string>(players)}));
        const sim::World& world = sim::worldOf(run);
        BotTeam team(run);
        RandomStream random{17};
        std::set<std::optional<sim::OfferKind>> situations;
        int saves = 0;
        while (world.outcome == sim::Outcome::Playing && world.tick < 18'000) {
            team.step();
            const auto offer =
                world.offers.empty() ? std::nullopt : std::optional(world.offers.front().kind);
            const bool isRare = offer || world.level.transition.isUnderway();
            if (!sim::hasBegun(world) || world.outcome != sim::Outcome::Playing ||
                !(situations.insert(offer).second || random.chance(isRare ? 0.05 : 0.001))) {
                continue;
            }
            ++saves;
            const std::string text = saveTextOf(run);
            team.letGo();
            QCOMPARE(
                pointerOfDifference(comparableSave(run), comparableSave(resumedFrom(text, moved))),
                "");
            sim::Simulation resumed = resumedFrom(text, all);
            QCOMPARE(sim::firstDifference(run, resumed).value_or(""), "");
            for (int step = 0; step < 120; ++step) {
                team.step({&resumed, 1});
            }
            QCOMPARE(sim::firstDifference(run, resumed).value_or(""), "");
        }
        QVERIFY(saves >= 2);
    }

    void aConversationATradeAndAFadeStayWhereTheyWere() {
        Adventure run(rpg());
        const auto isTheSame = [&] {
            return !sim::firstDifference(run.simulation(), resumedRun(run, rpg()).simulation());
        };
        run.act("give_gold:100");
        std::set<sim::OfferKind> kinds;
        for (const sim::PlacedEntity& placed : run.world().map.entities) {
            if (placed.as<content::NpcRoleDef>() != nullptr) {
                run.placeAt(placed.area.centre());
                must(run.simulation().apply(sim::Interact{0}));
            }
            for (int turn = 0; turn < 8 && !run.world().offers.empty(); ++turn) {
                kinds.insert(run.offer().kind);
                QVERIFY(isTheSame());
                run.offer().kind == sim::OfferKind::Trade ? run.leave() : run.choose(0);
            }
            run.world().offers.clear();
        }
        QVERIFY(kinds.contains(sim::OfferKind::Dialogue) && kinds.contains(sim::OfferKind::Trade));
        run.visit("to_forest");
        QVERIFY(run.world().level.transition.isUnderway() && isTheSame());
        Run resumed = resumedRun(run, rpg());
        resumed.play(30);
        QCOMPARE(resumed.world().place().name, "Hushwood");
    }

    void anEnemyWhoseRecordHasGoneIsLeftOutAndTheOthersKeepTheirWounds() {
        const Project before =
            withFile(stillSurvivors(), "enemies/ghost", R"({"name": "Ghost", "max_health": 5})");
        Run run(before);
        run.spawn("ghost", {300, 0});
        run.health(run.spawn("tank", {400, 0})) = 7;
        QVERIFY(
            sim::missingFrom(*contentOf(stillSurvivors()), sim::savedGameOf(run.simulation())) ==
            std::vector<std::string>{"enemies/ghost"});
        Run resumed = resumedRun(run, stillSurvivors());
        QCOMPARE(resumed.world().livingEnemies, 1);
        QCOMPARE(resumed.health(resumed.enemies("tank").at(0)), 7);
        resumed.play(60);
    }

    void aShotOutlivesTheRecordsOfItsShooter() {
        Project before =
            withFile(stillSurvivors(), "weapons/spit",
                     R"({"name": "Spit", "damage": 9, "attack": {"kind": "projectile"}})");
        const Project after = before;
        before = withFile(before, "enemies/ghost",
                          R"({"name": "Ghost", "max_health": 5, "weapons": ["spit"]})");
        Run run(before);
        run.spawn("ghost", {200, 0});
        for (int tick = 0; tick < 300 && run.world().projectiles.empty(); ++tick) {
            run.play(1);
        }
        Run resumed = resumedRun(run, after);
        QCOMPARE(sim::firstUnsoundPart(resumed.world()), std::nullopt);
        resumed.play(120);
        QVERIFY(resumed.health(resumed.body()) < run.health(run.body()));
    }

    void aLevelUpWhoseCardsHaveGoneIsOfferedAnew() {
        const Project before =
            with(withFile(stillSurvivors(), "upgrades/old", R"({"name": "Old"})"),
                 "modes/main/level_ups/upgrades", R"(["old"])");
        Run run(before);
        run.world().players[0].owedChoices = 2;
        run.play(1, false);
        Run resumed = resumedRun(run, stillSurvivors());
        QCOMPARE(resumed.offer().kind, sim::OfferKind::LevelUp);
        QCOMPARE(resumed.player().owedChoices, 1);
    }

    void aWornItemGivesTheWeaponThatItHasNow() {
        const auto armedWith = [](const char* weapon) {
            return with(rpgField(), "items/short_sword/weapon", Json(weapon).dump());
        };
        const auto& weapons = rpg().records("weapons");
        const std::string first = weapons.front()->key.id;
        const std::string last = weapons.back()->key.id;
        Adventure run(armedWith(first.c_str()));
        run.act("give_item:short_sword");
        must(run.handle("short_sword", sim::OptionKind::Equip));
        Run resumed = resumedRun(run, armedWith(last.c_str()));
        const auto levelOf = [&](const std::string& id) {
            return sim::levelOf(resumed.world(), resumed.body(),
                                resumed.source<content::WeaponDef>(sim::SourceKind::Weapon, id));
        };
        QCOMPARE(std::pair(levelOf(first), levelOf(last)), std::pair(0, 1));
    }

    void aRunWhoseLevelHasGoneGoesOnInTheModesLevel() {
        const Project before = with(withFile(rpg(), "levels/attic", R"({"name": "Attic"})"),
                                    "modes/adventure/level", R"("attic")");
        Adventure run(before);
        run.act("give_gold:31; set_flag:dusty");
        Run resumed = resumedRun(run, rpg());
        QCOMPARE(resumed.world().place().name, "Bellmere");
        QCOMPARE(resumed.position(), Adventure(rpg()).position());
        QCOMPARE(resumed.player().gold, run.player().gold);
        QVERIFY(sim::hasFlag(resumed.world(), "dusty"));
    }

    void anOpenedChestIsKnownAgainAfterItsLevelHasBeenEdited() {
        // The hero stands on the first chest. Neither has an id.
        const Project before = fieldWith(
            R"({"things": [[0, {"kind": "chest", "gold": 100}], [300, {"kind": "chest", "gold": 7}]]})");
        const editor::RecordKey level = {"levels", "field"};
        const std::string list = "/layers/0/entities";
        Field run(before);
        run.play(2);
        QCOMPARE(run.gold(), 100);
        for (const editor::Edit& update :
             {insertEntry(before, level, list, 1, {{"x", 1000}, {"y", 1000}}),
              removeField(before, level, list + "/1"), moveEntry(before, level, list + "/1", 2),
              setField(before, level, list + "/1/x", 1005),
              setField(before, level, list + "/1/id", "old"),
              insertEntry(before, level, "/layers", 0, {{"kind", "image"}}),
              renameRecord(editor::ResolvedProject(before), level, "meadow")}) {
            Run resumed = resumedRun(run, after(before, update));
            resumed.play(2);
            resumed.placeAt({1300, 1000});
            resumed.play(2);
            QCOMPARE(resumed.player().gold, 107);
        }
    }

    void aFallenPlayerStaysFallenAndTheOtherPlaysOn() {
        const Project project = with(stillSurvivors(), "modes/main/player/most_players", "2");
        Run run(project, {.characters = {"unarmed", "unarmed"}});
        killByHazard(run.world(), run.body());
        run.world().players[1].gold = 12;
        run.play(1);
        Run resumed = resumedRun(run, project);
        resumed.play(1);
        QCOMPARE(sim::livingBody(resumed.world(), resumed.player()), sim::nobody);
        QCOMPARE(resumed.world().players.at(1).gold, 12);
        QCOMPARE(resumed.world().outcome, sim::Outcome::Playing);
    }

    void numbersOfAnySizeCanBeReadBack() {
        Run run(stillSurvivors());
        run.health(run.body()) = 5e11;
        run.world().players[0].xp = std::numeric_limits<double>::infinity();
        run.world().players[0].kills = 2'000'000'000;
        run.world().director.stress = std::numeric_limits<double>::quiet_NaN();
        const sim::SavedGame saved = must(save::savedGameIn(saveTextOf(run.simulation())));
        QCOMPARE(saved.health, 5e11);
        QCOMPARE(saved.kills, 1'000'000'000);
    }

    void anyKeyMayBeMissingFromAnOlderSave() {
        const std::filesystem::path folder = PLAYBENCH_SOURCE "/tests/formats/1";
        const auto all =
            must(content::Content::load(must(bundle::read(folder / "game.zip")).records));
        const Json whole = Json::parse(must(readFile(folder / "game.save")));
        for (const auto& member : whole.items()) {
            Json older = whole;
            older.erase(member.key());
            older["format"] = 1;
            QCOMPARE(resumedFrom(older.dump(), all).frame().players.at(0).gold,
                     member.key() == "gold" ? 0 : 77);
        }
        PLAYBENCH_CONTAINS(
            failureOf(save::savedGameIn(must(readFile(folder / "game.save.profiles")))),
            "another kind of file");
    }

    /// A field or an enumerator of the state that is renamed has to be read by its old name too.
    void aStoredWholeRunKeepsEveryValue() {
        const std::filesystem::path folder = PLAYBENCH_SOURCE "/tests/formats";
        const std::string text = must(readFile(folder / "whole_run/game.save"));
        QCOMPARE(pointerOfDifference(Json::parse(text), Json::parse(save::savedGameText(
                                                            must(save::savedGameIn(text))))),
                 "");
        const sim::Simulation run = resumedFrom(
            text, must(content::Content::load(must(bundle::read(folder / "1/game.zip")).records)));
        QCOMPARE(run.frame().livingEnemies,
                 Json::parse(text)["state"]["world"]["living_enemies"].get<int>());
    }

    void aDamagedStateSaysWhere() {
        const Json whole = busySave(contentOf(survivors()));
        const auto failureWith = [&](const std::string& pointer, const Json& value) {
            Json damaged = whole;
            damaged[Json::json_pointer("/state/world" + pointer)] = value;
            return failureOf(save::savedGameIn(damaged.dump()));
        };
        PLAYBENCH_CONTAINS(failureWith("/wave/phase", "lull"), "at /state/world/wave/phase");
        PLAYBENCH_CONTAINS(failureWith("/actors/x", Json::array()), "at /state/world/actors");
        PLAYBENCH_CONTAINS(failureWith("/players/0/body/index", 5000), "at /state/world/handles");
    }

    void aStateWithAnyValueChangedIsRefusedOrPlays() {
        RandomStream random{5};
        const std::array<Json, 7> values = {-2, -1, 0, 1, 40, 100'000, nullptr};
        int played = 0;
        for (const char* id : {"roguelike", "siege"}) {
            const auto all = contentOf(sample(id));
            const Json whole = busySave(all);
            const Json leaves = whole["state"].flatten();
            for (int round = 0; round < 150; ++round) {
                const auto leaf =
                    std::next(leaves.begin(), random.below(static_cast<int>(leaves.size())));
                Json damaged = whole;
                damaged["state"][Json::json_pointer(leaf.key())] =
                    values.at(random.below(values.size()));
                if (const auto saved = save::savedGameIn(damaged.dump())) {
                    auto run = must(sim::Simulation::start(all, {.saved = *saved}));
                    BotTeam team(run);
                    for (int step = 0; step < 30; ++step) {
                        team.step();
                    }
                    QCOMPARE(sim::firstUnsoundPart(sim::worldOf(run)), std::nullopt);
                    ++played;
                }
            }
        }
        QVERIFY(played > 50 && played < 300);
    }
};

const Suite<ResumingTest> resumingSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "resuming_test.moc"
