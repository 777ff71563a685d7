// The level's layers, the uppermost first.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Item {
    id: root

    required property LevelModel editor
    readonly property int rowHeight: 22

    implicitHeight: 26 + root.editor.layerCount * root.rowHeight

    Caption {
        x: 4
        height: 26
        text: "Layers"
        font.weight: Font.DemiBold
    }

    Row {
        anchors.right: root.right

        IconButton {
            objectName: "addLayer"
            icon: "plus-lg"
            hint: "Add a layer"
            onClicked: root.editor.offerLayers()
        }

        IconButton {
            objectName: "raiseLayer"
            icon: "arrow-up"
            hint: "Move the layer up"
            enabled: root.editor.layer >= 0 && root.editor.layer < root.editor.layerCount - 1
            onClicked: root.editor.moveLayer(1)
        }

        IconButton {
            objectName: "lowerLayer"
            icon: "arrow-down"
            hint: "Move the layer down"
            enabled: root.editor.layer > 0
            onClicked: root.editor.moveLayer(-1)
        }

        IconButton {
            objectName: "removeLayer"
            icon: "trash"
            hint: "Delete the layer"
            enabled: root.editor.layer >= 0
            onClicked: root.editor.removeLayer()
        }
    }

    ListView {
        id: list
        y: 26
        width: root.width
        height: root.height - 26
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        model: root.editor.layers
        currentIndex: root.editor.layerCount - 1 - root.editor.layer
        highlightMoveDuration: 0
        onHeightChanged: list.positionViewAtIndex(list.currentIndex, ListView.Contain)

        delegate: Rectangle {
            id: row

            required property int position
            required property string name
            required property string icon
            required property bool isShown
            required property bool isLocked
            required property bool isChosen

            objectName: "layer " + row.name
            width: list.width - 6
            height: root.rowHeight
            radius: 4
            color: row.isChosen ? Look.selection : "transparent"

            Target {
                onActivated: root.editor.chooseLayer(row.position)
            }

            Icon {
                x: 5
                anchors.verticalCenter: row.verticalCenter
                name: row.icon
                tint: Look.muted
            }

            Caption {
                x: 25
                width: buttons.x - 25
                height: row.height
                text: row.name
                color: row.isShown ? Look.text : Look.muted
            }

            Row {
                id: buttons
                anchors.right: row.right

                IconButton {
                    objectName: "lock " + row.name
                    width: root.rowHeight
                    height: root.rowHeight
                    icon: row.isLocked ? "lock-fill" : "unlock"
                    tint: row.isLocked ? Look.warning : Look.muted
                    hint: row.isLocked ? "Unlock" : "Lock"
                    onClicked: root.editor.setLayerFlag(row.position, "locked", !row.isLocked)
                }

                IconButton {
                    objectName: "hide " + row.name
                    width: root.rowHeight
                    height: root.rowHeight
                    icon: row.isShown ? "eye" : "eye-slash"
                    tint: row.isShown ? Look.muted : Look.warning
                    hint: row.isShown ? "Hide, in play too" : "Show"
                    onClicked: root.editor.setLayerFlag(row.position, "visible", !row.isShown)
                }
            }
        }
    }

    ScrollMark {
        view: list
    }
}
