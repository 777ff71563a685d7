// A line or a choice: what is said on the left, and its logic on the right.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

FocusScope {
    id: root

    required property DialogueModel editor
    required property int index
    required property int number
    required property bool isChoice
    required property bool isTarget
    required property string speaker
    required property string usualSpeaker
    required property color tint
    required property string speech
    required property string condition
    required property string action
    required property string jump
    required property string problem
    required property color problemTint
    required property string faults
    readonly property bool isCurrent: root.index === root.editor.currentRow
    readonly property real speechX: Math.min(128, root.width * 0.22)
    readonly property real gap: root.isChoice ? 3 : 6

    function inputOf(field: int): ScriptField {
        return [name, words, ifPill.input, doPill.input, goPill.input][field];
    }

    function tintOf(key: string): color {
        return root.faults.includes(key) ? root.problemTint : "transparent";
    }

    height: Math.max(name.visible ? name.height : 0, words.height + 2, logic.height) + (note.visible ? note.height + 3 : 0) + root.gap + 3

    Rectangle {
        visible: root.isCurrent
        anchors.fill: root
        color: Look.hover
    }

    MouseArea {
        anchors.fill: root
        onClicked: words.take(-1)
    }

    Rectangle {
        visible: root.isTarget && root.index > 0
        width: root.width
        height: 1
        color: Look.border
    }

    Caption {
        visible: !root.isChoice
        y: root.gap + 2
        width: 26
        horizontalAlignment: Text.AlignRight
        text: String(root.number)
        color: root.isTarget ? Look.accent : Look.muted
        font.pixelSize: 11
        font.weight: root.isTarget ? Font.Bold : Font.Normal
    }

    ScriptField {
        id: name

        visible: !root.isChoice
        x: 32
        y: root.gap
        width: root.speechX - name.x - 10
        horizontalAlignment: TextEdit.AlignRight
        editor: root.editor
        row: root.index
        field: DialogueModel.Speaker
        value: root.speaker
        placeholder: root.usualSpeaker
        placeholderTint: name.activeFocus ? Look.muted : root.tint
        color: root.tint
        font.weight: Font.DemiBold
    }

    Icon {
        visible: root.isChoice
        x: root.speechX + 4
        y: root.gap + 2
        width: 12
        height: 12
        name: "chevron-right"
        tint: Look.accent
    }

    ScriptField {
        id: words

        focus: true

        x: root.speechX + (root.isChoice ? 22 : 0)
        y: root.gap
        width: logic.x - words.x - 12
        editor: root.editor
        row: root.index
        field: DialogueModel.Speech
        value: root.speech
        placeholder: root.isChoice ? "What the player answers" : "What is said. “Name: ” sets the speaker, “> ” a choice"
        color: root.isChoice ? Look.accent : Look.text
    }

    Flow {
        id: logic

        x: Math.round(root.width * 0.6)
        y: root.gap - 1
        width: root.width - logic.x - 10
        spacing: 3

        ScriptPill {
            id: ifPill

            editor: root.editor
            row: root.index
            field: DialogueModel.Condition
            value: root.condition
            word: "if"
            hint: root.isChoice ? "While this fails, the choice is hidden" : "While this fails, the line is skipped for the one below"
            widest: logic.width
            isOffered: root.isCurrent
            faultTint: root.tintOf("condition")
        }

        ScriptPill {
            id: doPill

            editor: root.editor
            row: root.index
            field: DialogueModel.Action
            value: root.action
            word: "do"
            hint: root.isChoice ? "Runs when the choice is taken" : "Runs when the line is shown"
            widest: logic.width
            isOffered: root.isCurrent
            faultTint: root.tintOf("action")
        }

        ScriptPill {
            id: goPill

            editor: root.editor
            row: root.index
            field: DialogueModel.Jump
            value: root.jump
            word: "go"
            hint: "Where it goes on. Type a line's number or some of its words; Ctrl+J follows"
            widest: logic.width
            isOffered: root.isCurrent
            faultTint: root.tintOf("next")
        }
    }

    Caption {
        id: note

        visible: root.problem !== ""
        x: root.speechX
        y: root.height - note.height - 3
        width: root.width - note.x - 10
        text: root.problem
        color: root.problemTint
        font.pixelSize: 11
        wrapMode: Text.Wrap
    }
}
