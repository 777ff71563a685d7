// Rows of derived numbers with their names at the left, from `roles::cells`.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property RowModel rows
    required property int columns
    required property list<string> names
    required property real nameWidth
    // The keyboard reaches the cells of this column.
    required property int chosenColumn
    readonly property real rowHeight: 18
    readonly property real pitch: (root.width - root.nameWidth) / root.columns

    height: root.names.length * root.rowHeight

    Repeater {
        model: root.names.length

        Caption {
            id: name

            required property int index

            y: name.index * root.rowHeight
            width: root.nameWidth - 6
            height: root.rowHeight
            text: root.names[name.index]
            color: Look.muted
        }
    }

    Repeater {
        model: root.rows

        Rectangle {
            id: cell

            required property int column
            required property int row
            required property string label
            required property string tip
            required property real heat
            required property bool isAlert

            objectName: "cell " + cell.column + " " + cell.row
            x: Math.round(root.nameWidth + cell.column * root.pitch)
            y: cell.row * root.rowHeight
            width: Math.round(root.nameWidth + (cell.column + 1) * root.pitch) - cell.x
            height: root.rowHeight - 1
            color: Qt.rgba(Look.accent.r, Look.accent.g, Look.accent.b, cell.heat * 0.28)

            Caption {
                anchors.fill: cell
                horizontalAlignment: Text.AlignHCenter
                text: cell.label
                color: cell.isAlert ? Look.warning : Look.text
                leftPadding: 1.5
                rightPadding: 1.5
                font.pixelSize: 11
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: 8
                elide: Text.ElideNone
            }

            Tip {
                text: cell.tip
            }

            Target {
                visible: cell.column === root.chosenColumn
                acceptedButtons: Qt.NoButton
            }
        }
    }
}
