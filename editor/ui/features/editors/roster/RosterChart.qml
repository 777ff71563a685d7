// One measure of several enemies across the waves.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property RosterModel editor
    required property int index
    required property string title
    required property string axisTop
    required property string axisMiddle
    required property real level
    required property string label
    required property color tint
    required property string tip
    readonly property real pitch: plot.width / root.editor.columns
    readonly property real waveX: (root.editor.wave - root.editor.firstWave + 0.5) * root.pitch
    readonly property bool canBeDragged: root.index < 2

    Caption {
        x: plot.x
        height: 20
        text: root.title
        font.weight: Font.DemiBold
    }

    Rectangle {
        id: plot

        x: 30
        y: 24
        width: root.width - 30
        height: root.height - 42
        color: Look.field

        MouseArea {
            anchors.fill: plot
            onClicked: (event) => root.editor.wave = root.editor.firstWave + Math.floor(event.x / root.pitch)
        }

        Repeater {
            model: [root.axisTop, root.axisMiddle, "0"]

            Rectangle {
                id: rule

                required property int index
                required property string modelData

                y: Math.round(rule.index * (plot.height - 1) / 2)
                width: plot.width
                height: 1
                color: Look.hover

                Caption {
                    x: -width - 4
                    y: -7
                    text: rule.modelData
                    color: Look.muted
                    font.pixelSize: 11
                }
            }
        }

        Rectangle {
            x: Math.round(root.waveX)
            width: 1
            height: plot.height
            color: Look.muted
        }

        Lines {
            anchors.fill: plot
            rows: root.editor.lines
            shownGroup: root.index
        }

        Handle {
            id: point

            objectName: "point " + root.index
            x: root.waveX - point.width / 2
            y: (1 - root.level) * plot.height - point.height / 2
            width: root.canBeDragged ? 13 : 8
            height: point.width
            source: root.editor
            area: plot
            color: root.tint
            cursor: root.canBeDragged ? Qt.SizeVerCursor : Qt.ArrowCursor
            hint: root.tip
            onDragged: (across, up) => root.editor.dragPoint(root.index, up)

            Caption {
                x: root.waveX < plot.width / 2 ? point.width + 2 : -width - 2
                y: -13
                text: root.label
                font.weight: Font.DemiBold
                style: Text.Outline
                styleColor: Look.field
            }
        }
    }

    Caption {
        x: plot.x
        y: root.height - 16
        text: "Wave " + root.editor.firstWave
        color: Look.muted
        font.pixelSize: 11
    }

    Caption {
        x: root.width - width
        y: root.height - 16
        text: String(root.editor.firstWave + root.editor.columns - 1)
        color: Look.muted
        font.pixelSize: 11
    }
}
