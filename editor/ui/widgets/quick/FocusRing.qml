// Marks its parent while that has the keyboard, and scrolls it into view.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    width: root.parent.width
    height: root.parent.height
    visible: root.parent.activeFocus
    radius: 4
    color: "transparent"
    border.color: Look.text
    border.width: 2
    onVisibleChanged: Keyboard.reveal(root)
}
