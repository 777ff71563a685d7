// The polylines of one group of rows with the roles of `roles::lines`.
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Shapes
import Playbench

Item {
    id: root

    required property RowModel rows
    required property int shownGroup

    Repeater {
        model: root.rows

        Shape {
            id: line

            required property int group
            required property list<point> points
            required property color tint
            required property bool isBold

            anchors.fill: root
            visible: line.group === root.shownGroup
            antialiasing: true

            ShapePath {
                strokeColor: line.tint
                strokeWidth: line.isBold ? 2.5 : 1.5
                fillColor: "transparent"
                joinStyle: ShapePath.RoundJoin
                scale: Qt.size(root.width, root.height)

                PathPolyline {
                    path: line.visible ? line.points : []
                }
            }
        }
    }
}
