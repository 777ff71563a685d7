#pragma once

#include "editor/levels/terrain.h"

/// The mouse tools of the level editor. They know no window, so they are tested without one.

namespace playbench::editor {

enum class Tool : std::uint8_t { Select, Brush, Stamp, Line, Rectangle, Fill, Eraser, Picker };

struct Pointer {
    /// In the level's pixels.
    Vec2 spot;
    /// How near counts as on something, which depends on the zoom.
    float reach = 4;
    /// The right button, which erases.
    bool isSecondary = false;
    bool isShift = false;
};

/// What the tools work on.
struct Bench {
    const Level* level = nullptr;
    int layer = -1;
    Tool tool = Tool::Brush;
    bool snaps = true;
    TilesetFinder findTileset;
    /// Returns whether the edit was carried out. The level has followed it by then.
    std::function<bool(const Result<SpliceSet>&)> apply;

    const Layer& own() const { return level->layers[layer]; }
};

/// The tools for one kind of layer. They are called only while such a layer is the bench's.
class Tools {
public:
    explicit Tools(Bench& bench) : bench_(bench) {}
    virtual ~Tools() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;
    /// Ends a drag without its effect, and selects nothing.
    virtual void reset() = 0;

    virtual void selectAll() = 0;
    virtual void copy() = 0;
    virtual void paste(Vec2 spot) = 0;
    virtual void removeSelection() = 0;
    /// By whole cells.
    virtual void nudge(Cell way) = 0;
    virtual void turn(Turn turn) = 0;

protected:
    Bench& bench() const { return bench_; }
    const Level& level() const { return *bench_.level; }

private:
    Bench& bench_;
};

} // namespace playbench::editor
