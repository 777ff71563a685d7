#include "runtime/player/sdl/window.h"
#include "runtime/save/payouts.h"
#include "runtime/sim/rules/players/profiles.h"
#include "tests/support/buttons.h"
#include "tests/support/killing.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace playbench::tests {
namespace {

using player::Button;
using player::Game;
using player::Intent;

/// With these rules of saving, and a second mode "trial" that is the same.
content::ContentPtr savingContent(const Project& project, const char* saving) {
    const Project saved = with(project, "modes/main/saving", saving);
    return contentOf(withFile(saved, "modes/trial", saved.find({"modes", "main"})->bytes->c_str()));
}

content::ContentPtr savesOnQuit() {
    return savingContent(stillSurvivors(), R"({"on_quit": true})");
}

content::ContentPtr savesStrictly() {
    return savingContent(stillSurvivors(), R"({"on_quit": true, "strict": true})");
}

/// Each run is worth its gold.
content::ContentPtr savesWithProfiles() {
    return savingContent(
        with(sample("roguelike"), "modes/main/profile/settlement", R"("bank + gold")"),
        R"({"on_quit": true, "strict": true})");
}

sim::World& liveWorld(Game& game) {
    return sim::worldOf(const_cast<sim::Simulation&>(game.simulation()));
}

/// A player's machine.
class Machine {
public:
    explicit Machine(content::ContentPtr all) : all_(std::move(all)) {}

    const Sandbox& sandbox() const { return sandbox_; }
    std::filesystem::path home() const { return sandbox_.path("saves/save.json"); }

    /// On the first screen.
    Game open(const std::string& mode = "main") const {
        return must(Game::start(all_, {.mode = mode}, nullptr, home()));
    }

    /// Through the screens before a run, buying nothing.
    Game begin(const std::string& mode = "main") const {
        Game game = open(mode);
        while (!sim::hasBegun(liveWorld(game))) {
            const sim::Offer& offer = liveWorld(game).offers.at(0);
            const int last = static_cast<int>(offer.options.size()) - 1;
            must(game.apply(sim::Choose{0, offer.kind == sim::OfferKind::Camp ? last : 0}));
        }
        return game;
    }

    Game resume(const std::string& mode = "main") const {
        Game game = open(mode);
        if (!activate(game, Intent::Continue) || !sim::hasBegun(liveWorld(game))) {
            qFatal("The saved game does not go on.");
        }
        return game;
    }

    void playAndQuit(int gold, const std::string& mode = "main") const {
        Game game = begin(mode);
        liveWorld(game).players[0].gold = gold;
        must(game.leave(Intent::Quit));
    }

    int savedGold(const std::string& mode = "main") const {
        const save::SaveSlot saveSlot(home(), *all_, mode);
        return saveSlot.found() ? saveSlot.found()->gold : -1;
    }

    sim::Profile profile() const {
        return must(save::loadProfiles(save::profileFileOf(home()))).settled().at(0);
    }

private:
    content::ContentPtr all_;
    Sandbox sandbox_;
};

void fall(Game& game) {
    sim::World& world = liveWorld(game);
    killByHazard(world, sim::rowOf(world, world.players[0].body));
    wait(game, 2);
}

bool asksToReplace(const Game& game) {
    return game.menu() && game.menu()->title.text == "You have a saved game";
}

/// Plays in another process until its recording shows that it has begun, and sends the signal.
int exitStatusAfter(int signal, const Machine& machine, const content::ContentPtr& all) {
    const auto recordings = machine.sandbox().path("recordings");
    const pid_t child = fork();
    if (child < 0) {
        qFatal("Cannot fork.");
    }
    if (child == 0) {
        std::signal(signal, SIG_DFL);
        qputenv("SDL_VIDEODRIVER", "dummy");
        const Status played = player::playInWindow(
            all, content::noAssets(), {.characters = {"unarmed"}, .headStart = {.gold = 9}},
            machine.home(), recordings);
        _exit(played ? 0 : 1);
    }
    std::ignore = QTest::qWaitFor([&] { return save::isThere(recordings); }, 60'000);
    kill(child, signal);
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

class SaveSafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewRunAsksBeforeItCanReplaceASave() {
        const Machine machine(savesOnQuit());
        machine.playAndQuit(500);
        Game game = machine.open();
        tap(game, Button::FirstCard);
        wait(game, 5);
        tap(game, Button::FirstCard);
        tap(game, Button::Pause);
        QVERIFY(asksToReplace(game));
        QCOMPARE(game.simulation().tick(), 0);
        must(game.leave(Intent::Quit));
        QCOMPARE(machine.savedGold(), 500);
        // The answer that is selected at first loses nothing.
        tap(game, Button::Confirm);
        QCOMPARE(liveWorld(game).players[0].gold, 500);
    }

    void theQuestionIsAnsweredByKeyboardGamepadOrMouse() {
        for (const Button choose : {Button::Confirm, Button::Dash, Button::Pointer}) {
            const Machine machine(savesOnQuit());
            machine.playAndQuit(500);
            Game game = machine.open();
            tap(game, Button::FirstCard);
            if (choose == Button::Pointer) {
                game.controls().movePointer(game.menus().pixelOfEntry(2));
            } else {
                tap(game, Button::Left);
            }
            tap(game, choose);
            QVERIFY2(asksToReplace(game), "A press that was meant for the last screen counted.");
            wait(game, 4);
            tap(game, choose);
            QVERIFY(!game.menu());
            must(game.leave(Intent::Quit));
            QCOMPARE(machine.savedGold(), 0);
        }
    }

    void aRunThatIsPlayedWithoutSavingLeavesTheSaveEvenWhenItEnds() {
        const Machine machine(savesStrictly());
        machine.playAndQuit(500);
        Game game = machine.begin();
        wait(game, 4);
        activate(game, Intent::PlayUnsaved);
        wait(game, 60);
        must(game.leave(Intent::Quit));
        fall(game);
        QCOMPARE(game.simulation().outcome(), sim::Outcome::Defeat);
        QCOMPARE(machine.savedGold(), 500);
    }

    void savingByHandAsksOnlyOverAnotherRunsSave() {
        const Machine machine(savingContent(stillSurvivors(), R"({"by_hand": true})"));
        const auto saveWith = [](Game& game, int gold) {
            liveWorld(game).players[0].gold = gold;
            game.playback().setPaused(true);
            activate(game, Intent::Save);
            wait(game, 4);
        };
        Game first = machine.begin();
        saveWith(first, 1);
        saveWith(first, 2);
        Game second = machine.begin();
        QVERIFY(!second.menu());
        saveWith(second, 3);
        QVERIFY(activate(second, Intent::Cancel));
        QCOMPARE(machine.savedGold(), 2);
        saveWith(second, 3);
        QVERIFY(activate(second, Intent::ReplaceSave));
        QCOMPARE(machine.savedGold(), 3);
    }

    void aDamagedOrNewerSaveIsNeverOverwritten() {
        for (const std::string text : {R"({"format": 1, )", R"({"format": 9, "mode": "main"})"}) {
            const Machine machine(savesOnQuit());
            machine.sandbox().write("saves/save.json", text);
            Game game = machine.begin();
            PLAYBENCH_CONTAINS(game.menu()->subtitle.text, "The saved game 'save.json'");
            wait(game, 4);
            activate(game, Intent::ReplaceSave);
            must(game.leave(Intent::Quit));
            QCOMPARE(machine.savedGold(), 0);
            QCOMPARE(machine.sandbox().read("saves/save.json.kept-1"), text);
        }
    }

    void aSaveThatAnotherWindowMadeMeanwhileIsKept() {
        const Machine machine(savesOnQuit());
        Game slow = machine.begin();
        Game slowTrial = machine.begin("trial");
        machine.playAndQuit(500);
        must(slowTrial.leave(Intent::Quit));
        QCOMPARE(std::pair(machine.savedGold(), machine.savedGold("trial")), std::pair(500, 0));
        must(slow.leave(Intent::Quit));
        QCOMPARE(must(save::read(machine.sandbox().path("saves/save.json.kept-1"))).gold, 500);
    }

    void aQuitThatCannotSaveAsksFirst() {
        const Machine machine(savesOnQuit());
        Game game = machine.begin();
        machine.sandbox().write("saves", "A file is in the folder's way.");
        game.handle(player::CloseEvent{});
        QVERIFY(!game.takeRequest());
        PLAYBENCH_CONTAINS(game.menu()->subtitle.text, "Cannot write");
        wait(game, 4);
        activate(game, Intent::QuitUnsaved);
        QCOMPARE(game.takeRequest(), Intent::Quit);
    }

    void eachModeHasItsOwnSave() {
        const Machine machine(savesStrictly());
        machine.playAndQuit(2, "trial");
        machine.playAndQuit(1);
        Game trial = machine.resume("trial");
        QCOMPARE(liveWorld(trial).players[0].gold, 2);
        fall(trial);
        QCOMPARE(std::pair(machine.savedGold(), machine.savedGold("trial")), std::pair(1, -1));
    }

    void theSaveOfAModeThatHasGoneFallsToTheDefaultMode() {
        const Machine machine(savesOnQuit());
        machine.playAndQuit(2, "trial");
        const save::SaveSlot saveSlot(machine.home(), *contentOf(survivors()), "");
        QCOMPARE(saveSlot.found()->gold, 2);
    }

    void aStrictSaveFollowsItsRunSoACrashNeitherLosesNorRewindsIt() {
        const Machine machine(savesStrictly());
        machine.playAndQuit(5);
        Game game = machine.resume();
        QCOMPARE(machine.savedGold(), 5);
        liveWorld(game).players[0].gold = 6;
        wait(game, 61);
        QCOMPARE(machine.savedGold(), 6);
        game.playback().setPaused(true);
        QVERIFY(!activate(game, Intent::Continue));
        liveWorld(game).players[0].gold = 7;
        must(game.leave(Intent::Retry));
        QCOMPARE(machine.savedGold(), 7);
    }

    void savedRunsOutlastTheCampAndEachOtherAndArePaidOnce() {
        const Machine machine(savesWithProfiles());
        machine.playAndQuit(100);
        machine.playAndQuit(20, "trial");
        Game camp = machine.open();
        must(camp.apply(sim::Choose{0, 0}));
        const int price = liveWorld(camp).offers.at(0).options.at(0).price;
        must(camp.apply(sim::Choose{0, 0}));
        QCOMPARE(machine.profile().bank, 120 - price);
        for (const char* mode : {"main", "trial"}) {
            must(machine.resume(mode).leave(Intent::Quit));
            Game game = machine.resume(mode);
            liveWorld(game).players[0].gold += 3;
            fall(game);
            QCOMPARE(machine.savedGold(mode), -1);
        }
        const sim::Profile profile = machine.profile();
        QCOMPARE(std::tuple(profile.bank, profile.runs, profile.skills.size()),
                 std::tuple(126 - price, 2, std::size_t{1}));
    }

    void aRunThatWaitsForTheAnswerIsNotSettled() {
        const Machine machine(savesWithProfiles());
        machine.playAndQuit(100);
        must(machine.begin().leave(Intent::Quit));
        QCOMPARE(machine.profile(), (sim::Profile{.bank = 100, .runs = 1}));
    }

    void whatWasSpentOfASettlementCannotBeEarnedAgain() {
        sim::Profile held{.bank = 10};
        sim::Profile paid{.bank = 100};
        save::payDifference(held, paid, {.bank = 0});
        QCOMPARE(held.bank, 0);
        save::payDifference(held, paid, {.bank = 100});
        QCOMPARE(held.bank, 10);
    }

    void aSignalToEndSavesTheRun() {
        const auto all = savesOnQuit();
        for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
            const Machine machine(all);
            QCOMPARE(exitStatusAfter(signal, machine, all), 0);
            QCOMPARE(machine.savedGold(), 9);
        }
    }

    void eachNewProjectHasAnIdOfItsOwn() {
        const Sandbox sandbox;
        std::set<std::string> ids;
        for (const std::string folder : {"ann/game", "bob/game"}) {
            runProgram(sandbox, "playbench", {"new", folder.c_str()});
            ids.insert(
                Json::parse(sandbox.read(folder + "/project.json")).at("id").get<std::string>());
        }
        QCOMPARE(ids.size(), 2);
    }

    void aGameFindsTheSavesFromBeforeItsIdOnceAndKeepsThemThroughARename() {
        const Sandbox sandbox;
        const auto homeOf = [&](const std::optional<std::string>& id,
                                const std::vector<std::string>& names) {
            return must(save::homeOfGame(sandbox.path("saves"), id, names));
        };
        for (const char* file : {"A_B.json", "A_B.json.profiles", "A_B.json.modes/trial.json"}) {
            sandbox.write(std::string("saves/") + file, file);
        }
        QCOMPARE(homeOf({}, {"A/B"}), sandbox.path("saves/A_B.json"));
        QVERIFY(save::saveFilesOf(homeOf("other", {"Other"})).empty());
        const auto home = homeOf("x1", {"New name", "A/B"});
        QCOMPARE(sandbox.read("saves/x1/save.json"), "A_B.json");
        QCOMPARE(sandbox.read("saves/x1/save.json.profiles"), "A_B.json.profiles");
        QCOMPARE(save::saveFilesOf(home).size(), 2);
        QCOMPARE(homeOf("x1", {"A third name"}), home);
        for (const auto& file : {home, save::profileFileOf(home), save::saveFilesOf(home).back()}) {
            std::filesystem::remove(file);
        }
        QVERIFY(save::saveFilesOf(homeOf("x1", {"A/B"})).empty());
        QCOMPARE(sandbox.read("saves/A_B.json"), "A_B.json");
        QCOMPARE(homeOf("../..", {"Other"}).parent_path().parent_path(), sandbox.path("saves"));
    }
};

const Suite<SaveSafetyTest> saveSafetySuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "save_safety_test.moc"
