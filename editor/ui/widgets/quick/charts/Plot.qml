// Lines over time. The axes' labels lie outside it, to the left and below.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property RowModel rows
    required property real seconds
    required property real highest
    property string prefix: ""

    Repeater {
        model: 5

        Item {
            id: mark

            required property int index

            Rectangle {
                y: Math.round(root.height * (1 - mark.index / 4))
                width: root.width
                height: 1
                color: Look.border
            }
            Caption {
                x: -44
                y: root.height * (1 - mark.index / 4) - 7
                width: 38
                horizontalAlignment: Text.AlignRight
                text: root.prefix + Number((root.highest * mark.index / 4).toPrecision(3))
                color: Look.muted
                font.pixelSize: 11
            }
            Caption {
                x: root.width * mark.index / 4 - width / 2
                y: root.height + 3
                text: Number((root.seconds * mark.index / 4).toPrecision(3)) + " s"
                color: Look.muted
                font.pixelSize: 11
            }
        }
    }
    Lines {
        anchors.fill: root
        rows: root.rows
        shownGroup: 0
    }
}
