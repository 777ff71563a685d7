#pragma once

#include "editor/levels/tools/bench.h"

namespace playbench::editor {

/// What the tools put down: a stamp or, with a terrain, whichever of its tiles fits.
struct Ink {
    Stamp stamp;
    /// Of the stamp's first tileset.
    std::string terrain = {};
};

class TileTools final : public Tools {
public:
    /// What would happen at the pointer, for the view to show.
    struct Preview {
        CellBox box = {};
        /// If there are any, they are meant and not the whole box.
        std::vector<Cell> cells = {};
        /// What would be put down, with its corner at the box's.
        std::optional<Stamp> stamp = {};
    };

    using Tools::Tools;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void reset() override;
    void selectAll() override { selection_ = level().bounds(); }
    void copy() override;
    /// Takes what was copied as the stamp, to be put down with a click.
    void paste(Vec2 spot) override;
    void removeSelection() override;
    void nudge(Cell way) override;
    /// The selection or, without one, the ink.
    void turn(Turn turn) override;

    /// Collision layers have an ink of their own, which is a wall unless something was picked.
    const Ink& ink() const;
    void setInk(Ink ink);
    void forgetInk() { tileInk_ = {}; }
    CellBox selection() const { return selection_.within(level().bounds()); }
    Preview previewAt(const Pointer& pointer) const;

private:
    Cell cellOf(const Pointer& pointer) const;
    CellBox stampBoxAt(Cell cell) const;
    std::vector<Cell> shapeTo(const Pointer& pointer) const;
    bool erases(const Pointer& pointer) const {
        return pointer.isSecondary || bench().tool == Tool::Eraser;
    }
    void draw(const std::vector<Cell>& cells, Cell origin, const Pointer& pointer);
    void replaceSelection(const Stamp& stamp, Cell corner, const std::string& label);
    Stamp selected() const { return Stamp::from(level(), bench().own(), selection()); }

    Ink tileInk_;
    Ink wallInk_ = {{{1, 1}, {content::wallTile}}};
    std::optional<Stamp> copied_;
    CellBox selection_;
    /// Where the button went down, and the cell that it was last over.
    std::optional<Cell> anchor_;
    Cell last_;
    bool isMoving_ = false;
};

} // namespace playbench::editor
