// A flat button with only an icon, which `isChosen` shows as switched on.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Rectangle {
    id: root

    property string icon: ""
    property string hint: ""
    property bool isChosen: false
    property color tint: Look.text

    signal clicked

    implicitWidth: 26
    implicitHeight: 26
    radius: 4
    opacity: root.enabled ? 1 : 0.35
    color: root.isChosen || pointer.pressed ? Look.selection : tip.hovered ? Look.hover : "transparent"
    border.color: root.isChosen ? Look.accent : "transparent"
    Accessible.role: Accessible.Button
    Accessible.name: root.hint

    Icon {
        anchors.centerIn: root
        name: root.icon
        tint: root.tint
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
