#pragma once

#include "editor/levels/tools/bench.h"

namespace playbench::editor {

/// The drawing tools place the chosen entity: a click as it is, and a drag as an area or a line.
class EntityTools final : public Tools {
public:
    using Tools::Tools;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void reset() override;
    void selectAll() override;
    void copy() override;
    void paste(Vec2 spot) override;
    void removeSelection() override;
    void nudge(Cell way) override;
    void turn(Turn turn) override;

    /// Adds a point to the one selected area or line, or takes away the point that is there.
    void togglePoint(const Pointer& pointer);

    const JsonPtr& model() const { return model_; }
    void setModel(JsonPtr entity) { model_ = std::move(entity); }

    /// Sorted positions in the layer.
    const std::vector<int>& selection() const { return selection_; }
    void select(std::vector<int> indices);
    /// Where the one selected entity can be taken to shape it.
    std::vector<Vec2> handles() const;
    /// The corners of the band that is being dragged.
    std::optional<std::pair<Vec2, Vec2>> band() const;
    /// What a release at the pointer would place.
    std::optional<Entity> previewAt(const Pointer& pointer) const;

private:
    enum class Drag : std::uint8_t { None, Placing, Moving, Shaping, Banding, Erasing };

    std::vector<Entity> selected() const;
    Vec2 snapped(Vec2 spot, float cells) const;
    int handleAt(const Pointer& pointer) const;
    void beginSelecting(const Pointer& pointer);
    void moveHeld(Vec2 way);
    void shapeHeld(Vec2 spot);
    void add(std::vector<Json> entities);

    JsonPtr model_;
    std::vector<Entity> copied_;
    std::vector<int> selection_;
    Drag drag_ = Drag::None;
    Vec2 anchor_;
    Vec2 last_;
    bool hasMoved_ = false;
    int handle_ = -1;
    /// The selection as it was when the drag began.
    std::vector<Entity> held_;
};

/// The entity at the pointer that is smallest, and among equals uppermost; -1 if there is none.
int entityAt(const Layer& layer, const Pointer& pointer);

/// What the palette places for a kind of role: it names the first record that will do, and has a
/// size if it is an area.
Json startingEntity(const Project& project, const Level& level, const std::string& kind);

} // namespace playbench::editor
