// A row's condition, action or jump, behind the word that says which it is.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property DialogueModel editor
    required property int row
    required property int field
    required property string value
    required property string word
    required property string hint
    required property real widest
    required property bool isOffered
    property color faultTint: "transparent"
    readonly property ScriptField input: entry

    visible: root.value !== "" || root.isOffered || entry.activeFocus
    width: Math.min(root.widest, entry.x + metrics.advanceWidth + (entry.length > 0 || entry.activeFocus ? 9 : 1))
    height: entry.height + 4
    radius: 4
    color: Look.field
    border.color: root.faultTint.a > 0 ? root.faultTint : entry.activeFocus ? Look.accent : Look.border

    TextMetrics {
        id: metrics

        font: entry.font
        text: entry.text
        renderType: Text.NativeRendering
    }

    MouseArea {
        anchors.fill: root
        onClicked: entry.take(-1)
    }

    Tip {
        text: root.hint
    }

    Caption {
        id: caption

        x: 6
        y: 2
        text: root.word
        color: Look.muted
    }

    ScriptField {
        id: entry

        x: caption.x + caption.implicitWidth + 5
        y: 2
        width: Math.max(2, root.width - entry.x - 3)
        editor: root.editor
        row: root.row
        field: root.field
        value: root.value
        font.pixelSize: 12
        Accessible.name: root.hint
    }
}
