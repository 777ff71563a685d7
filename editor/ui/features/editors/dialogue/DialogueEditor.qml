// A dialogue as a script, with its flow beside it.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property DialogueModel editor
    readonly property ScriptField input: root.Window.activeFocusItem as ScriptField
    readonly property real outlineWidth: Math.min(240, Math.round(root.sheetWidth * 0.22))

    source: root.editor
    leastWidth: 600
    leastHeight: 140

    Row {
        id: tools

        spacing: 4

        Chip {
            objectName: "addLine"
            text: "+ Line"
            hint: "Enter"
            onClicked: root.editor.addLine()
        }

        Chip {
            text: "+ Choice"
            hint: "Ctrl+Enter, or type “> ” on a new line"
            enabled: script.count > 0
            onClicked: root.editor.addChoice()
        }

        IconButton {
            height: 24
            icon: "arrow-up"
            hint: "Move up (Alt+Up)"
            onClicked: root.editor.moveRow(-1)
        }

        IconButton {
            height: 24
            icon: "arrow-down"
            hint: "Move down (Alt+Down)"
            onClicked: root.editor.moveRow(1)
        }

        IconButton {
            height: 24
            icon: "trash"
            hint: "Delete the line or choice (Ctrl+Shift+K)"
            onClicked: root.editor.removeRow()
        }

        Chip {
            objectName: "preview"
            text: "▶ Preview from here"
            hint: "F9"
            onClicked: root.editor.preview()
        }
    }

    Caption {
        x: tools.width + 10
        width: outline.x - x - 10
        height: 24
        text: "Tab goes on to if, do and go."
        color: Look.muted
    }

    Caption {
        x: outline.x + 4
        width: outline.width - 4
        height: 24
        text: "Flow of " + root.editor.name
        font.weight: Font.DemiBold
    }

    ListView {
        id: script

        y: 30
        width: outline.x - 8
        height: root.sheetHeight - script.y
        clip: true
        model: root.editor.rows
        currentIndex: root.editor.currentRow
        highlightFollowsCurrentItem: false
        keyNavigationEnabled: false
        boundsBehavior: Flickable.StopAtBounds
        onCurrentIndexChanged: script.positionViewAtIndex(script.currentIndex, ListView.Contain)

        delegate: ScriptRow {
            width: script.width
            editor: root.editor
        }
    }

    ScrollMark {
        view: script
    }

    Rectangle {
        x: outline.x - 4
        width: 1
        height: root.sheetHeight
        color: Look.border
    }

    FlowOutline {
        id: outline

        x: root.sheetWidth - root.outlineWidth
        y: 30
        width: root.outlineWidth
        height: script.height
        editor: root.editor
    }

    ScrollMark {
        view: outline
    }

    Completions {
        id: completions

        editor: root.editor
        room: Qt.size(root.sheetWidth, root.sheetHeight)
    }

    Connections {
        function onCursorMoved(row: int, field: int, cursor: int): void {
            script.forceLayout();
            script.positionViewAtIndex(row, ListView.Contain);
            const item = script.itemAtIndex(row) as ScriptRow;
            if (item !== null)
                item.inputOf(field).take(cursor);
        }

        function onCompleted(): void {
            if (root.input !== null)
                completions.beside = root.input.mapToItem(completions.parent, 0, 0, root.input.width, root.input.height);
        }

        target: root.editor
    }

    Connections {
        function onCursorRectangleChanged(): void {
            const box = root.input.cursorRectangle;
            const top = root.input.mapToItem(script, box.x, box.y).y;
            script.contentY += Math.min(0, top) + Math.max(0, top + box.height + 3 - script.height);
        }

        target: root.input
    }
}
