// A curve from left to right.
pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Shapes
import Playbench

Shape {
    id: root

    property point start: Qt.point(0, 0)
    property point end: Qt.point(0, 0)
    property color stroke: Look.accent
    property real thickness: 2

    antialiasing: true

    ShapePath {
        strokeColor: root.stroke
        strokeWidth: root.thickness
        fillColor: "transparent"
        startX: root.start.x
        startY: root.start.y

        PathCubic {
            control1X: (root.start.x + root.end.x) / 2
            control1Y: root.start.y
            control2X: (root.start.x + root.end.x) / 2
            control2Y: root.end.y
            x: root.end.x
            y: root.end.y
        }
    }
}
