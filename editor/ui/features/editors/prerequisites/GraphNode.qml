// A quest, an upgrade or a skill: its title, the lines of its card, and a port at each side.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property PrerequisitesModel editor
    required property GraphView view
    required property Wire draft
    required property int index
    required property string key
    required property string title
    required property rect box
    required property string stage
    required property color stageTint
    required property string problem
    required property color problemTint
    required property list<string> icons
    required property list<string> labels
    required property list<string> counts
    readonly property bool isSelected: root.key === root.editor.selectedId
    // Hundreds of nodes stay quick if only those that can be read have lines.
    readonly property bool isLegible: root.view.zoom > 0.4 && root.x < root.view.shown.x + root.view.shown.width && root.x + root.width > root.view.shown.x && root.y < root.view.shown.y + root.view.shown.height && root.y + root.height > root.view.shown.y

    function roleOf(icon: string): string {
        return icon === "play" ? "Started by " : icon === "arrow-return-right" ? "Advanced by " : icon === "unlock" ? "Unlocks " : "";
    }

    objectName: root.editor.singular + " " + root.key
    x: root.box.x
    y: root.box.y
    z: root.isSelected ? 2 : 1
    width: root.box.width
    height: root.box.height
    radius: 6
    color: Look.surface
    border.color: root.problem !== "" ? root.problemTint : root.stage !== "" ? root.stageTint : root.isSelected ? Look.accent : Look.border
    border.width: root.problem !== "" || root.stage !== "" ? 2 : 1

    Target {
        id: keys

        acceptedButtons: Qt.NoButton
        onActivated: root.editor.select(root.index)
        onActiveFocusChanged: {
            if (keys.activeFocus)
                root.view.bringIntoView(root.box);
        }
    }

    MouseArea {
        id: pointer

        property point held: Qt.point(0, 0)
        property bool isMoving: false

        anchors.fill: root
        preventStealing: true
        onPressed: (event) => {
            pointer.held = Qt.point(event.x, event.y);
            pointer.isMoving = false;
            root.editor.select(root.index);
            root.editor.beginDrag();
        }
        onPositionChanged: (event) => {
            pointer.isMoving = pointer.isMoving || Math.hypot(event.x - pointer.held.x, event.y - pointer.held.y) > 5;
            if (pointer.isMoving)
                root.editor.move(root.index, root.x + event.x - pointer.held.x, root.y + event.y - pointer.held.y);
        }
        onReleased: root.editor.endDrag()
        onCanceled: root.editor.endDrag()
    }

    Rectangle {
        objectName: "title " + root.key
        x: 2
        y: 2
        width: root.width - 4
        height: 23
        radius: 4
        color: root.isSelected ? Look.selection : Look.hover

        Caption {
            x: 9
            width: badge.x - 12
            height: 23
            text: (root.problem !== "" ? "⚠ " : "") + root.title
            font.weight: Font.DemiBold
            renderType: root.view.zoom === 1 ? Text.NativeRendering : Text.QtRendering
        }

        Caption {
            id: badge

            x: root.width - badge.width - (root.isSelected && root.stage === "" ? 34 : 14)
            height: 23
            text: root.stage
            color: root.stageTint
            font.pixelSize: 11
        }

        Tip {
            text: root.problem !== "" ? root.problem : root.title + " (" + root.key + ")"
        }

        IconButton {
            objectName: "addObjective " + root.key
            visible: root.isSelected && root.stage === "" && root.editor.singular === "quest"
            x: root.width - 34
            y: 2
            width: 20
            height: 19
            icon: "plus-square"
            hint: "Add an objective"
            onClicked: root.editor.addObjective(root.index)
        }
    }

    Repeater {
        model: root.isLegible ? root.labels.length : 0

        Rectangle {
            id: line

            required property int index
            readonly property string icon: root.icons[line.index] ?? ""
            readonly property bool isLink: root.roleOf(line.icon) !== ""
            readonly property color tint: line.icon === "exclamation-triangle" ? Look.warning : line.icon === "check-square" ? Look.good : line.isLink ? Look.accent : Look.text

            objectName: "line " + root.key + " " + line.index
            x: 4
            y: 29 + line.index * 17
            width: root.width - 8
            height: 17
            radius: 3
            color: tip.hovered ? Look.hover : "transparent"

            Icon {
                id: mark

                x: line.icon === "arrow-return-right" ? 18 : 5
                y: 3
                width: 11
                height: 11
                name: line.icon
                tint: line.tint
            }

            Caption {
                x: mark.x + 16
                width: count.x - x - 3
                height: line.height
                text: root.labels[line.index] ?? ""
                color: line.tint
                font.pixelSize: 11
            }

            Caption {
                id: count

                x: line.width - count.width - 4
                height: line.height
                text: root.counts[line.index] ?? ""
                font.pixelSize: 11
                font.weight: Font.DemiBold
            }

            Tip {
                id: tip

                text: root.roleOf(line.icon) + root.labels[line.index]
            }

            Target {
                cursorShape: Qt.PointingHandCursor
                onActivated: root.editor.follow(root.index, line.index)
            }
        }
    }

    Repeater {
        model: root.isLegible ? 2 : 0

        Rectangle {
            id: port

            required property int index

            objectName: (port.index === 0 ? "needs " : "unlocks ") + root.key
            x: port.index * root.width - 6
            y: 7
            width: 12
            height: 12
            radius: 6
            color: Look.field
            border.color: Look.accent
            border.width: 2

            WireSource {
                anchors.margins: -5
                graph: root.view.plane
                draft: root.draft
                origin: Qt.point(11, 11)
                onDropped: (x, y) => root.editor.dropWire(root.index, port.index === 1, x, y)
            }
        }
    }
}
