// A button, or with `isChosen` one of several choices.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    property string text: ""
    property string hint: ""
    property bool isChosen: false
    property color dot: "transparent"

    signal clicked

    implicitWidth: Math.min(220, caption.implicitWidth + caption.x + 9)
    implicitHeight: 24
    radius: 4
    opacity: root.enabled ? 1 : 0.45
    color: root.isChosen || pointer.pressed ? Look.selection : Look.hover
    border.color: root.isChosen || tip.hovered ? Look.accent : Look.border
    Accessible.role: Accessible.Button
    Accessible.name: root.text

    Rectangle {
        x: 8
        anchors.verticalCenter: root.verticalCenter
        width: 9
        height: 9
        radius: 2
        color: root.dot
        border.color: root.dot.a > 0 ? Look.muted : "transparent"
        border.width: root.dot.hslLightness < 0.25 ? 1 : 0
    }

    Caption {
        id: caption

        x: root.dot.a > 0 ? 22 : 9
        width: root.width - caption.x - 4
        height: root.height
        text: root.text
    }

    Tip {
        id: tip

        text: root.hint
    }

    Target {
        id: pointer

        onActivated: root.clicked()
    }
}
