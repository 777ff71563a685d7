// The ways through a dialogue. A click goes to the line.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

ListView {
    id: root

    required property DialogueModel editor
    readonly property int currentEntry: root.editor.currentEntry

    model: root.editor.outline
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    onCurrentEntryChanged: root.positionViewAtIndex(root.currentEntry, ListView.Contain)

    delegate: Rectangle {
        id: entry

        required property int index
        required property int row
        required property int depth
        required property string icon
        required property string label
        required property bool isMuted

        objectName: "outline " + entry.index
        width: root.width
        height: 20
        radius: 3
        color: entry.index === root.currentEntry ? Look.selection : tip.hovered ? Look.hover : "transparent"

        Icon {
            id: mark

            x: 4 + Math.min(entry.depth, 9) * 9
            y: 4
            width: 11
            height: 11
            name: entry.icon
            tint: entry.icon === "chevron-right" ? Look.accent : Look.muted
        }

        Caption {
            x: mark.x + 16
            width: entry.width - x - 6
            height: entry.height
            text: entry.label
            color: entry.isMuted ? Look.muted : entry.icon === "chevron-right" ? Look.accent : Look.text
            font.pixelSize: 11
        }

        Tip {
            id: tip

            text: entry.icon === "slash-circle" ? "Nothing leads here: " + entry.label : entry.label
        }

        MouseArea {
            anchors.fill: entry
            onClicked: root.editor.goTo(entry.row)
        }
    }
}
