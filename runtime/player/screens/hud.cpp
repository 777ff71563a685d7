#include "runtime/player/screens/hud.h"

#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/player/screens/captions.h"
#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/questions/run.h"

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

/// Whether the row of icons shows it. A hand weapon is left out, as it is seen in the scene.
bool isPartOfBuild(const sim::Frame& frame, const sim::HoldingView& held) {
    switch (held.source.kind) {
    case sim::SourceKind::Weapon:
        return !frame[content::Ref<content::WeaponDef>{held.source.slot}].manual;
    case sim::SourceKind::Item:
        return held.isWorn ||
               !sim::isEquipment(frame[content::Ref<content::ItemDef>{held.source.slot}]);
    case sim::SourceKind::Defender:
    case sim::SourceKind::Skill:
    case sim::SourceKind::Synergy:
        return false;
    default:
        return true;
    }
}

bool isBeforeClear(sim::WavePhase phase) {
    return phase == sim::WavePhase::Waiting || phase == sim::WavePhase::Announcement ||
           phase == sim::WavePhase::Combat;
}

/// Elements stack up in the corner that they belong to.
class HudPainter {
public:
    HudPainter(Canvas& canvas, const sim::Simulation& simulation)
        : canvas_(canvas), simulation_(simulation), screen_(canvas.visible()) {}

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
                           player_.xp / sim::xpNeeded(frame_.rules(), player_.level),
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
            return aside(say(words_.seed, std::to_string(frame_.seed)), {12, palette::muted});
        case Hud::Map:
            drawMap(canvas_, simulation_, {screen_.width - margin - 110, right_ + 4, 110, 110});
            right_ += 118;
            return;
        case Hud::Synergies:
            return synergies();
        }
    }

    void prompts(const KeyLabels& keys) {
        const sim::PlacedEntity* near = nullptr;
        for (const sim::PlayerView& player : frame_.players) {
            near = near == nullptr && player.isAlive && frame_.offers.empty()
                       ? sim::npcInReach(simulation_, player.body)
                       : near;
        }
        if (near != nullptr) {
            canvas_.fill(Box::around({screen_.width / 2, screen_.height * 0.68F}, 300, 28),
                         palette::night.faded(0.7F));
            canvas_.text(
                {screen_.width / 2, screen_.height * 0.68F},
                say(keys.hint(words_.talk), frame_[near->as<content::NpcRoleDef>()->npc].name),
                {17, palette::gold, Align::Centre, true, true}, 290);
        }
        constexpr int learningTicks = 6 * ticksPerSecond;
        if (frame_.tick < learningTicks && sim::attacksByHand(simulation_, player_.body)) {
            canvas_.text({screen_.width / 2, screen_.height * 0.8F},
                         keys.hint(words_.attackControls),
                         {15, palette::text, Align::Centre, true, true});
        }
        if (frame_.rules().player.inventorySlots > 0) {
            aside(keys.hint(words_.inventoryKey), {12, palette::text});
        }
    }

    void bosses() {
        constexpr int mostBars = 3;
        int bars = 0;
        for (sim::Row row = 0; row < frame_.bodies.count && bars < mostBars; ++row) {
            if (const auto enemy = frame_.bodies.enemy[row];
                enemy && frame_[enemy].bossBar && !frame_.bodies.isAsleep(row)) {
                centred(frame_[enemy].name, 13, palette::text);
                drawBar(canvas_, Box::around({screen_.width / 2, middle_ + 4}, 300, 8),
                        frame_.bodies.health[row] / frame_.bodies.maxHealth[row], palette::bad);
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
        const int floors = static_cast<int>(frame_.rules().floors.size());
        centred(frame_.level.isOnFloor ? say(words_.floorOf, frame_.level.floor, floors) + "  ·  " +
                                             frame_.level.def->name
                                       : frame_.level.def->name,
                15, palette::text);
    }

    void wall() {
        if (const sim::Row wall = sim::weakestWall(simulation_); wall != sim::nobody) {
            healthOf(wall, words_.wall + "  ", Rgba{96, 126, 178});
        }
    }

    void status() {
        const int enemies = sim::activeEnemyCount(simulation_);
        const sim::WavePhase phase = frame_.wave.phase;
        if (frame_.level.isOnFloor && sim::isWayDownOpen(simulation_)) {
            aside(words_.exitOpen, {14, palette::good});
        } else if (phase == sim::WavePhase::Aftermath ||
                   frame_.rules().waves.ends == content::Ends::WhenCleared) {
            const int coming =
                isBeforeClear(phase)
                    ? std::max(0, frame_.wave.def->total -
                                      (phase == sim::WavePhase::Combat ? frame_.wave.came : 0))
                    : 0;
            aside(say(words_.lastEnemies, enemies + coming), {14, palette::gold});
        } else {
            aside(enemies > 0 ? say(words_.underAttack, enemies) : words_.waiting,
                  {14, enemies > 0 ? palette::gold : palette::text});
        }
    }

    void synergies() {
        for (const sim::HoldingView& held : player_.holdings) {
            if (held.source.kind == sim::SourceKind::Synergy) {
                const Caption caption = captionOf(*frame_.content, held.source);
                canvas_.look({margin + 6, left_ + 8}, caption.look, {6});
                canvas_.text({margin + 18, left_ + 8}, caption.name,
                             {13, palette::accent, Align::Left, true, true}, 200);
                left_ += 18;
            }
        }
    }

    void health() { healthOf(player_.body, "", Rgba{206, 62, 76}); }

    void healthOf(sim::Row row, const std::string& label, Rgba color) {
        const double health = std::max(0.0, frame_.bodies.health[row]);
        const double most = frame_.bodies.maxHealth[row];
        const Box bar = {margin, left_, 200, 20};
        drawBar(canvas_, bar, health / most, color);
        canvas_.text(bar.centre(),
                     label + formatNumber(std::ceil(health)) + " / " +
                         formatNumber(std::ceil(most)),
                     {13, palette::white, Align::Centre, true, true});
        left_ += 28;
    }

    void dash() {
        const double waiting = secondsFor(player_.ticksUntilDash);
        const Rgba color = waiting > 0 ? palette::muted : palette::accent;
        drawBar(canvas_, {margin, left_, 120, 6},
                waiting > 0 ? 1 - waiting / frame_.rules().dash.cooldown : 1, color);
        canvas_.text({margin + 128, left_ + 3}, words_.dash, {12, color, Align::Left, true, true});
        left_ += 20;
    }

    void energy() {
        const double most = frame_.rules().player.maxEnergy;
        drawBar(canvas_, {margin, left_, 200, 8}, most > 0 ? 1 - player_.spentEnergy / most : 0,
                palette::good);
        canvas_.text({margin + 208, left_ + 4}, words_.energy,
                     {12, palette::text, Align::Left, true, true});
        left_ += 20;
    }

    void wave() {
        if (frame_.wave.isOn) {
            const auto [number, count] = shownWave(frame_);
            centred(say(count == 0 ? words_.waveNumber : words_.waveOf, number, count), 15,
                    palette::text);
        }
    }

    void timer() {
        if (!frame_.wave.isOn || frame_.wave.phase == sim::WavePhase::Aftermath) {
            return;
        }
        int ticks = 0;
        if (frame_.rules().waves.ends == content::Ends::WhenCleared) {
            ticks = frame_.tick;
        } else if (isBeforeClear(frame_.wave.phase)) {
            ticks = ticksFor(frame_.wave.def->duration) -
                    (frame_.wave.phase == sim::WavePhase::Combat ? frame_.wave.elapsed : 0);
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
        constexpr float pitch = 34;
        Vec2 centre = {margin + 15, screen_.height - 32};
        for (const sim::HoldingView& held : player_.holdings) {
            if (!isPartOfBuild(frame_, held)) {
                continue;
            }
            const content::LookDef look = captionOf(*frame_.content, held.source).look;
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
        for (const sim::QuestView& state : frame_.quests) {
            const content::QuestDef& quest = frame_[state.quest];
            if (state.isComplete) {
                continue;
            }
            write(quest.title, palette::gold, true);
            for (std::size_t index = 0; index < quest.objectives.size(); ++index) {
                write(std::to_string(sim::progressOf(simulation_, state.quest, index)) + " / " +
                          std::to_string(quest.objectives[index].target) + "  " +
                          quest.objectives[index].description,
                      palette::text, false);
            }
        }
    }

    Canvas& canvas_;
    const sim::Simulation& simulation_;
    const sim::Frame& frame_ = simulation_.frame();
    const content::PhrasesDef& words_ = phrasesOf(frame_);
    const sim::PlayerView& player_ = frame_.players.front();
    Box screen_;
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

void drawHud(Canvas& canvas, const sim::Simulation& simulation, const KeyLabels& keys) {
    const sim::Frame& frame = simulation.frame();
    if (!frame.players.front().isReady) {
        return;
    }
    const bool isShared = frame.players.size() > 1;
    HudPainter painter(canvas, simulation);
    for (const Hud element : frame.rules().hud) {
        if (!isShared || !isAboutOnePlayer(element)) {
            painter.draw(element);
        }
    }
    if (isShared) {
        drawPlayerPanels(canvas, frame);
    }
    painter.bosses();
    painter.prompts(keys);
}

void drawBanner(Canvas& canvas, const sim::Frame& frame) {
    const bool isOver = frame.wave.phase == sim::WavePhase::Clear;
    if (!isOver && frame.wave.phase != sim::WavePhase::Announcement) {
        return;
    }
    const int left = frame.wave.length - frame.wave.elapsed;
    const float opacity = std::clamp(static_cast<float>(left) / 15, 0.0F, 1.0F);
    const Vec2 centre = {canvas.visible().width / 2, canvas.visible().height * 0.3F};
    canvas.text(
        centre,
        say(isOver ? phrasesOf(frame).waveCleared : phrasesOf(frame).waveNumber,
            shownWave(frame).first),
        {44, (isOver ? palette::good : palette::text).faded(opacity), Align::Centre, true, true});
    if (const auto& bosses = frame.wave.def->bosses; !isOver && !bosses.empty()) {
        canvas.text(centre + Vec2{0, 42},
                    say(phrasesOf(frame).bossComes, frame[bosses.front()].name),
                    {18, palette::bad.faded(opacity), Align::Centre, true, true}, 500);
    }
}

} // namespace playbench::player
