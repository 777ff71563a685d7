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
    void selectAll() override { select(level().bounds()); }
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
    CellBox selection() const { return selection_; }
    Preview previewAt(const Pointer& pointer) const;

private:
    Cell cellOf(const Pointer& pointer) const;
    CellBox stampBoxAt(Cell cell) const;
    std::vector<Cell> shapeTo(const Pointer& pointer) const;
    bool erases(const Pointer& pointer) const {
        return pointer.isSecondary || bench().tool == Tool::Eraser;
    }
    void draw(const std::vector<Cell>& cells, Cell origin, const Pointer& pointer);
    /// The selection floats: what it covers comes back when it moves on.
    void replaceSelection(const Stamp& stamp, Cell corner, const std::string& label);
    void lift(TileDraft& draft) const;
    void select(CellBox box);
    Stamp selected() const {
        return floating_ ? floating_->stamp : Stamp::from(level(), bench().own(), selection_);
    }

    struct Floating {
        Stamp stamp;
        /// For each cell of the selection.
        std::vector<Tile> covered;
    };

    Ink tileInk_;
    Ink wallInk_ = {{{1, 1}, {content::wallTile}}};
    std::optional<Stamp> copied_;
    CellBox selection_;
    std::optional<Floating> floating_;
    /// Where the button went down, and the cell that it was last over.
    std::optional<Cell> anchor_;
    Cell last_;
    bool isMoving_ = false;
};

} // namespace playbench::editor
