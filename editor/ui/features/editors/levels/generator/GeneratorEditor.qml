// A sheet of seeds that redraws as the sliders move.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Page {
    id: root

    required property GeneratorModel editor
    readonly property real sideWidth: 250
    readonly property real boardWidth: root.sheetWidth - root.sideWidth - 12
    readonly property real boardHeight: root.sheetHeight - 30
    readonly property int columns: 6

    source: root.editor
    leastWidth: 800
    leastHeight: 380

    Column {
        id: sliders

        Repeater {
            model: root.editor.parameters

            Slider {
                id: slider

                required property string pointer
                required property string title
                required property real lowest
                required property real highest
                required property real stride
                required property real amount
                required property string tip

                objectName: "slider " + slider.pointer
                width: root.sideWidth
                labelWidth: 112
                label: slider.title
                from: slider.lowest
                to: slider.highest
                step: slider.stride
                value: slider.amount
                onMoved: (value) => root.editor.setParameter(slider.pointer, value)
                onGrabbed: root.editor.beginDrag()
                onDropped: root.editor.endDrag()

                Tip {
                    text: slider.tip
                }
            }
        }
    }

    Column {
        y: sliders.height + 6
        spacing: 4

        Caption {
            width: root.sideWidth
            height: 18
            text: root.editor.summary
            font.weight: Font.DemiBold
        }

        Repeater {
            model: root.editor.spreads

            Spread {
                width: root.sideWidth - 6
                height: Math.min(120, (root.sheetHeight - sliders.height - 32) / 2)
            }
        }
    }

    Row {
        x: root.sideWidth + 12
        spacing: 4

        IconButton {
            height: 24
            icon: "chevron-left"
            hint: "Earlier seeds"
            enabled: root.editor.firstSeed > 1
            onClicked: root.editor.turnPage(-1)
        }

        IconButton {
            objectName: "laterSeeds"
            height: 24
            icon: "chevron-right"
            hint: "Later seeds"
            onClicked: root.editor.turnPage(1)
        }

        Chip {
            objectName: "freeze"
            text: "Freeze seed " + root.editor.seed + " into a level"
            hint: "It becomes an ordinary level, to edit and play"
            onClicked: root.editor.freeze()
        }

        Repeater {
            model: ListModel {
                ListElement { name: "Start"; tint: "#68db8b" }
                ListElement { name: "Exit"; tint: "#60aaff" }
                ListElement { name: "Spawn"; tint: "#ff6870" }
                ListElement { name: "Hand-made"; tint: "#c9a66b" }
            }

            Caption {
                id: key

                required property string name
                required property color tint

                height: 24
                leftPadding: 20
                text: key.name
                color: Look.muted

                Rectangle {
                    x: 7
                    y: 8
                    width: 9
                    height: 9
                    radius: 5
                    color: key.tint
                }
            }
        }
    }

    Grid {
        x: root.sideWidth + 12
        y: 30
        columns: root.columns

        Repeater {
            model: root.editor.floors

            Rectangle {
                id: card

                required property int seed
                required property url picture
                required property int area
                required property int distance

                objectName: "seed " + card.seed
                width: root.boardWidth / root.columns
                height: Math.min(card.width + 32, root.boardHeight / 3)
                radius: 4
                color: card.seed === root.editor.seed ? Look.selection : "transparent"

                Image {
                    x: 3
                    y: 3
                    width: card.width - 6
                    height: card.height - 36
                    fillMode: Image.PreserveAspectFit
                    source: card.picture
                    cache: false
                }

                Caption {
                    y: card.height - 32
                    width: card.width
                    horizontalAlignment: Text.AlignHCenter
                    text: "Seed " + card.seed
                }

                Caption {
                    y: card.height - 17
                    width: card.width
                    horizontalAlignment: Text.AlignHCenter
                    text: card.width > 112 ? card.area + " tiles, " + card.distance + " steps"
                                           : card.area + " / " + card.distance
                    color: Look.muted
                    font.pixelSize: 11
                }

                Tip {
                    text: card.area + " tiles of floor, and " + card.distance + " steps from start to exit"
                }

                Target {
                    onActivated: root.editor.chooseSeed(card.seed)
                }
            }
        }
    }
}
