// A tileset as it is cut. Solid tiles and terrains are painted onto it.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Page {
    id: root

    required property TilesetModel editor

    source: root.editor
    leastWidth: 560
    leastHeight: 240

    Row {
        id: modes
        spacing: 4

        Chip {
            objectName: "selectTiles"
            text: "Select"
            isChosen: root.editor.mode === "select"
            onClicked: root.editor.setMode("select")
        }

        Chip {
            objectName: "solidTiles"
            text: "Solid"
            hint: "Mark the tiles that are walls"
            isChosen: root.editor.mode === "solid"
            onClicked: root.editor.setMode("solid")
        }

        Caption {
            height: 24
            leftPadding: 10
            text: "Terrains"
            color: Look.muted
        }

        Choices {
            id: terrains
            width: Math.min(terrains.contentWidth, root.sheetWidth - 520)
            model: root.editor.terrains
            onChosen: (key) => root.editor.chooseTerrain(key)
        }

        IconButton {
            objectName: "addTerrain"
            height: 24
            icon: "plus-lg"
            hint: "Add a terrain. Select a block of 3 × 3 first, and its edges and corners are set."
            onClicked: root.editor.addTerrain()
        }

        IconButton {
            objectName: "renameTerrain"
            height: 24
            enabled: root.editor.mode === "terrain"
            icon: "pencil"
            hint: "Rename the terrain"
            onClicked: root.editor.renameTerrain()
        }

        IconButton {
            objectName: "removeTerrain"
            height: 24
            enabled: root.editor.mode === "terrain"
            icon: "trash"
            hint: "Delete the terrain. Its tiles stay."
            onClicked: root.editor.removeTerrain()
        }
    }

    Row {
        anchors.right: parent.right
        spacing: 4

        Chip {
            objectName: "slicing"
            text: root.editor.hasImage ? "Slicing" : "Choose an image…"
            hint: "The image, tile size, margin and spacing are in the inspector"
            onClicked: root.editor.hasImage ? root.editor.reveal("/tile_width") : root.editor.chooseImage()
        }

        Chip {
            objectName: "addColor"
            text: "Add a color"
            hint: "A tile that needs no art"
            onClicked: root.editor.addColor()
        }
    }

    Caption {
        y: 28
        width: root.sheetWidth
        height: 20
        text: root.editor.summary
    }

    TileSheet {
        y: 52
        width: root.sheetWidth
        height: root.sheetHeight - 52 - 18
        smallest: 30
        largest: 72
        fitsHeight: true
        sheet: root.editor.sheet
        onBegan: (spot) => {
            root.editor.beginDrag();
            root.editor.touch(spot, true);
        }
        onMoved: (spot) => root.editor.touch(spot, false)
        onEnded: root.editor.endDrag()
        onSpanned: (block) => root.editor.markTiles(block)
        onOpened: root.editor.inspectMarked()
    }

    Caption {
        y: root.sheetHeight - 14
        width: root.sheetWidth
        height: 18
        color: Look.muted
        font.pixelSize: 11
        text: root.editor.mode === "solid" ? "Click or drag over tiles to make them walls, or to take that back."
            : root.editor.mode === "terrain"
              ? "Click a tile's middle to add it, and the sides and corners at which the terrain goes on."
              : "Double-click a tile to give it a name or properties."
    }
}
