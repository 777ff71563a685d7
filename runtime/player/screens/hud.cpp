#include "runtime/player/screens/hud.h"

#include "runtime/base/wording.h"
#include "runtime/player/screens/captions.h"
#include "runtime/player/screens/screens.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/waves.h"

#include <algorithm>

namespace playbench::player {
namespace {

using content::Hud;

constexpr float margin = 16;

bool isAboutOnePlayer(Hud element) {
    constexpr std::array personal = {Hud::Health, Hud::Dash,   Hud::Gold,
                                     Hud::Kills,  Hud::Level,  Hud::Xp,
                                     Hud::Build,  Hud::Energy, Hud::Synergies};
    return std::ranges::count(personal, element) != 0;
}

/// What is in the hand can be seen there.
bool isPartOfBuild(const sim::World& world, const sim::Holding& held) {
    if (held.source.kind == sim::SourceKind::Weapon) {
        return !world[content::Ref<content::WeaponDef>{held.source.slot}].manual;
    }
    return held.source.kind < sim::SourceKind::Defender &&
           (held.source.kind != sim::SourceKind::Item || held.isWorn ||
            !sim::isEquipment(world[content::Ref<content::ItemDef>{held.source.slot}]));
}

/// Elements stack up in the corner that they belong to.
class HudPainter {
public:
    HudPainter(Canvas& canvas, const sim::World& world, const sim::Player& player)
        : canvas_(canvas), world_(world), player_(player), screen_(canvas.visible()),
          body_(sim::rowOf(world, player.body)) {}

    void draw(Hud element) {
        switch (element) {
        case Hud::Health:
            return health();
        case Hud::Dash:
            return dash();
        case Hud::Wave:
            return wave();
        case Hud::Timer:
            return timer();
        case Hud::Gold:
            return counter(words_.gold, player_.gold, palette::gold);
        case Hud::Kills:
            return counter(words_.kills, player_.kills, palette::text);
        case Hud::Level:
            return counter(words_.level, player_.level, palette::accent);
        case Hud::Xp:
            return drawBar(canvas_, {0, screen_.height - 6, screen_.width, 6},
                           player_.xp / sim::xpNeeded(world_.rules(), player_.level),
                           palette::accent);
        case Hud::Build:
            return build();
        case Hud::Quests:
            return quests();
        case Hud::Energy:
            return energy();
        case Hud::Place:
            return place();
        case Hud::Wall:
            return wall();
        case Hud::Status:
            return status();
        case Hud::Seed:
            return aside(say(words_.seed, std::to_string(world_.seed)), {12, palette::muted});
        case Hud::Map:
            drawMap(canvas_, world_, {screen_.width - margin - 110, right_ + 4, 110, 110});
            right_ += 118;
            return;
        case Hud::Synergies:
            return synergies();
        }
    }

    void prompts(const KeyLabels& keys) {
        const sim::PlacedEntity* near = nullptr;
        for (const sim::Player& player : world_.players) {
            const sim::Row body = sim::livingBody(world_, player);
            near = near == nullptr && body != sim::nobody && world_.offers.empty()
                       ? sim::npcInReach(world_, body)
                       : near;
        }
        if (near != nullptr) {
            canvas_.fill(Box::around({screen_.width / 2, screen_.height * 0.68F}, 300, 28),
                         palette::night.faded(0.7F));
            canvas_.text(
                {screen_.width / 2, screen_.height * 0.68F},
                say(keys.hint(words_.talk), world_[near->as<content::NpcRoleDef>()->npc].name),
                {17, palette::gold, Align::Centre, true, true}, 290);
        }
        constexpr int learningTicks = 6 * ticksPerSecond;
        if (world_.tick < learningTicks && sim::attacksByHand(world_, body_)) {
            canvas_.text({screen_.width / 2, screen_.height * 0.8F},
                         keys.hint(words_.attackControls),
                         {15, palette::text, Align::Centre, true, true});
        }
        if (world_.rules().player.inventorySlots > 0) {
            aside(keys.hint(words_.inventoryKey), {12, palette::text});
        }
    }

    void bosses() {
        constexpr int mostBars = 3;
        int bars = 0;
        for (sim::Row row = 0; row < world_.actors.size() && bars < mostBars; ++row) {
            if (const auto enemy = world_.actors.identity[row].enemy;
                enemy && world_[enemy].bossBar && world_.actors.identity[row].wakeRange == 0) {
                centred(world_[enemy].name, 13, palette::text);
                drawBar(canvas_, Box::around({screen_.width / 2, middle_ + 4}, 300, 8),
                        world_.actors.health[row] / world_.actors.maxHealth[row], palette::bad);
                middle_ += 16;
                ++bars;
            }
        }
    }

private:
    void aside(const std::string& line, TextStyle style) {
        style.align = Align::Right;
        style.backed = true;
        canvas_.text({screen_.width - margin, right_ + 9}, line, style, 220);
        right_ += style.size + 7;
    }

    void place() {
        const int floors = static_cast<int>(world_.rules().floors.size());
        centred(world_.level.isOnFloor ? say(words_.floorOf, world_.level.floor, floors) + "  ·  " +
                                             world_.place().name
                                       : world_.place().name,
                15, palette::text);
    }

    void wall() {
        if (const sim::Row wall = sim::weakestWall(world_); wall != sim::nobody) {
            healthOf(wall, words_.wall + "  ", Rgba{96, 126, 178});
        }
    }

    void status() {
        const int enemies = sim::activeEnemyCount(world_);
        const sim::WavePhase phase = world_.wave.phase;
        if (world_.level.isOnFloor && sim::isWayDownOpen(world_)) {
            aside(words_.exitOpen, {14, palette::good});
        } else if (phase == sim::WavePhase::Aftermath ||
                   world_.rules().waves.ends == content::Ends::WhenCleared) {
            const int coming =
                phase <= sim::WavePhase::Combat
                    ? std::max(0, sim::currentWave(world_).total -
                                      (phase == sim::WavePhase::Combat ? world_.wave.came : 0))
                    : 0;
            aside(say(words_.lastEnemies, enemies + coming), {14, palette::gold});
        } else {
            aside(enemies > 0 ? say(words_.underAttack, enemies) : words_.waiting,
                  {14, enemies > 0 ? palette::gold : palette::text});
        }
    }

    void synergies() {
        for (const sim::Holding& held : sim::findKit(world_, body_)->holdings) {
            if (held.source.kind == sim::SourceKind::Synergy) {
                const Caption caption = captionOf(*world_.content, held.source);
                canvas_.look({margin + 6, left_ + 8}, caption.look, {6});
                canvas_.text({margin + 18, left_ + 8}, caption.name,
                             {13, palette::accent, Align::Left, true, true}, 200);
                left_ += 18;
            }
        }
    }

    void health() { healthOf(body_, "", Rgba{206, 62, 76}); }

    void healthOf(sim::Row row, const std::string& label, Rgba color) {
        const double health = std::max(0.0, world_.actors.health[row]);
        const double most = world_.actors.maxHealth[row];
        const Box bar = {margin, left_, 200, 20};
        drawBar(canvas_, bar, health / most, color);
        canvas_.text(bar.centre(),
                     label + formatNumber(std::ceil(health)) + " / " +
                         formatNumber(std::ceil(most)),
                     {13, palette::white, Align::Centre, true, true});
        left_ += 28;
    }

    void dash() {
        const double waiting = secondsFor(player_.dashReadyAt - world_.tick);
        const Rgba color = waiting > 0 ? palette::muted : palette::accent;
        drawBar(canvas_, {margin, left_, 120, 6},
                waiting > 0 ? 1 - waiting / world_.rules().dash.cooldown : 1, color);
        canvas_.text({margin + 128, left_ + 3}, words_.dash, {12, color, Align::Left, true, true});
        left_ += 20;
    }

    void energy() {
        const double most = world_.rules().player.maxEnergy;
        drawBar(canvas_, {margin, left_, 200, 8}, most > 0 ? 1 - player_.spentEnergy / most : 0,
                palette::good);
        canvas_.text({margin + 208, left_ + 4}, words_.energy,
                     {12, palette::text, Align::Left, true, true});
        left_ += 20;
    }

    void wave() {
        if (sim::hasWaves(world_)) {
            const auto [number, count] = shownWave(world_);
            centred(say(count == 0 ? words_.waveNumber : words_.waveOf, number, count), 15,
                    palette::text);
        }
    }

    void timer() {
        if (!sim::hasWaves(world_) || world_.wave.phase == sim::WavePhase::Aftermath) {
            return;
        }
        int ticks = 0;
        if (world_.rules().waves.ends == content::Ends::WhenCleared) {
            ticks = world_.tick;
        } else if (world_.wave.phase < sim::WavePhase::Clear) {
            ticks = ticksFor(sim::currentWave(world_).duration) -
                    (world_.wave.phase == sim::WavePhase::Combat ? world_.wave.elapsed : 0);
        }
        centred(clockText((std::max(0, ticks) + ticksPerSecond - 1) / ticksPerSecond), 26,
                palette::text);
    }

    void centred(const std::string& line, float size, Rgba color) {
        canvas_.text({screen_.width / 2, middle_ + size / 2}, line,
                     {size, color, Align::Centre, true, false, true}, 300);
        middle_ += size + 6;
    }

    void counter(const std::string& label, int value, Rgba color) {
        const float y = right_ + 8;
        canvas_.fill({screen_.width - margin - 104, y - 11.5F, 108, 23},
                     palette::night.faded(0.72F));
        canvas_.text({screen_.width - margin - 100, y}, label,
                     {13, palette::text, Align::Left, false, true});
        canvas_.text({screen_.width - margin, y}, std::to_string(value),
                     {17, color, Align::Right, true, true});
        right_ += 23;
    }

    void build() {
        const sim::Kit* kit = sim::findKit(world_, body_);
        if (kit == nullptr) {
            return;
        }
        constexpr float pitch = 34;
        Vec2 centre = {margin + 15, screen_.height - 32};
        for (const sim::Holding& held : kit->holdings) {
            if (!isPartOfBuild(world_, held)) {
                continue;
            }
            const content::LookDef look = captionOf(*world_.content, held.source).look;
            canvas_.panel(Box::around(centre, 30, 30), palette::panel, palette::border);
            canvas_.look(centre, look, {9});
            canvas_.text(centre + Vec2{14, 10}, std::to_string(held.level),
                         {11, palette::white, Align::Right, true, true});
            centre = centre.x + 2 * pitch > screen_.width ? Vec2{margin + 15, centre.y - pitch}
                                                          : centre + Vec2{pitch, 0};
        }
    }

    void quests() {
        const auto write = [&](const std::string& line, Rgba color, bool bold) {
            canvas_.fill({margin - 4, left_, 268, 18}, palette::night.faded(0.5F));
            canvas_.text({margin, left_ + 9}, line, {13, color, Align::Left, bold, true}, 260);
            left_ += 18;
        };
        for (const sim::QuestState& state : world_.quests) {
            const content::QuestDef& quest = world_[state.quest];
            if (state.complete) {
                continue;
            }
            write(quest.title, palette::gold, true);
            for (std::size_t index = 0; index < quest.objectives.size(); ++index) {
                write(std::to_string(sim::progressOf(world_, state, index)) + " / " +
                          std::to_string(quest.objectives[index].target) + "  " +
                          quest.objectives[index].description,
                      palette::text, false);
            }
        }
    }

    Canvas& canvas_;
    const sim::World& world_;
    const content::PhrasesDef& words_ = phrasesOf(world_);
    const sim::Player& player_;
    Box screen_;
    sim::Row body_;
    /// How far down each of the three columns is filled.
    float left_ = margin;
    float middle_ = margin - 4;
    float right_ = margin;
};

} // namespace

void drawBar(Canvas& canvas, Box box, double share, Rgba color) {
    canvas.fill(box.grown(1.5F), palette::night);
    canvas.fill(box, palette::raised);
    box.width *= static_cast<float>(std::clamp(share, 0.0, 1.0));
    canvas.fill(box, color);
}

void drawHud(Canvas& canvas, const sim::World& world, const KeyLabels& keys) {
    if (!world.players.front().isReady) {
        return;
    }
    const bool isShared = world.players.size() > 1;
    HudPainter painter(canvas, world, world.players.front());
    for (const Hud element : world.rules().hud) {
        if (!isShared || !isAboutOnePlayer(element)) {
            painter.draw(element);
        }
    }
    if (isShared) {
        drawPlayerPanels(canvas, world);
    }
    painter.bosses();
    painter.prompts(keys);
}

void drawBanner(Canvas& canvas, const sim::World& world) {
    const bool isOver = world.wave.phase == sim::WavePhase::Clear;
    if (!isOver && world.wave.phase != sim::WavePhase::Announcement) {
        return;
    }
    const int left = sim::phaseTicks(world) - world.wave.elapsed;
    const float opacity = std::clamp(static_cast<float>(left) / 15, 0.0F, 1.0F);
    const Vec2 centre = {canvas.visible().width / 2, canvas.visible().height * 0.3F};
    canvas.text(
        centre,
        say(isOver ? phrasesOf(world).waveCleared : phrasesOf(world).waveNumber,
            shownWave(world).first),
        {44, (isOver ? palette::good : palette::text).faded(opacity), Align::Centre, true, true});
    if (const auto& bosses = sim::currentWave(world).bosses; !isOver && !bosses.empty()) {
        canvas.text(centre + Vec2{0, 42},
                    say(phrasesOf(world).bossComes, world[bosses.front()].name),
                    {18, palette::bad.faded(opacity), Align::Centre, true, true}, 500);
    }
}

} // namespace playbench::player
