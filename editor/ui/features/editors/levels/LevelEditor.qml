// A level's canvas, with its tools above and its layers and palette beside it.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Page {
    id: root

    required property LevelModel editor
    readonly property real sideWidth: 204

    source: root.editor
    firstFocus: canvas.visible ? canvas : null
    leastWidth: 460
    leastHeight: 220

    Chip {
        objectName: "inspectLevel"
        width: root.sideWidth
        height: 26
        text: root.editor.title
        hint: "Show the level's own fields in the inspector"
        onClicked: root.editor.inspectLevel()
    }

    LayerList {
        id: layers
        y: 28
        width: root.sideWidth
        height: Math.min(layers.implicitHeight, Math.max(70, root.sheetHeight * 0.42))
        editor: root.editor
    }

    InkPalette {
        y: layers.y + layers.height + 6
        width: root.sideWidth
        height: root.sheetHeight - y
        inks: root.editor.inks
    }

    LevelTools {
        id: tools
        x: root.sideWidth + 8
        width: root.sheetWidth - tools.x
        editor: root.editor
        canvas: canvas
    }

    LevelCanvas {
        id: canvas
        objectName: "canvas"
        visible: !root.editor.showsWorld
        x: tools.x
        y: tools.height + 4
        width: tools.width
        height: root.sheetHeight - canvas.y - 16
        editor: root.editor
    }

    WorldView {
        visible: root.editor.showsWorld
        anchors.fill: canvas
        world: root.editor.world
        onOpened: {
            root.editor.showsWorld = false;
            canvas.forceActiveFocus();
        }
    }

    Caption {
        id: hint
        x: tools.x
        y: canvas.y + canvas.height + 2
        width: tools.width - position.width - 10
        height: 18
        text: root.editor.showsWorld ? root.editor.world.summary
            : canvas.picksStart ? "Click where to start playing. Esc cancels."
            : canvas.pointsByKeys ? "Shift+arrows point. Enter clicks, and drags while held. Tab: layers, and F4 back." : root.editor.hint
        color: canvas.picksStart ? Look.accent : Look.muted
        font.pixelSize: 11

        Tip {
            text: hint.truncated ? hint.text : ""
        }
    }

    Caption {
        id: position
        visible: canvas.visible
        x: root.sheetWidth - position.width
        y: hint.y
        height: 18
        text: canvas.position
        color: Look.muted
        font.pixelSize: 11
    }
}
