// The level editor's tool bar.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Flow {
    id: root

    required property LevelModel editor
    required property LevelCanvas canvas

    spacing: 10

    Row {
        enabled: !root.editor.showsWorld

        Repeater {
            model: root.editor.tools

            IconButton {
                id: tool

                required property int index
                required property string name
                required property string tip
                required property bool isUseful
                required icon
                required isChosen

                objectName: "tool " + tool.name
                hint: tool.tip
                enabled: tool.isUseful
                onClicked: {
                    root.editor.chooseTool(tool.index);
                    root.canvas.forceActiveFocus();
                }
            }
        }
    }

    Row {
        enabled: !root.editor.showsWorld

        IconButton {
            objectName: "flipX"
            icon: "symmetry-vertical"
            hint: "Flip the selection or the brush from left to right (X)"
            onClicked: root.editor.turn(0)
        }

        IconButton {
            icon: "symmetry-horizontal"
            hint: "Flip it from top to bottom (Y)"
            onClicked: root.editor.turn(1)
        }

        IconButton {
            objectName: "rotate"
            icon: "arrow-clockwise"
            hint: "Rotate it (Z)"
            onClicked: root.editor.turn(2)
        }
    }

    Row {
        enabled: !root.editor.showsWorld
        spacing: 1

        IconButton {
            icon: "grid-3x3"
            hint: "Show the grid (G)"
            isChosen: root.canvas.showsGrid
            onClicked: root.canvas.showsGrid = !root.canvas.showsGrid
        }

        IconButton {
            objectName: "snap"
            icon: "magnet"
            hint: "Snap entities to the grid"
            isChosen: root.editor.snaps
            onClicked: root.editor.snaps = !root.editor.snaps
        }

        IconButton {
            icon: "bullseye"
            hint: "Show ranges and the spawn ring"
            isChosen: root.canvas.showsRanges
            onClicked: root.canvas.showsRanges = !root.canvas.showsRanges
        }

        IconButton {
            icon: "arrows-fullscreen"
            hint: "Show the whole level (0). The wheel, + and - zoom."
            onClicked: root.canvas.fit()
        }

        IconButton {
            objectName: "resize"
            icon: "aspect-ratio"
            hint: "Resize the level"
            onClicked: root.editor.resize()
        }
    }

    Row {
        spacing: 4

        Chip {
            objectName: "world"
            height: 26
            text: "World"
            hint: "How exits link the levels"
            isChosen: root.editor.showsWorld
            onClicked: root.editor.showsWorld = !root.editor.showsWorld
        }

        Chip {
            objectName: "playFromHere"
            height: 26
            enabled: !root.editor.showsWorld
            text: "▶ Play from…"
            hint: "Click where to start. F7 starts at the pointer."
            isChosen: root.canvas.picksStart
            onClicked: {
                root.canvas.picksStart = !root.canvas.picksStart;
                root.canvas.forceActiveFocus();
            }
        }
    }
}
