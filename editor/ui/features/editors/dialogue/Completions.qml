// What could be typed next, under or over a spot in its parent.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property DialogueModel editor
    required property size room
    property rect beside: Qt.rect(0, 0, 0, 0)
    readonly property real below: root.room.height - root.beside.y - root.beside.height - 4
    readonly property bool isBelow: root.below >= Math.min(120, list.count * 22 + 4) || root.below > root.beside.y

    objectName: "completions"
    visible: list.count > 0
    x: Math.max(0, Math.min(root.beside.x - 8, root.room.width - root.width))
    y: root.isBelow ? root.beside.y + root.beside.height + 4 : root.beside.y - root.height - 4
    width: Math.min(440, root.room.width)
    height: Math.min(Math.min(8, list.count) * 22 + 4, root.isBelow ? root.below : root.beside.y - 4)
    radius: 4
    color: Look.surface
    border.color: Look.accent

    ListView {
        id: list

        anchors.fill: root
        anchors.margins: 2
        clip: true
        model: root.editor.completions
        boundsBehavior: Flickable.StopAtBounds

        delegate: Rectangle {
            id: entry

            required property int index
            required property string label
            required property string help

            width: list.width
            height: 22
            radius: 3
            color: entry.index === root.editor.completion ? Look.selection : "transparent"

            Caption {
                id: word

                x: 6
                width: Math.min(word.implicitWidth, entry.width - 12)
                height: entry.height
                text: entry.label
            }

            Caption {
                x: Math.max(130, word.x + word.width + 12)
                width: entry.width - x - 8
                height: entry.height
                text: entry.help
                color: entry.index === root.editor.completion ? Look.text : Look.muted
                font.pixelSize: 11
            }

            MouseArea {
                anchors.fill: entry
                onClicked: root.editor.complete(entry.index)
            }
        }
    }

    ScrollMark {
        view: list
    }

    Connections {
        function onCompleted(): void {
            list.positionViewAtIndex(Math.max(0, root.editor.completion), ListView.Contain);
        }

        target: root.editor
    }
}
