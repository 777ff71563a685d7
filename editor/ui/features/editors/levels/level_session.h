#pragma once

#include "editor/levels/tools/entity_tools.h"
#include "editor/levels/tools/tile_tools.h"
#include "editor/ui/widgets/level_drawing/level_picture.h"

namespace playbench::editor::ui {

/// The level that is being edited, with its tools. It keeps them in step with the document, both
/// ways.
class LevelSession : public QObject {
    Q_OBJECT

public:
    explicit LevelSession(Document& document);

    /// Catches up with the document's selection and edits. Returns whether there is a level.
    bool refresh();
    bool hasLevel() const { return !level_.key.id.empty() && !isStale_; }

    Document& document() const { return document_; }
    const Level& level() const { return level_; }
    Bench& bench() { return bench_; }
    TileImages& images() { return images_; }
    LevelPicture& picture() { return picture_; }
    TileTools& tileTools() { return tileTools_; }
    EntityTools& entityTools() { return entityTools_; }

    /// Of the chosen layer. Unknown if there is none.
    Layer::Kind layerKind() const;
    /// Those for the chosen layer; null if it takes none.
    Tools* tools();
    void chooseLayer(int layer);
    void chooseTool(Tool tool);

    /// What is done between these is one step of undo.
    void beginStroke() { gesture_ = newGesture(); }
    void endStroke();
    void cancelStroke();
    /// Runs `act` on the tools, as a stroke.
    void withTools(const std::function<void(Tools&)>& act);
    /// For what is not a splice. `make` sees the project with every stroke in it.
    bool edit(const std::function<Edit(const Project&)>& make);

    bool hasProblem(int layer, int entity) const { return problems_.contains({layer, entity}); }

Q_SIGNALS:
    /// Another level, or another size.
    void opened();
    /// Anything that the canvas shows.
    void looksChanged();
    /// The layers, the tool or the ink.
    void choicesChanged();
    /// The selection has moved there, and not by the canvas.
    void wanted(QPointF spot);

private:
    void load(const RecordKey& key);
    void follow(const SpliceSet& changes);
    void noteChanges(const std::set<RecordKey>& records);
    void findProblems();
    void takeSelection();
    void tellSelection();
    void chooseInks();

    Document& document_;
    Level level_;
    bool isStale_ = true;
    Bench bench_;
    TileTools tileTools_{bench_};
    EntityTools entityTools_{bench_};
    TileImages images_;
    LevelPicture picture_{level_, images_};
    Gesture gesture_ = Gesture::None;
    Location knownSelection_;
    std::set<std::pair<int, int>> problems_;
};

} // namespace playbench::editor::ui
