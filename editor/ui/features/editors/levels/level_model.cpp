#include "editor/ui/features/editors/levels/level_model.h"

#include "editor/levels/layer_edits.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/levels/resize_dialog.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/quick/keyboard.h"

#include <QApplication>
#include <QMenu>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

struct ToolInfo {
    const char* name;
    const char* icon;
    char key;
    const char* onTiles;
    /// Null if it has no use there.
    const char* onEntities;
};

/// In the order of Tool.
constexpr std::array<ToolInfo, 8> toolInfos = {{
    {"Select", "cursor", 'V',
     "Drag to select tiles, then drag them, copy them or press Del. Click an entity to select it.",
     "Drag to move or to select several. Drag a handle to shape it. Double-click adds or removes a "
     "point."},
    {"Brush", "brush", 'B',
     "Drag to paint. The right button erases, the wheel zooms and the middle button pans.",
     "Click to place. Drag to size an area. The right button deletes."},
    {"Stamp", "postage", 'S',
     "Puts down a whole block. Drag in the palette or with the picker to choose one.", nullptr},
    {"Line", "slash-lg", 'L', "Drag from one end to the other.", "Drag to place it as a line."},
    {"Rectangle", "square", 'R', "Drag from corner to corner. With Shift, only the outline.",
     "Drag to place it as an area."},
    {"Fill", "paint-bucket", 'F',
     "Fills all connected cells that are alike, within the selection if there is one.", nullptr},
    {"Eraser", "eraser", 'E', "Drag to erase.", "Click an entity to delete it."},
    {"Picker", "eyedropper", 'I', "Click a tile or drag over a block to paint with it.",
     "Click an entity to place more like it."},
}};

} // namespace

LevelModel::LevelModel(Document& document)
    : EditorModel(document), session_(document),
      tools_(new RowModel(this, "name icon tip isChosen isUseful")),
      layers_(new RowModel(this, "position name icon isShown isLocked isChosen")),
      palette_(new PaletteModel(this, session_)), world_(new WorldModel(this, document)) {
    connect(&session_, &LevelSession::choicesChanged, this, &LevelModel::showChoices);
}

void LevelModel::setShowsWorld(bool shows) {
    showsWorld_ = shows;
    document().settle();
    refreshSoon();
}

void LevelModel::setSnaps(bool snaps) {
    session_.bench().snaps = snaps;
    Q_EMIT choicesChanged();
}

bool LevelModel::pressKey(int key) {
    if (const auto* tool = std::ranges::find(toolInfos, key, &ToolInfo::key);
        tool != toolInfos.end()) {
        chooseTool(static_cast<int>(tool - toolInfos.begin()));
    } else if (key >= Qt::Key_X && key <= Qt::Key_Z) {
        turn(key - Qt::Key_X);
    } else {
        return false;
    }
    return true;
}

void LevelModel::chooseTool(int tool) {
    session_.chooseTool(static_cast<Tool>(tool));
}

void LevelModel::turn(int how) {
    session_.withTools([how](Tools& tools) { tools.turn(static_cast<Turn>(how)); });
}

void LevelModel::inspectLevel() {
    document().select({session_.level().key});
}

void LevelModel::resize() {
    document().settle();
    if (const auto resizing = session_.refresh()
                                  ? askToResize(QApplication::activeWindow(), session_.level())
                                  : std::nullopt) {
        session_.edit([&](const Project& project) {
            return resizeLevel(project, session_.level(), resizing->size, resizing->shift);
        });
    }
}

void LevelModel::chooseLayer(int layer) {
    session_.chooseLayer(layer);
    document().select({session_.level().key, layerPointer(layer)});
}

void LevelModel::setLayerFlag(int layer, const QString& flag, bool value) {
    if (session_.refresh() && layer < layerCount()) {
        document().splice(session_.level().toggled(layer, flag.toStdString(), value));
    }
}

void LevelModel::offerLayers() {
    QMenu menu(QApplication::activeWindow());
    for (const schema::Property& kind : layerSchema(document().project().catalog()).variants) {
        menu.addAction(icon(qt(kind.node->icon)), qt(kind.node->title), this,
                       [this, key = kind.key] {
                           session_.edit([&](const Project& project) {
                               return addLayer(project, session_.level(), key, layer() + 1);
                           });
                       });
    }
    showMenu(menu);
}

void LevelModel::moveLayer(int steps) {
    session_.edit([&](const Project& project) {
        return moveEntry(project, session_.level().key, layerPointer(layer()), layer() + steps);
    });
}

void LevelModel::removeLayer() {
    const auto remove = [&](const Project& project) {
        Edit edit = removeField(project, session_.level().key, layerPointer(layer()));
        if (edit) {
            edit->pointer.clear();
        }
        return edit;
    };
    if (session_.edit(remove)) {
        Q_EMIT document().notified("Deleted the layer. Ctrl+Z brings it back.");
    }
}

QString LevelModel::refresh(const content::ContentPtr& /*all*/) {
    if (!session_.refresh()) {
        return document().project().records("levels").empty()
                   ? "There is no level yet. Press Ctrl+N to add one, or Ctrl+I to import a map."
                   : "This level's file must be repaired first. See the inspector.";
    }
    if (showsWorld_) {
        world_->refresh(session_.level().key);
    }
    showChoices();
    return {};
}

void LevelModel::showChoices() {
    const Level& level = session_.level();
    const bool onEntities = session_.layerKind() == Layer::Kind::Entities;
    RowModel::Rows tools;
    for (const ToolInfo& tool : toolInfos) {
        const bool isChosen = tools.size() == static_cast<int>(session_.bench().tool);
        tools.push_back({tool.name, tool.icon, QString("%1 (%2)").arg(tool.name).arg(tool.key),
                         isChosen, !onEntities || tool.onEntities != nullptr});
        hint_ = !isChosen                    ? hint_
                : !onEntities                ? tool.onTiles
                : tool.onEntities != nullptr ? tool.onEntities
                                             : toolInfos[1].onEntities;
    }
    tools_->set(tools);
    const auto& kinds = layerSchema(document().project().catalog()).variants;
    RowModel::Rows layers;
    for (int index = layerCount() - 1; index >= 0; --index) {
        const Layer& own = level.layers[index];
        const schema::Node* kind = own.kind != Layer::Kind::Unknown
                                       ? kinds[static_cast<std::size_t>(own.kind)].node
                                       : nullptr;
        layers.push_back({index, qt(!own.name.empty() || kind == nullptr ? own.name : kind->title),
                          kind != nullptr ? qt(kind->icon) : "exclamation-triangle", own.isVisible,
                          own.isLocked, index == layer()});
    }
    layers_->set(layers);
    title_ = QString("%1  %2 × %3").arg(qt(level.key.id)).arg(level.size.x).arg(level.size.y);
    palette_->refresh();
    Q_EMIT choicesChanged();
}

extern void addLevelEditor(FeatureHost& host) {
    host.addEditor({.title = "Canvas",
                    .types = {"levels"},
                    .qmlFile = "features/editors/levels/LevelEditor.qml",
                    .makeModel = newModel<LevelModel>});
}

} // namespace playbench::editor::ui
