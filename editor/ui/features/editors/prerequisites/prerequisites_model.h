#pragma once

#include "editor/ui/features/editors/prerequisites/node_card.h"
#include "editor/ui/widgets/quick/editor_model.h"
#include "editor/ui/widgets/quick/graph/graph_layout.h"

#include <QRectF>

namespace playbench::editor::ui {

/// Quests, upgrades or skills as nodes, and prerequisites as wires. It reads the records as they
/// are, so that a cycle can be seen and cut.
class PrerequisitesModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* nodes MEMBER nodes_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* wires MEMBER wires_ CONSTANT)
    /// "quest"
    Q_PROPERTY(QString singular MEMBER singular_ NOTIFY refreshed)
    /// Around all nodes, and the selected one.
    Q_PROPERTY(QRectF extent MEMBER extent_ NOTIFY refreshed)
    Q_PROPERTY(QRectF selected MEMBER selected_ NOTIFY refreshed)
    Q_PROPERTY(QString selectedId MEMBER selectedId_ NOTIFY refreshed)
    Q_PROPERTY(bool isAnyMoved MEMBER isAnyMoved_ NOTIFY refreshed)

public:
    PrerequisitesModel(Document& document, std::string type);

    /// Nodes go by their rows.
    Q_INVOKABLE void select(int node);
    /// Goes to what a line of the node is about.
    Q_INVOKABLE void follow(int node, int line);
    Q_INVOKABLE void move(int node, double x, double y);
    /// Ends a wire from one of a node's ports on whatever node lies there.
    Q_INVOKABLE void dropWire(int node, bool isFromOutput, double x, double y);
    Q_INVOKABLE void cutWire(int wire);
    Q_INVOKABLE void addObjective(int node);
    /// Forgets where nodes were moved to.
    Q_INVOKABLE void arrange();

private:
    QString refresh(const content::ContentPtr& all) override;
    bool needsContent() const override { return false; }
    Location placeToPlay() const override;

    void readRecords();
    void placeNodes();
    QVariantList describe(int node) const;
    bool leadsTo(int from, int to) const;
    /// Null unless it is a quest that the playtest has started.
    const LiveQuest* liveOf(int node) const;

    std::string type_;
    QString singular_;
    std::vector<RecordKey> records_;
    std::vector<NodeCard> cards_;
    std::vector<QRectF> boxes_;
    GraphShape shape_;
    /// The last layout, and what it was of.
    GraphShape laidOut_;
    std::vector<QPointF> corners_;
    content::ContentPtr linked_;
    std::vector<story::QuestLinks> links_;
    QRectF extent_;
    QRectF selected_;
    QString selectedId_;
    bool isAnyMoved_ = false;
    RowModel* nodes_ =
        new RowModel(this, "key title box stage stageTint problem problemTint icons labels counts");
    RowModel* wires_ = new RowModel(this, "name from to tint isBold");
};

} // namespace playbench::editor::ui
