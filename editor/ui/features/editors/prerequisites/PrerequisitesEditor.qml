// Quests, upgrades or skills from left to right, with their prerequisites wired by dragging.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property PrerequisitesModel editor
    property bool isFitted: false
    property string shownId: ""

    function show(): void {
        if (!root.editor.hasContent || graph.width < 50 || graph.height < 50)
            return;
        if (!root.isFitted)
            graph.fit(root.editor.extent, 0.9);
        if (root.editor.selectedId !== "" && (!root.isFitted || root.shownId !== root.editor.selectedId))
            graph.bringIntoView(root.editor.selected);
        root.isFitted = true;
        root.shownId = root.editor.selectedId;
    }

    source: root.editor
    leastWidth: 520
    leastHeight: 140

    // Qt's software renderer lets a wire that lies outside the graph escape its clip.
    Rectangle {
        z: -1
        width: root.sheetWidth
        height: graph.y
        color: Look.surface
    }

    Row {
        id: tools

        spacing: 4

        Chip {
            objectName: "fit"
            text: "Fit"
            hint: "Show them all. Drag the background to pan; the wheel zooms"
            onClicked: graph.fit(root.editor.extent, 0.02)
        }

        Chip {
            objectName: "arrange"
            text: "Arrange"
            hint: "Forget where nodes were moved to, and lay them all out"
            enabled: root.editor.isAnyMoved
            onClicked: {
                root.editor.arrange();
                graph.fit(root.editor.extent, 0.02);
            }
        }
    }

    Caption {
        x: tools.width + 10
        width: (play.visible ? play.x : root.sheetWidth) - x - 10
        height: 24
        text: "Drag from the right dot of one " + root.editor.singular + " to another that it unlocks. Click a line to go to its source."
        color: Look.muted
    }

    PlayChips {
        id: play

        x: root.sheetWidth - play.width
        source: root.editor
        visible: root.editor.singular === "quest"
        enabled: root.editor.selectedId !== ""
        hint: "Beside its giver, with its prerequisites complete"
    }

    GraphView {
        id: graph

        objectName: "graph"
        z: -2
        y: 30
        width: root.sheetWidth
        height: root.sheetHeight - graph.y

        Repeater {
            model: root.editor.wires

            Item {
                id: link

                required property int index
                required property string name
                required property point from
                required property point to
                required property color tint
                required property bool isBold

                x: Math.min(link.from.x, link.to.x) - 4
                y: Math.min(link.from.y, link.to.y) - 4
                width: Math.abs(link.to.x - link.from.x) + 8
                height: Math.abs(link.to.y - link.from.y) + 8

                Wire {
                    anchors.fill: link
                    start: Qt.point(link.from.x - link.x, link.from.y - link.y)
                    end: Qt.point(link.to.x - link.x, link.to.y - link.y)
                    stroke: link.tint
                    thickness: Math.max(link.isBold ? 3 : 2, 1 / graph.zoom)
                }

                IconButton {
                    objectName: "cut " + link.name
                    visible: link.isBold
                    anchors.centerIn: link
                    width: 18
                    height: 18
                    radius: 9
                    color: Look.hover
                    border.color: link.tint
                    icon: "x"
                    hint: "Remove this prerequisite"
                    onClicked: root.editor.cutWire(link.index)
                }
            }
        }

        Repeater {
            model: root.editor.nodes

            GraphNode {
                editor: root.editor
                view: graph
                draft: dragged
            }
        }

        Item {
            z: 3

            // A shape is only drawn within its own size.
            Wire {
                id: dragged

                visible: false
                width: graph.shown.x + graph.shown.width
                height: graph.shown.y + graph.shown.height
            }
        }
    }

    Timer {
        id: settled

        interval: 1
        running: true
        onTriggered: root.show()
    }

    Connections {
        function onRefreshed(): void {
            settled.restart();
        }

        target: root.editor
    }
}
