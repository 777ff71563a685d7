// One of a row's texts. The record is its only store: each key goes to the model at once.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

TextEdit {
    id: root

    required property DialogueModel editor
    required property int row
    required property int field
    required property string value
    property string placeholder: ""
    property color placeholderTint: Look.muted
    property bool isQuiet: false
    readonly property bool isScript: root.field === DialogueModel.Condition || root.field === DialogueModel.Action

    function show(): void {
        if (root.text === root.value)
            return;
        const cursor = root.cursorPosition;
        root.isQuiet = true;
        root.text = root.value;
        root.cursorPosition = Math.min(cursor, root.length);
        root.isQuiet = false;
    }

    function highlight(): void {
        root.isQuiet = true;
        if (root.isScript)
            root.editor.highlight(root.textDocument);
        root.isQuiet = false;
    }

    function take(cursor: int): void {
        root.show();
        root.forceActiveFocus();
        if (root.field !== DialogueModel.Jump)
            root.cursorPosition = cursor < 0 ? root.length : Math.min(cursor, root.length);
    }

    objectName: "field " + root.row + " " + root.field
    color: Look.text
    selectionColor: Qt.alpha(Look.accent, 0.45)
    selectedTextColor: Look.text
    font.pixelSize: 13
    textFormat: TextEdit.PlainText
    wrapMode: TextEdit.Wrap
    renderType: Text.NativeRendering
    selectByMouse: true
    Accessible.name: root.placeholder
    onValueChanged: root.show()
    onColorChanged: root.highlight()
    onTextChanged: {
        if (!root.isQuiet && root.activeFocus)
            root.editor.type(root.textDocument, root.cursorPosition);
    }
    onActiveFocusChanged: {
        if (!root.activeFocus) {
            root.editor.leave();
            root.show();
            return;
        }
        root.editor.enter(root.row, root.field);
        if (root.field === DialogueModel.Jump)
            root.selectAll();
    }
    Keys.onPressed: (event) => {
        const box = root.cursorRectangle;
        const edges = (box.y < box.height / 2 ? 1 : 0) + (box.y + box.height * 1.5 > root.contentHeight ? 2 : 0);
        event.accepted = root.editor.press(event.key, event.modifiers, root.cursorPosition, edges, root.selectedText !== "");
    }
    Component.onCompleted: {
        root.show();
        root.highlight();
    }

    Caption {
        visible: root.length === 0 && root.preeditText === ""
        width: root.width
        horizontalAlignment: root.horizontalAlignment === TextEdit.AlignRight ? Text.AlignRight : Text.AlignLeft
        text: root.placeholder
        color: root.placeholderTint
        font: root.font
    }
}
