// Makes its parent something to click, or to reach with Tab and the arrow keys and press.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

MouseArea {
    id: root

    signal activated

    anchors.fill: parent
    activeFocusOnTab: true
    onClicked: root.activated()
    Keys.onSpacePressed: root.activated()
    Keys.onReturnPressed: root.activated()
    Keys.onEnterPressed: root.activated()
    Keys.onPressed: (event) => event.accepted = Keyboard.moveFocus(root, event.key)

    FocusRing {}

    // A list hands the keyboard to the entry that becomes its current one.
    Timer {
        interval: 0
        running: root.parent.activeFocus
        onTriggered: root.forceActiveFocus()
    }
}
