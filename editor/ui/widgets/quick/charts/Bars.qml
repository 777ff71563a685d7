// Stacked bars, from rows with the roles of `roles::bars`.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property RowModel rows
    required property int columns
    property real gap: 3
    readonly property real pitch: root.width / root.columns

    Repeater {
        model: root.rows

        Rectangle {
            id: bar

            required property int column
            required property real from
            required property real to
            required property color tint
            required property string label
            required property string tip

            x: Math.round(bar.column * root.pitch + root.gap)
            y: Math.round((1 - bar.to) * root.height)
            width: Math.round((bar.column + 1) * root.pitch - root.gap) - bar.x
            height: Math.round((1 - bar.from) * root.height) - bar.y
            color: bar.tint

            Caption {
                anchors.fill: bar
                visible: bar.height >= 13
                horizontalAlignment: Text.AlignHCenter
                text: bar.label
                color: bar.tint.hsvValue > 0.65 ? "#14171d" : "white"
                font.pixelSize: 11
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: 8
            }

            Tip {
                text: bar.tip
            }
        }
    }
}
