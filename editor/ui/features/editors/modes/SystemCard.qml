// One system of a mode: its switch, and what it does or what is wrong with it.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property ModeModel editor
    required property int index
    required property int column
    required property int row
    required property string name
    required property string help
    required property bool isOn
    required property string problem
    required property color problemTint

    radius: 6
    color: root.isOn ? Look.hover : Look.stripe
    border.color: root.problem !== "" ? root.problemTint : root.isOn ? Look.accent : Look.border

    Tip {
        text: root.problem !== "" ? root.problem : root.help
    }
    Rectangle {
        id: track

        objectName: "switch " + root.name
        x: 9
        y: 7
        width: 30
        height: 16
        radius: 8
        color: root.isOn ? Look.accent : Look.field
        border.color: root.isOn ? Look.accent : Look.muted
        Accessible.role: Accessible.CheckBox
        Accessible.name: root.name
        Accessible.checked: root.isOn

        Rectangle {
            x: root.isOn ? 17 : 3
            y: 3
            width: 10
            height: 10
            radius: 5
            color: root.isOn ? Look.field : Look.muted
        }
    }
    Caption {
        x: 46
        y: 3
        width: root.width - 74
        height: 24
        text: root.name
        font.weight: Font.DemiBold
    }
    Target {
        anchors.fill: track
        anchors.margins: -6
        cursorShape: Qt.PointingHandCursor
        onActivated: root.editor.toggle(root.index)
    }
    IconButton {
        objectName: "setUp " + root.name
        visible: root.isOn
        x: root.width - 27
        y: 3
        width: 24
        height: 24
        icon: "sliders"
        hint: "Set it up in the inspector"
        onClicked: root.editor.setUp(root.index)
    }
    Caption {
        x: 9
        y: 26
        width: root.width - 14
        height: 16
        text: root.problem !== "" ? "⚠ " + root.problem.split("\n")[0] : root.help
        color: root.problem !== "" ? root.problemTint : Look.muted
        font.pixelSize: 11
    }
}
