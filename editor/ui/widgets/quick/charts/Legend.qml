// Names for colours, from rows with the roles of `roles::choices`.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Flow {
    id: root

    required property RowModel rows
    property real entryWidth: 64
    readonly property int places: Math.max(1, Math.floor(root.width / root.entryWidth)) * Math.max(1, Math.floor(root.height / 15))
    // If there are more rows than places, the last place counts the rest.
    readonly property int shown: entries.count > root.places ? root.places - 1 : entries.count

    clip: true

    Repeater {
        id: entries

        model: root.rows

        Item {
            id: entry

            required property int index
            required property string label
            required property color tint
            required property string tip

            visible: entry.index < root.shown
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

    Caption {
        visible: root.shown < entries.count
        width: root.entryWidth
        height: 14
        text: "+ " + (entries.count - root.shown) + " more"
        color: Look.muted
        font.pixelSize: 11
    }
}
