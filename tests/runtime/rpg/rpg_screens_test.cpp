#include "runtime/base/files.h"
#include "runtime/player/drawing/line_breaks.h"
#include "runtime/player/game/game.h"
#include "runtime/player/scene/effects.h"
#include "runtime/player/sdl/picture.h"
#include "runtime/player/sound/soundtrack.h"
#include "runtime/sim/api/simulation.h"
#include "tests/support/adventure.h"
#include "tests/support/buttons.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using player::Button;
using player::Game;
using player::Intent;

Game besideMaren(const Project& project = rpg(), const std::filesystem::path& saveFile = {}) {
    return Game(must(sim::Simulation::start(contentOf(project),
                                            {.characters = {"wanderer"}, .start = Vec2{560, 236}})),
                nullptr, saveFile);
}

std::vector<std::uint32_t> pictureOf(Game& game,
                                     const content::AssetReader& assets = content::noAssets()) {
    player::Picture picture(640, 360, assets);
    game.draw(picture.canvas());
    return {picture.pixels().begin(), picture.pixels().end()};
}

player::Effects effectsOfASlam(const Project& project) {
    Adventure run(project);
    run.spawn("golem", {44, 0});
    player::Effects effects;
    while (run.health(run.body()) == 100) {
        run.play(1);
        effects.observe(run.simulation().frame(), run.latestEvents());
    }
    effects.advance(0.02F);
    return effects;
}

/// A moment after a hit on the mage in its last phase, beside a dropped item, with a quest active.
std::vector<std::uint32_t> pictureOfAFight(const Project& project) {
    Adventure run(project);
    run.act("give_weapon:sword; start_quest:slime_trouble");
    run.world().pickups.push_back(
        {.kind = sim::PickupKind::Item,
         .position = run.position() + Vec2{-90, 0},
         .amount = 1,
         .item = run.world().content->find<content::ItemDef>("chain_mail")});
    const sim::Row mage = run.dummy({40, 0}, "dark_mage");
    run.health(mage) *= 0.3;
    Game game(std::move(run.simulation()));
    game.advance(0.02);
    game.advance(0.02);
    return pictureOf(game);
}

class RpgScreensTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void textTypesAt40ASecondAndOnePressCompletesIt() {
        Game game = besideMaren();
        tap(game, Button::Interact);
        wait(game, 5);
        QCOMPARE(game.menu()->typed, 20);
        tap(game, Button::Confirm);
        QVERIFY(!game.menu()->isTyping() && game.menu()->subtitle.text.starts_with("Hear that?"));
        tap(game, Button::Confirm);
        QCOMPARE(game.menu()->typed, 0);
        QCOMPARE(game.menu()->buttons.at(1).caption.name, "Who would steal a clapper?");
    }

    void aPromptAppearsNearAnNpc() {
        const Project reworded = with(rpg(), "project/project/phrases/talk", R"("Chat")");
        Game near = besideMaren();
        Game nearReworded = besideMaren(reworded);
        QVERIFY(pictureOf(near) != pictureOf(nearReworded));
        Game far(must(sim::Simulation::start(contentOf(rpg()), {.characters = {"wanderer"}})));
        Game farReworded(
            must(sim::Simulation::start(contentOf(reworded), {.characters = {"wanderer"}})));
        QVERIFY(pictureOf(far) == pictureOf(farReworded));
    }

    void aNoticeFadesInHolds2SecondsAndFadesOut() {
        Game game = besideMaren(with(rpg(), "npcs/maren/quest", R"("slime_trouble")"));
        tap(game, Button::Interact);
        wait(game, 1);
        QVERIFY(game.notices().shown().at(0).opacity() < 1);
        int held = 0;
        while (!game.notices().shown().empty()) {
            held += game.notices().shown().front().opacity() == 1 ? 1 : 0;
            wait(game, 1);
        }
        QCOMPARE(held, 20);
    }

    void aPerksDescriptionHoldsItsValue() {
        Adventure run(with(rpgField(), "modes/adventure/level_ups/upgrades", R"(["attack_up"])"));
        run.upgrade("attack_up");
        run.act("give_xp:80");
        run.play(1, false);
        QCOMPARE(Game(std::move(run.simulation())).menu()->cards.at(0).caption.description,
                 "+6 attack.");
    }

    void continueIsOfferedOnlyWithASaveAndReportsWhatHasGone() {
        const Sandbox sandbox;
        const Project earlier = with(withFile(rpg(), "items/relic", R"({"name": "Relic"})"),
                                     "characters/wanderer/items", R"(["relic", "potion"])");
        Game first = besideMaren(earlier, sandbox.path("save.json"));
        tap(first, Button::Pause);
        QVERIFY(!activate(first, Intent::Continue));
        QVERIFY(activate(first, Intent::Save));

        Game second(must(sim::Simulation::start(contentOf(rpg()), {})), nullptr,
                    sandbox.path("save.json"));
        QVERIFY(activate(second, Intent::Continue));
        PLAYBENCH_CONTAINS(second.notices().shown().back().line.text, "items/relic");
        tap(second, Button::Inventory);
        QCOMPARE(second.menu()->cards.size(), 1);
        PLAYBENCH_CONTAINS(second.menu()->cards[0].caption.name, "Red potion");
    }

    void theFeelIsTunable() {
        player::Effects usual = effectsOfASlam(rpgField());
        QVERIFY(usual.shake() != Vec2());
        QCOMPARE(usual.takeHitStop(), 0.03);
        player::Effects calm = effectsOfASlam(
            with(rpgField(), "modes/adventure/feel", R"({"shake": 0, "hit_stop": 0})"));
        QCOMPARE(calm.shake(), Vec2());
        QCOMPARE(calm.takeHitStop(), 0);
    }

    void feelAuraGlowAndHudAreDrawnAsTheContentSays() {
        const Project usual = with(rpgField(), "modes/adventure/feel/hit_stop", "0");
        const std::vector<std::uint32_t> picture = pictureOfAFight(usual);
        QVERIFY(pictureOfAFight(usual) == picture);
        for (const char* feel : {"flash", "floating_text", "particles", "bounce"}) {
            QVERIFY2(pictureOfAFight(
                         with(usual, std::string("modes/adventure/feel/") + feel, "0")) != picture,
                     feel);
        }
        for (const char* color : {"enemies/dark_mage/phases/0/aura", "tiers/rare/color"}) {
            QVERIFY2(pictureOfAFight(with(usual, color, "\"#00ff00\"")) != picture, color);
        }
        for (const char* part : {"health", "energy", "xp", "level", "gold", "quests"}) {
            Json hud = valueIn(usual, "modes/adventure/hud");
            hud.erase(std::ranges::find(hud, Json(part)));
            QVERIFY2(pictureOfAFight(with(usual, "modes/adventure/hud", hud.dump())) != picture,
                     part);
        }
    }

    void musicCrossfadesOrCutsAndHasItsOwnVolume() {
        const auto steady = [](float level) {
            return std::make_shared<const player::Clip>(2000, level);
        };
        const auto after = [](player::Mixer& mixer, double seconds) {
            std::vector<float> output(static_cast<std::size_t>(seconds * player::sampleRate) * 2);
            mixer.mix(output);
            return output.back();
        };
        for (const float crossfade : {1.0F, 0.0F}) {
            player::Mixer mixer;
            mixer.setMusic(steady(0.2F), 1);
            const float town = after(mixer, 3);
            mixer.setMusic(steady(-0.2F), 1, crossfade);
            PLAYBENCH_NEAR(after(mixer, 0.5), crossfade > 0 ? 0 : -town, 0.01);
            PLAYBENCH_NEAR(after(mixer, 1), -town, 0.01);
            mixer.setVolumes({.music = 100, .effects = 0});
            PLAYBENCH_NEAR(after(mixer, 0.1), -town, 0.01);
            mixer.setVolumes({.music = 0, .effects = 100});
            QCOMPARE(after(mixer, 0.1), 0);
        }
    }

    void linesBreakBetweenWordsAndBetweenIdeographs() {
        const auto broken = [](std::string_view text) {
            std::string lines;
            for (const std::string_view line : player::breakLines(
                     text, [](std::string_view part) { return characterCount(part) <= 6; })) {
                lines += std::string(line) + "|";
            }
            return lines;
        };

        QCOMPARE(broken("да нет été là"), "да нет|été là|");
        QCOMPARE(broken("鐘の音が消えた。森が来る"), "鐘の音が消え|た。森が来る|");
        QCOMPARE(broken("鐘の音が消え。森"), "鐘の音が消|え。森|");
    }

    void aGivenFontDrawsWhatTheBuiltInOneLacks() {
        const auto font = readFile("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc");
        if (!font) {
            QSKIP("fonts-wqy-microhei is not installed.");
        }
        const auto drawn = [&](const char* text, bool hasFont) {
            const Project project = with(rpg(), "levels/town/name", Json(text).dump());
            Game game = besideMaren(
                hasFont ? with(project, "project/project/font", R"("assets/cjk.ttc")") : project);
            return pictureOf(game, content::assetsInMemory({{"assets/cjk.ttc", *font}}));
        };
        QVERIFY(drawn("Белé", false) != drawn("Мирè", false));
        QVERIFY(drawn("森林", false) == drawn("城镇", false));
        QVERIFY(drawn("森林", true) != drawn("城镇", true));
    }
};

const Suite<RpgScreensTest> rpgScreensSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "rpg_screens_test.moc"
