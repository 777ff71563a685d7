// One field across the waves, with a point to drag for each.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property WavesModel editor
    required property int shownCurve
    required property string name
    required property real nameWidth
    required property bool isTall

    signal opened

    Rectangle {
        y: root.height - 1
        width: root.width
        height: 1
        color: Look.border
    }

    Caption {
        width: root.nameWidth
        height: root.height
        text: (root.isTall ? "▾ " : "▸ ") + root.name
        font.weight: root.isTall ? Font.DemiBold : Font.Normal

        Tip {
            text: root.isTall ? "" : "Click to give this curve more room"
        }

        Target {
            cursorShape: Qt.PointingHandCursor
            onActivated: root.opened()
        }
    }

    Lines {
        id: plot

        x: root.nameWidth
        y: root.isTall ? 12 : 3
        width: root.width - root.nameWidth
        height: root.height - plot.y - 6
        rows: root.editor.lines
        shownGroup: root.shownCurve

        Repeater {
            model: root.editor.pointsOf(root.shownCurve)

            Handle {
                id: point

                required property int column
                required property real level
                required property string label
                required property color tint
                readonly property int wave: root.editor.firstWave + point.column

                objectName: "point " + root.shownCurve + " " + point.wave
                x: (point.column + 0.5) * plot.width / root.editor.columns - point.width / 2
                y: (1 - point.level) * plot.height - point.height / 2
                width: root.isTall ? 11 : 9
                height: point.width
                source: root.editor
                area: plot
                color: point.tint
                hint: root.name + " in wave " + point.wave + ": " + point.label + ". " + (point.wave > root.editor.rowCount ? root.editor.origin : "Drag to change.")
                onGrabbed: root.editor.pick(point.wave, false)
                onDragged: (across, up) => root.editor.dragPoint(root.shownCurve, point.wave, up)

                Caption {
                    visible: root.isTall || point.isLit
                    x: (point.width - width) / 2
                    y: -14
                    text: point.label
                    font.pixelSize: 11
                }
            }
        }
    }
}
