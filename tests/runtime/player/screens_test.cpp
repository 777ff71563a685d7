#include "runtime/player/game/game.h"
#include "runtime/player/scene/scene.h"
#include "runtime/player/sdl/picture.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

std::string factOf(const player::Menu& menu, const std::string& label) {
    const auto fact = std::ranges::find(menu.facts, label, &player::Fact::label);
    return fact != menu.facts.end() ? fact->value : "";
}

std::vector<std::uint32_t> pictureOf(const Project& project) {
    player::Game game(
        must(sim::Simulation::start(contentOf(project), {.characters = {"sentinel"}})));
    player::Picture picture(1280, 720);
    game.draw(picture.canvas());
    return {picture.pixels().begin(), picture.pixels().end()};
}

class ScreensTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theShopShowsTiersPricesSoldSlotsAndLiveStats() {
        const Project project = with(with(survivors(), "shops/main/items", R"(["glass_cannon"])"),
                                     "wave_tables/main/waves/0/duration", "0.1");
        player::Game game(must(sim::Simulation::start(
            contentOf(project), {.characters = {"sentinel"}, .headStart = {1, 100}})));
        while (!game.menu()) {
            game.advance(0.1);
        }
        QCOMPARE(game.menu()->cards.at(0).footer.text, "44 gold");
        QCOMPARE(game.menu()->cards.at(0).frame, (player::Rgba{0x5a, 0xa9, 0xff}));
        game.controls().set(player::Button::Confirm, true);
        game.advance(0);
        const player::Menu menu = *game.menu();
        QCOMPARE(menu.cards.at(0).footer.text, "Sold");
        QCOMPARE(factOf(menu, "Damage"), "135%");
        QCOMPARE(menu.buttons.at(0).caption.name, "Reroll: 2 gold");
        QCOMPARE(menu.buttons.at(1).caption.name, "Next wave");
    }

    void theResultsGiveTimeKillsLevelAndWave() {
        const Project project =
            with(survivors(), "modes/main/lose_condition", Json("time >= 65").dump());
        player::Game game(must(sim::Simulation::start(
            contentOf(project), {.characters = {"sentinel"}, .isInvulnerable = true})));
        while (game.simulation().outcome() == sim::Outcome::Playing) {
            if (const auto menu = game.menu()) {
                must(game.apply(sim::Choose{0, menu->entryCount() - 1}));
            }
            game.advance(0.1);
        }
        const sim::PlayerView& player = game.simulation().frame().players[0];
        QCOMPARE(factOf(*game.menu(), "Time"), "1:05");
        QCOMPARE(factOf(*game.menu(), "Wave"), "3 of 20");
        QCOMPARE(factOf(*game.menu(), "Kills"), std::to_string(player.kills));
        QCOMPARE(factOf(*game.menu(), "Level"), std::to_string(player.level));
        QCOMPARE(game.menu()->buttons.at(0).intent, player::Intent::Retry);
    }

    void theHudHasItsPlaces() {
        for (const auto& [element, place] :
             std::map<std::string, player::Box>{{"health", {0, 0, 426, 120}},
                                                {"dash", {0, 0, 426, 120}},
                                                {"wave", {426, 0, 428, 120}},
                                                {"timer", {426, 0, 428, 120}},
                                                {"gold", {854, 0, 426, 120}},
                                                {"kills", {854, 0, 426, 120}},
                                                {"level", {854, 0, 426, 120}},
                                                {"xp", {0, 705, 1280, 15}}}) {
            const auto bare = pictureOf(with(survivors(), "modes/main/hud", "[]"));
            const auto drawn =
                pictureOf(with(survivors(), "modes/main/hud", Json::array({element}).dump()));
            QVERIFY(drawn != bare);
            for (int pixel = 0; pixel < std::ssize(bare); ++pixel) {
                const int row = pixel / 1280;
                if (drawn[pixel] != bare[pixel]) {
                    QVERIFY2(
                        place.contains({static_cast<float>(pixel % 1280), static_cast<float>(row)}),
                        element.c_str());
                }
            }
        }
    }

    void aHitFlashesAndACriticalNumberIsLargerAndColoured() {
        const auto simulation =
            must(sim::Simulation::start(contentOf(survivors()), {.characters = {"sentinel"}}));
        const auto pixelsOf = [&](bool critical, player::Rgba color) {
            const std::vector<sim::Event> events = {{.kind = sim::EventKind::Hit,
                                                     .position = {100, 100},
                                                     .amount = 88,
                                                     .actor = {5, 0},
                                                     .enemy = {0},
                                                     .critical = critical}};
            player::Effects effects;
            effects.observe(simulation.frame(), events);
            player::Picture picture(200, 200);
            picture.canvas().beginFrame(player::palette::black);
            effects.draw(picture.canvas());
            const auto isLike = [&](std::uint32_t pixel) {
                return std::abs(static_cast<int>(pixel >> 8U & 0xFFU) - color.green) < 20 &&
                       std::abs(static_cast<int>(pixel & 0xFFU) - color.blue) < 20;
            };
            return effects.isFlashing({5, 0}) ? std::ranges::count_if(picture.pixels(), isLike)
                                              : -1;
        };
        QVERIFY(pixelsOf(false, player::palette::white) > 10);
        QCOMPARE(pixelsOf(false, player::palette::gold), 0);
        QVERIFY(pixelsOf(true, player::palette::gold) >
                2 * pixelsOf(false, player::palette::white));
    }

    void particlesFlyAlongTheBlowAndADeathBursts() {
        Run run(stillSurvivors());
        const auto litRightAndLeft = [&](sim::EventKind kind) {
            const std::vector<sim::Event> events = {{.kind = kind,
                                                     .position = {100, 100},
                                                     .direction = {1, 0},
                                                     .amount = 5,
                                                     .actor = {5, 0},
                                                     .enemy = {0}}};
            player::Effects effects;
            effects.observe(run.simulation().frame(), events);
            effects.advance(0.15F);
            player::Picture picture(200, 200);
            picture.canvas().beginFrame(player::palette::black);
            effects.draw(picture.canvas());
            std::pair lit(false, false);
            for (int pixel = 85 * 200; pixel < 200 * 200; ++pixel) {
                (pixel % 200 > 100 ? lit.first : lit.second) |=
                    (picture.pixels()[pixel] & 0xFFFFFFU) != 0;
            }
            return lit;
        };
        QCOMPARE(litRightAndLeft(sim::EventKind::Hit), std::pair(true, false));
        QCOMPARE(litRightAndLeft(sim::EventKind::Death), std::pair(true, true));
    }

    void elitesAreTintedAndAWoundShowsAHealthBar() {
        const auto colorAt = [](const std::string& elite, double health, int above) {
            Run run(stillSurvivors());
            run.health(run.spawn("walker", {500, 0}, elite)) *= health;
            player::Picture picture(100, 100);
            picture.canvas().beginFrame(player::palette::black);
            picture.canvas().setView(1, run.position() + Vec2{450, -50});
            drawScene(picture.canvas(), run.simulation(), player::Effects());
            const std::uint32_t pixel = picture.pixels()[(50 - above) * 100 + 46];
            return std::pair(pixel >> 16U & 0xFFU, pixel >> 8U & 0xFFU);
        };
        const auto [red, green] = colorAt("", 1, 0);
        QVERIFY(colorAt("fast", 1, 0).second > green + 40);
        QVERIFY(colorAt("tanky", 1, 0).first < red - 40);
        QVERIFY(colorAt("splitting", 1, 0).second > colorAt("splitting", 1, 0).first + 40);
        QVERIFY(colorAt("", 1, 22).first < 60 && colorAt("", 0.5, 22).first > 200);
    }

    void anEvolutionFlashesTheScreenAndZooms() {
        player::Game game(must(sim::Simulation::start(
            contentOf(survivors()),
            {.characters = {"arcanist"}, .headStart = {1, 0, {{"upgrades", "might", 3}}}})));
        must(game.apply(sim::Choose{0, 0}));
        player::Picture picture(320, 180);
        game.draw(picture.canvas());
        QVERIFY((picture.pixels()[320 * 90 + 20] & 0xFFU) > 150);
        const auto widthOfThePlayer = [&] {
            player::Picture frame(1280, 720);
            game.draw(frame.canvas());
            const auto row = frame.pixels().subspan(360 * 1280 + 600, 80);

            return std::ranges::count_if(row,
                                         [](std::uint32_t pixel) { return (pixel & 0xFFU) > 235; });
        };
        const auto wait = [&](int tenths) {
            for (int tenth = 0; tenth < tenths; ++tenth) {
                game.advance(0.1);
            }
        };
        wait(4);
        const auto zoomed = widthOfThePlayer();
        wait(8);
        QVERIFY(zoomed > widthOfThePlayer());
    }

    void aSheetPlaysItsFramesAndAMissingImageFallsBackToTheShape() {
        // A red and a blue pixel, as a binary PPM, which the decoder also reads.
        const std::string image = std::string("P6 2 1 255\n\xFF\0\0\0\0\xFF", 17);
        player::Picture picture(40, 40, content::assetsInMemory({{"assets/a.png", image}}));
        const auto centreOf = [&](const char* path, double seconds) {
            picture.canvas().beginFrame(player::palette::black);
            picture.canvas().look({20, 20}, {content::Shape::Circle, {0, 255, 0}, path, {2, 1, 10}},
                                  {.radius = 10, .seconds = seconds});
            return picture.pixels()[20 * 40 + 20] & 0xE0E0E0U;
        };
        QCOMPARE(centreOf("assets/a.png", 0.05), 0xE00000U);
        QCOMPARE(centreOf("assets/a.png", 0.15), 0x0000E0U);
        QCOMPARE(centreOf("assets/gone.png", 0), 0x00E000U);
    }
};

const Suite<ScreensTest> screensSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "screens_test.moc"
