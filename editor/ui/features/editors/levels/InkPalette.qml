// What the tools can put down on the chosen layer.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Item {
    id: root

    required property PaletteModel inks
    readonly property bool showsTiles: root.inks.shows === "tiles"

    Column {
        id: heading
        width: root.width
        spacing: 4

        Chip {
            objectName: "chooseTileset"
            visible: root.showsTiles && root.inks.tileset !== ""
            width: heading.width
            text: root.inks.tileset + "  ▾"
            hint: "Choose a tileset"
            onClicked: root.inks.offerTilesets()
        }

        Choices {
            id: terrains
            visible: root.showsTiles && terrains.count > 0
            width: heading.width
            model: root.inks.terrains
            onChosen: (key) => root.inks.pickTerrain(key)
        }

        Caption {
            visible: root.inks.advice !== ""
            x: 4
            width: heading.width - 8
            text: root.inks.advice
            color: Look.muted
            wrapMode: Text.Wrap
        }

        Chip {
            objectName: "addColors"
            visible: root.showsTiles && root.inks.tileset === ""
            text: "Add plain colors"
            onClicked: root.inks.addColors()
        }
    }

    TileSheet {
        visible: root.showsTiles
        y: heading.height + 4
        width: root.width
        height: root.height - y
        sheet: root.inks.sheet
        onSpanned: (block) => root.inks.pickTiles(block)
    }

    GridView {
        id: kinds
        visible: root.inks.shows === "entities"
        anchors.fill: root
        cellWidth: Math.floor((root.width - 6) / 2)
        cellHeight: 23
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        model: root.inks.kinds

        delegate: Rectangle {
            id: kind

            required property string key
            required property string label
            required property string icon
            required property color tint
            required property bool isChosen
            required property string tip

            objectName: "kind " + kind.key
            width: kinds.cellWidth
            height: kinds.cellHeight
            radius: 4
            color: kind.isChosen ? Look.selection : hint.hovered ? Look.hover : "transparent"

            Rectangle {
                x: 2
                y: 2
                width: 19
                height: 19
                radius: 10
                color: kind.tint

                Icon {
                    anchors.centerIn: parent
                    width: 11
                    height: 11
                    name: kind.icon
                    tint: "#10141c"
                }
            }

            Caption {
                x: 24
                width: kind.width - 24
                height: kind.height
                text: kind.label
                font.pixelSize: 11
            }

            Tip {
                id: hint
                text: kind.label + ": " + kind.tip
            }

            Target {
                onActivated: root.inks.pickKind(kind.key)
            }
        }
    }

    ScrollMark {
        view: kinds
    }
}
