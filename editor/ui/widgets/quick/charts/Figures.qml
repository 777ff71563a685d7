// A small table of numbers. Each row has a `label`, a `tint`, a `share` for a bar behind it, and `cells`.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Column {
    id: root

    required property RowModel rows
    required property list<string> headings
    property real cellWidth: 92
    readonly property real labelWidth: root.width - (root.headings.length - 1) * root.cellWidth

    signal chosen(int row)

    Row {
        Repeater {
            model: root.headings.length

            Caption {
                id: heading

                required property int index

                width: heading.index === 0 ? root.labelWidth : root.cellWidth
                height: 22
                leftPadding: 6
                rightPadding: 6
                horizontalAlignment: heading.index === 0 ? Text.AlignLeft : Text.AlignRight
                text: root.headings[heading.index] ?? ""
                color: Look.muted
            }
        }
    }

    Repeater {
        model: root.rows

        Rectangle {
            id: row

            required property int index
            required property string label
            required property color tint
            required property real share
            required property list<string> cells
            required property string tip
            readonly property color ink: Math.abs(row.tint.hslLightness - Look.surface.hslLightness) < 0.15 ? Look.muted : row.tint

            objectName: "figures " + row.label
            width: root.width
            height: 23
            color: hint.hovered ? Look.hover : row.index % 2 === 0 ? Look.stripe : "transparent"

            Rectangle {
                y: 2
                width: Math.max(3, row.share * (root.labelWidth - 4))
                height: row.height - 4
                color: Qt.tint(Look.surface, Qt.alpha(row.ink, 0.3))
            }

            Rectangle {
                y: 2
                width: 3
                height: row.height - 4
                color: row.ink
            }

            Caption {
                x: 9
                width: root.labelWidth - 12
                height: row.height
                text: row.label
            }

            Repeater {
                model: row.cells.length

                Caption {
                    id: cell

                    required property int index

                    x: root.labelWidth + cell.index * root.cellWidth
                    width: root.cellWidth - 6
                    height: row.height
                    horizontalAlignment: Text.AlignRight
                    text: row.cells[cell.index] ?? ""
                }
            }

            Tip {
                id: hint

                text: row.tip
            }

            Target {
                onActivated: root.chosen(row.index)
            }
        }
    }
}
