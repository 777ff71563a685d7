// Names for colours, from rows with the roles of `roles::choices`.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Flow {
    id: root

    required property RowModel rows
    property real entryWidth: 64

    clip: true

    Repeater {
        model: root.rows

        Item {
            id: entry

            required property string label
            required property color tint
            required property string tip

            width: root.entryWidth
            height: 15

            Rectangle {
                y: 3
                width: 8
                height: 8
                radius: 2
                color: entry.tint
            }

            Caption {
                x: 11
                width: entry.width - 12
                height: 14
                text: entry.label
                font.pixelSize: 11
            }

            Tip {
                text: entry.tip
            }
        }
    }
}
