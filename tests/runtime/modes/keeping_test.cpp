#include "runtime/player/sdl/picture.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/rules/levels/travel.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/buttons.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace playbench::tests {

namespace {

using player::Game;
using player::Intent;

sim::World& worldOf(Game& game) {
    return const_cast<sim::World&>(sim::worldOf(game.simulation()));
}

Game gameOf(const content::ContentPtr& all, const Sandbox& sandbox, const std::string& character) {
    return must(Game::start(all, {.seed = 9, .characters = {character}}, nullptr,
                            sandbox.path("save.json")));
}

/// Through the camp, and with the first loadout.
void begin(Game& game) {
    must(game.apply(
        sim::Choose{0, static_cast<int>(worldOf(game).offers.at(0).options.size()) - 1}));
    if (!worldOf(game).offers.empty()) {
        must(game.apply(sim::Choose{0, 0}));
    }
}

void goDown(Game& game) {
    const int floor = worldOf(game).level.floor;
    sim::beginTransition(worldOf(game), {});
    worldOf(game).offers.clear();
    while (worldOf(game).level.floor == floor) {
        game.advance(secondsPerTick);
    }
}

void die(Game& game) {
    sim::World& world = worldOf(game);
    world.kits.at(world.actors.identity[0].kit).vulnerableAt = 0;
    sim::strike(world, sim::rowOf(world, world.players[0].body),
                {sim::Cause::Hazard, sim::nobody, 1e8});
    wait(game, 2);
}

sim::Profile storedProfile(const Sandbox& sandbox) {
    return must(save::SaveSlot(sandbox.path("save.json")).openProfiles()).at(0);
}

[[noreturn]] void repeatForEver(const std::function<void()>& work) {
    while (true) {
        work();
    }
}

/// Runs `work` over and over in another process, and kills that at some point.
void killDuring(int round, const std::function<void()>& work) {
    const pid_t child = fork();
    if (child < 0) {
        qFatal("Cannot fork.");
    }
    if (child == 0) {
        repeatForEver(work);
    }
    usleep(4000 + round * 911);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
}

class KeepingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsBoughtInCampIsThereNextTime() {
        const Sandbox sandbox;
        const auto all = contentOf(sample("arena"));
        Game first = gameOf(all, sandbox, "murmillo");
        must(first.apply(sim::Choose{0, 0}));
        QCOMPARE(storedProfile(sandbox),
                 (sim::Profile{.bank = 350, .gear = {{"gladius", 1}}, .worn = {"gladius"}}));
        QCOMPARE(gameOf(all, sandbox, "murmillo").menu()->slots.at(0).item, "Gladius");
    }

    void aKillDuringASettlementNeitherLosesNorDoublesIt() {
        const Sandbox sandbox;
        // Each run is worth exactly 1, from the moment that it begins.
        const auto all = contentOf(
            with(sample("arena"), "modes/main/profile/settlement", R"("bank + gear + 1")"));
        int runs = 0;
        for (int round = 0; round < 30; ++round) {
            killDuring(round, [&] {
                Game game = gameOf(all, sandbox, "murmillo");
                must(game.apply(sim::Choose{0, 0}));
                begin(game);
                die(game);
            });
            const auto profiles = must(save::SaveSlot(sandbox.path("save.json")).openProfiles());
            const sim::Profile profile =
                profiles.empty() ? sim::Profile{.bank = 500} : profiles.front();
            QCOMPARE(profile.bank + 150 * static_cast<int>(profile.gear.size()),
                     500 + profile.runs);
            QVERIFY(profile.runs >= std::exchange(runs, profile.runs));
        }
        QVERIFY(runs > 0);
    }

    void aRunThatNeverEndedIsSettledOnceAtTheNextStart() {
        const Sandbox sandbox;
        must(save::SaveSlot(sandbox.path("save.json")).replaceProfiles({{.bank = 90'000}}));
        const auto all = contentOf(sample("arena"));
        Game dying = gameOf(all, sandbox, "murmillo");
        begin(dying);
        worldOf(dying).players[0].gold = 500;
        wait(dying, 11);
        for (int start = 0; start < 2; ++start) {
            Game next = gameOf(all, sandbox, "murmillo");
            wait(next, 1);
            QCOMPARE(worldOf(next).players[0].profile.bank, 9050);
        }
    }

    void aRunIsSavedOnChangingFloorAndItsEndUsesTheSaveUp() {
        const Sandbox sandbox;
        const auto all = contentOf(sample("roguelike"));
        Game first = gameOf(all, sandbox, "witch");
        begin(first);
        worldOf(first).players[0].gold = 80;
        QVERIFY(!std::filesystem::exists(sandbox.path("save.json")));
        goDown(first);
        QVERIFY(sandbox.read("save.json").find("bank") == std::string::npos);
        QVERIFY(sandbox.read("save.json.profiles").find("pale_wisp") == std::string::npos);

        Game second = must(Game::start(all, {.seed = 1234}, nullptr, sandbox.path("save.json")));
        QVERIFY(activate(second, Intent::Continue));
        const sim::World& world = worldOf(second);
        QCOMPARE(
            std::tuple(world.seed, world.level.floor, world.players[0].gold, world.livingEnemies),
            std::tuple(std::uint64_t{9}, 2, 80, worldOf(first).livingEnemies));
        QCOMPARE(world.actors.position(0), worldOf(first).actors.position(0));
        QVERIFY(std::filesystem::exists(sandbox.path("save.json")));
        die(second);
        QVERIFY(!std::filesystem::exists(sandbox.path("save.json")));
        QCOMPARE(storedProfile(sandbox), (sim::Profile{.bank = 2 * 15 + 80 / 4, .runs = 1}));
        Game third = gameOf(all, sandbox, "witch");
        QVERIFY(!activate(third, Intent::Continue));
    }

    void aKillDuringAFloorSaveNeitherLosesNorDoublesAnything() {
        const Sandbox sandbox;
        const auto all = contentOf(
            with(with(sample("roguelike"), "modes/main/profile/settlement", R"("bank + 1000")"),
                 "modes/main/story/fade_time", "0"));
        int saves = 0;
        for (int round = 0; round < 30; ++round) {
            killDuring(round * 3, [&] {
                Game game = gameOf(all, sandbox, "delver");
                if (!activate(game, Intent::Continue)) {
                    begin(game);
                }
                while (worldOf(game).level.floor < 6) {
                    worldOf(game).players[0].gold = 10 * (worldOf(game).level.floor + 1);
                    goDown(game);
                }
                die(game);
            });
            save::SaveSlot saveSlot(sandbox.path("save.json"));
            for (const sim::Profile& profile : must(saveSlot.openProfiles())) {
                QCOMPARE(profile.bank, 1000 * profile.runs);
            }
            if (saveSlot.hasSave()) {
                const sim::SavedGame saved = must(save::read(saveSlot.saveFile()));
                QCOMPARE(saved.gold, 10 * saved.floor);
                QCOMPARE(must(save::readProfiles(saveSlot.profileFile())).players.at(0).runs,
                         saved.run - 1);
                ++saves;
            }
        }
        QVERIFY(saves > 0);
    }

    void aSaveThatOutlivedItsSettlementIsVoid() {
        const Sandbox sandbox;
        const auto all = contentOf(sample("roguelike"));
        Game game = gameOf(all, sandbox, "delver");
        begin(game);
        goDown(game);
        const std::string copy = sandbox.read("save.json");
        die(game);
        sandbox.write("save.json", copy);
        save::SaveSlot saveSlot(sandbox.path("save.json"));
        must(saveSlot.openProfiles());
        QVERIFY(!saveSlot.hasSave());
        PLAYBENCH_CONTAINS(failureOf(saveSlot.resume(all, 1)), "has been settled");
    }

    void withoutStrictnessASaveLastsAndASecondEndReplacesTheFirst() {
        const Sandbox sandbox;
        const auto all = contentOf(with(sample("roguelike"), "modes/main/saving/strict", "false"));
        Game game = gameOf(all, sandbox, "delver");
        begin(game);
        goDown(game);
        for (const int gold : {400, 40}) {
            worldOf(game).players[0].gold = gold;
            die(game);
            QCOMPARE(storedProfile(sandbox), (sim::Profile{.bank = 30 + gold / 4, .runs = 1}));
            QVERIFY(activate(game, Intent::Continue));
            QCOMPARE(game.simulation().outcome(), sim::Outcome::Playing);
        }
    }

    void aModeCanSaveOnQuittingInTheMiddleOfAFloor() {
        const Sandbox sandbox;
        const auto all = contentOf(with(sample("roguelike"), "modes/main/saving/on_quit", "true"));
        Game first = gameOf(all, sandbox, "delver");
        begin(first);
        sim::World& world = worldOf(first);
        const int guards = world.livingEnemies;
        sim::strike(world, 1, {sim::Cause::Weapon, 0, 1e6});
        must(first.apply(sim::EditContent{}));
        must(first.leave(Intent::Quit));
        Game second = gameOf(all, sandbox, "delver");
        QVERIFY(activate(second, Intent::Continue));
        QCOMPARE(worldOf(second).livingEnemies, guards - 1);
        QCOMPARE(worldOf(second).pickups.size(), world.pickups.size());
        QVERIFY(second.notices().shown().empty());
    }

    void aDamagedProfileFileIsNamedAndLeftAlone() {
        const Sandbox sandbox;
        const std::string damaged =
            R"({"format": 1, "players": [{"bank": "lots"}], "run": 0, "if_ended": []})";
        sandbox.write("save.json.profiles", damaged);
        PLAYBENCH_CONTAINS(failureOf(Game::start(contentOf(sample("arena")), {}, nullptr,
                                                 sandbox.path("save.json"))),
                           "'save.json.profiles' is damaged at /players/0/bank");
        QCOMPARE(sandbox.read("save.json.profiles"), damaged);
    }

    void theSeedIsShownAndCanBeTypedIn() {
        const Sandbox sandbox;
        Game game = gameOf(contentOf(sample("roguelike")), sandbox, "");
        QCOMPARE(game.menu()->buttons.at(0).caption.name, "Seed: 9");
        activate(game, Intent::Seed);
        for (const char typed : std::string("90071992547409931x\b3")) {
            game.controls().type(typed);
        }
        tap(game, player::Button::Confirm);
        QCOMPARE(worldOf(game).seed, 90071992547409933ULL);
        QCOMPARE(game.session().setup().seed, 90071992547409933ULL);
    }

    void hShowsTheHitShapesWhichAreHiddenAtFirst() {
        const Sandbox sandbox;
        Game game = gameOf(contentOf(sample("arena")), sandbox, "murmillo");
        begin(game);
        const auto greens = [&] {
            player::Picture picture(1280, 720);
            game.draw(picture.canvas());
            return std::ranges::count(picture.pixels(), player::palette::good.argb());
        };
        QCOMPARE(greens(), 0);
        tap(game, player::Button::Shapes);
        QVERIFY(greens() > 0);
    }

    void theSiegesHeaderShowsTheWallTheWaveAndTheStatus() {
        const auto pictureOf = [](const Project& project) {
            Game game(
                must(sim::Simulation::start(contentOf(project), {.characters = {"commander"}})));
            wait(game, 1);
            player::Picture picture(1280, 720);
            game.draw(picture.canvas());
            const auto header = picture.pixels().first(std::size_t{1280} * 70);
            return std::vector(header.begin(), header.end());
        };
        const auto usual = pictureOf(sample("siege"));
        for (const char* phrase : {"wall", "wave_of", "under_attack"}) {
            QVERIFY(
                pictureOf(with(sample("siege"), std::string("project/project/phrases/") + phrase,
                               R"("Other")")) != usual);
        }
    }
};

const Suite<KeepingTest> keepingSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "keeping_test.moc"
