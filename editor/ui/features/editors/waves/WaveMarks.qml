// The head of each wave's column. Dragging one moves the wave.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property WavesModel editor
    required property WaveColumns grid

    height: 50

    Repeater {
        model: root.editor.marks

        Item {
            id: mark

            required property int column
            required property int bosses
            required property int hazards
            required property string news
            required property color newTint
            required property string tip
            required property bool isFlagged
            required property color flagTint

            x: mark.column * root.grid.pitch
            width: root.grid.pitch
            height: root.height

            Rectangle {
                visible: mark.isFlagged
                x: mark.width - 9
                y: 3
                width: 7
                height: 7
                radius: 4
                color: mark.flagTint
            }

            Row {
                id: dangers

                y: 19
                scale: Math.min(1, (mark.width - 2) / Math.max(1, dangers.width))
                anchors.horizontalCenter: mark.horizontalCenter
                spacing: 2

                Caption {
                    visible: mark.bosses > 0
                    height: 14
                    text: "★"
                    color: Look.error
                    font.pixelSize: 14
                }

                Caption {
                    visible: mark.hazards > 0
                    height: 14
                    text: "▲" + mark.hazards
                    color: Look.muted
                    font.pixelSize: 10
                }
            }

            Rectangle {
                visible: mark.news !== ""
                y: 35
                width: mark.width
                height: 14
                radius: 3
                color: mark.newTint

                Caption {
                    anchors.fill: parent
                    horizontalAlignment: Text.AlignHCenter
                    text: mark.news
                    color: mark.newTint.hsvValue > 0.65 ? "#14171d" : "white"
                    font.pixelSize: 10
                    fontSizeMode: Text.HorizontalFit
                    minimumPixelSize: 8
                }
            }

            Tip {
                text: mover.pressed ? "" : mark.tip
            }
        }
    }

    MouseArea {
        id: mover

        property int from: 0
        readonly property int to: root.grid.waveAt(mover.mouseX)

        anchors.fill: root
        preventStealing: true
        cursorShape: mover.pressed ? Qt.ClosedHandCursor : Qt.OpenHandCursor
        onPressed: (event) => {
            mover.from = root.grid.waveAt(event.x);
            root.editor.pick(mover.from, event.modifiers & Qt.ShiftModifier);
        }
        onReleased: (event) => {
            if (root.grid.waveAt(event.x) !== mover.from)
                root.editor.moveWave(mover.from, root.grid.waveAt(event.x));
        }
    }

    Rectangle {
        visible: mover.pressed && mover.to !== mover.from
        x: (mover.to - root.editor.firstWave + (mover.to > mover.from ? 1 : 0)) * root.grid.pitch - 1
        width: 3
        height: root.grid.height
        color: Look.accent
    }
}
