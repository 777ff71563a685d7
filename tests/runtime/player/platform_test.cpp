#include "runtime/player/game/game.h"
#include "runtime/player/input/gamepad_seats.h"
#include "tests/runtime/player/fake_platform.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// All that a new platform has to write around a game.
struct FakeHost {
    explicit FakeHost(const Project& project, const sim::RunSetup& setup = {})
        : content(contentOf(project)), canvas(renderer, project.assets()),
          soundtrack(audio, project.assets()),
          game(must(sim::Simulation::start(content, setup)), &soundtrack) {}

    void play(int frames) {
        std::vector<float> samples(std::size_t{2} * player::sampleRate / ticksPerSecond);
        for (int frame = 0; frame < frames; ++frame) {
            seating.update(pads, game.seats());
            game.advance(secondsPerTick);
            game.draw(canvas);
            audio.mixer().mix(samples);
            loudest = std::max(loudest, std::ranges::max(samples));
        }
    }

    void tap(player::Key key) {
        game.handle(player::KeyEvent{key, true});
        game.handle(player::KeyEvent{key, false});
        play(1);
    }

    void click(Vec2 pixel) {
        game.handle(player::MouseMoveEvent{pixel});
        game.handle(player::MouseButtonEvent{.isDown = true});
        game.handle(player::MouseButtonEvent{.isDown = false});
        play(1);
    }

    Vec2 position() const { return game.simulation().frame().bodies.position(0); }

    content::ContentPtr content;
    FakeRenderer renderer;
    FakeAudio audio;
    player::Canvas canvas;
    player::Soundtrack soundtrack;
    player::Game game;
    player::GamepadSeats seating;
    std::vector<player::PadState> pads;
    float loudest = 0;
};

class PlatformTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSampleIsPlayedSeenAndHeardWithoutSdl() {
        FakeHost host(with(survivors(), "characters/sentinel/look/color", Json("#00ff00").dump()));
        host.play(1);
        QVERIFY(host.renderer.find("Sentinel") != nullptr);
        host.click(host.renderer.find("Sentinel")->box.centre());
        QVERIFY(!host.game.menu());
        QVERIFY(std::ranges::any_of(host.renderer.sprites, [](const FakeRenderer::Sprite& one) {
            return one.box.contains({640, 360}) &&
                   std::ranges::any_of(one.image->pixels.values, [](std::uint32_t pixel) {
                       return (pixel & 0xFFF0F0F0U) == 0xFF00F000U;
                   });
        }));

        const Vec2 start = host.position();
        host.game.handle(player::KeyEvent{player::Key{'D'}});
        host.play(3 * ticksPerSecond);
        QVERIFY(host.position().x > start.x + 100);
        QVERIFY(host.renderer.shapes > 0);
        QVERIFY(host.loudest > 0);
    }

    void everySampleIsDrawnAndAStillFrameCreatesNoTexture() {
        for (const char* id : {"survivors", "rpg", "arena", "roguelike", "siege", "crossover"}) {
            FakeHost host(sample(id), {.isTrial = true});
            for (int round = 0; round < 10; ++round) {
                host.tap(player::Key{'1'});
                host.play(5);
            }
            QVERIFY2(!host.renderer.sprites.empty(), id);
            const int created = host.renderer.texturesCreated;
            host.game.draw(host.canvas);
            QCOMPARE(host.renderer.texturesCreated, created);
        }
    }

    void losingTheFocusPausesAndClosingRequestsQuit() {
        FakeHost host(survivors(), {.characters = {"sentinel"}});
        host.renderer.size = {800, 600};
        host.game.handle(player::FocusLostEvent{});
        host.play(5);
        QCOMPARE(host.game.simulation().tick(), 0);
        QVERIFY(host.renderer.find("Resume") != nullptr);
        host.click(host.renderer.find("Resume")->box.centre());
        QCOMPARE(host.game.simulation().tick(), 1);
        host.game.handle(player::CloseEvent{});
        QCOMPARE(host.game.takeRequest(), player::Intent::Quit);
    }

    void aPadMovesOnlyPastItsDeadZone() {
        FakeHost host(survivors(), {.characters = {"sentinel"}});
        const Vec2 start = host.position();
        host.pads = {{.identity = {}, .leftStick = {0, 0.15F}}};
        host.play(10);
        QVERIFY(host.position() == start);
        host.pads[0].leftStick.y = 1;
        host.play(10);
        QVERIFY(host.position().y > start.y);
        host.pads[0].held = {player::PadButton::Start};
        host.play(1);
        QVERIFY(host.game.playback().isPaused());
    }

    void aSoundFileIsDecodedByThePlatform() {
        const auto all = contentOf(
            with(survivors(), "sounds/fire/source", R"({"kind": "file", "path": "assets/a.ogg"})"));
        FakeAudio audio;
        player::Soundtrack soundtrack(audio, content::assetsInMemory({{"assets/a.ogg", "abc"}}));
        QCOMPARE(soundtrack.voiceOf(all, all->find<content::SoundDef>("fire")).clip->size(), 6U);
    }
};

const Suite<PlatformTest> platformSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "platform_test.moc"
#include "runtime/base/ticks.h"
