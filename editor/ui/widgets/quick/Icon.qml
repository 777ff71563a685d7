// A Bootstrap icon in a colour.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Image {
    id: root

    property string name: ""
    property color tint: Look.text

    width: 14
    height: 14
    sourceSize.width: root.width
    source: root.name === "" ? "" : "image://icon/" + root.name + "/" + String(root.tint).slice(1)
}
