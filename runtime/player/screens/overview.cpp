#include "runtime/player/screens/hud.h"
#include "runtime/sim/api/questions/run.h"

#include <algorithm>

namespace playbench::player {

// The parts of the HUD that are about everyone.

void drawPlayerPanels(Canvas& canvas, const sim::Frame& frame) {
    const content::PhrasesDef& words = phrasesOf(frame);
    const Box screen = canvas.visible();
    const auto count = static_cast<float>(frame.players.size());
    for (int index = 0; index < std::ssize(frame.players); ++index) {
        const sim::PlayerView& player = frame.players[index];
        const Box box = {screen.width / 2 + 186 * (static_cast<float>(index) - count / 2) + 3,
                         screen.height - 50, 180, 46};
        canvas.panel(box, palette::panel, playerColor(index));
        canvas.text({box.x + 10, box.y + 14}, say(words.playerNumber, index + 1),
                    {13, playerColor(index), Align::Left, true}, 80);
        canvas.text({box.right() - 10, box.y + 14}, say(words.price, player.gold),
                    {13, palette::gold, Align::Right, true}, 85);
        if (player.isAlive) {
            drawBar(canvas, {box.x + 10, box.y + 28, box.width - 20, 9},
                    frame.bodies.health[player.body] / frame.bodies.maxHealth[player.body],
                    Rgba{206, 62, 76});
        } else if (player.character) {
            canvas.text({box.centre().x, box.y + 33}, words.fallen,
                        {12, palette::bad, Align::Centre, true});
        }
    }
}

void drawMap(Canvas& canvas, const sim::Simulation& simulation, Box box) {
    const sim::Frame& frame = simulation.frame();
    constexpr int mostCells = 64;
    const Vec2 size = frame.level.size;
    const int columns = std::min(frame.level.def->width, mostCells);
    const int rows = std::min(frame.level.def->height, mostCells);
    const Vec2 cell = {size.x / static_cast<float>(columns), size.y / static_cast<float>(rows)};
    std::vector<Vec2> open;
    for (int index = 0; index < columns * rows; ++index) {
        const int row = index / columns;
        const Vec2 spot = {cell.x * static_cast<float>(index % columns),
                           cell.y * static_cast<float>(row)};
        if (frame.level.map->walls.regionAt(spot + cell * 0.5F) != 0) {
            open.push_back(spot);
        }
    }
    if (open.empty()) {
        return;
    }
    const auto [left, right] = std::ranges::minmax(open, {}, &Vec2::x);
    const Vec2 least = {left.x, open.front().y};
    const Vec2 extent = Vec2{right.x, open.back().y} + cell - least;
    const float scale = std::min(box.width / extent.x, box.height / extent.y);
    const Vec2 corner = box.centre() - (least + extent * 0.5F) * scale;
    canvas.fill(box.grown(3), palette::night.faded(0.75F));
    for (const Vec2 spot : open) {
        canvas.fill(
            {corner.x + spot.x * scale, corner.y + spot.y * scale, cell.x * scale, cell.y * scale},
            palette::border);
    }
    const auto mark = [&](Vec2 spot, float side, Rgba color) {
        canvas.fill(Box::around(corner + spot * scale, side, side), color);
    };
    for (const sim::PlacedEntity& placed : frame.level.map->entities) {
        if (placed.as<content::ExitDef>() != nullptr) {
            mark(placed.area.centre(), 6, palette::good);
        } else if (placed.as<content::ChestDef>() != nullptr && !sim::isSpent(simulation, placed)) {
            mark(placed.area.centre(), 4, palette::gold);
        } else if (placed.as<content::WallDef>() != nullptr) {
            mark(placed.area.centre(), 6, palette::muted);
        }
    }
    for (const sim::PlayerView& player : frame.players) {
        if (player.isAlive) {
            mark(frame.bodies.position(player.body), 4, palette::white);
        }
    }
}

} // namespace playbench::player
