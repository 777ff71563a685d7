// The levels as cards, with an arrow for each exit.
pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Shapes
import Playbench

Item {
    id: root

    required property WorldModel world
    readonly property real side: Math.max(96, Math.min(300, root.width / root.world.size.width,
                                                        root.height / root.world.size.height))
    // As in world_model.cpp.
    readonly property real pictureShare: 0.62

    signal opened

    Flickable {
        id: flick
        anchors.fill: root
        contentWidth: Math.max(root.width, board.width)
        contentHeight: Math.max(root.height, board.height)
        boundsBehavior: Flickable.StopAtBounds
        clip: true

        Item {
            id: board
            x: (flick.contentWidth - board.width) / 2
            y: (flick.contentHeight - board.height) / 2
            width: root.world.size.width * root.side
            height: root.world.size.height * root.side

            Repeater {
                model: root.world.cards

                Item {
                    id: card

                    required property string key
                    required property int column
                    required property int row
                    required property url picture
                    required property bool isChosen

                    objectName: "card " + card.key
                    x: card.column * root.side
                    y: card.row * root.side
                    width: root.side
                    height: root.side

                    Rectangle {
                        id: frame
                        anchors.centerIn: card
                        width: image.paintedWidth + 4
                        height: image.paintedHeight + 4
                        color: card.isChosen ? Look.accent : Look.border
                    }

                    Image {
                        id: image
                        anchors.centerIn: card
                        width: root.side * root.pictureShare
                        height: image.width
                        fillMode: Image.PreserveAspectFit
                        source: card.picture
                        cache: false
                        smooth: false
                    }

                    Caption {
                        y: frame.y + frame.height + 2
                        x: 3
                        width: card.width - 6
                        elide: Text.ElideMiddle
                        horizontalAlignment: Text.AlignHCenter
                        text: card.key
                    }

                    Target {
                        anchors.fill: image
                        onActivated: root.world.select(card.key, "")
                        onDoubleClicked: root.opened()
                        Keys.onReturnPressed: {
                            root.world.select(card.key, "");
                            root.opened();
                        }
                    }
                }
            }

            Repeater {
                model: root.world.links

                Item {
                    id: link

                    required property string level
                    required property string pointer
                    required property point from
                    required property point to
                    required property bool isBroken
                    required property string tip
                    readonly property color tint: link.isBroken ? Look.error : Look.warning
                    readonly property real reach:
                        Math.hypot(link.to.x - link.from.x, link.to.y - link.from.y) * root.side

                    x: link.from.x * root.side
                    y: link.from.y * root.side

                    Shape {
                        antialiasing: true
                        rotation: Math.atan2(link.to.y - link.from.y, link.to.x - link.from.x) * 180 / Math.PI
                        transformOrigin: Item.TopLeft

                        // A little bent, so that a way there and a way back do not cover each other.
                        ShapePath {
                            strokeColor: link.tint
                            strokeWidth: 2
                            fillColor: "transparent"
                            PathQuad { x: link.reach; y: 0; controlX: link.reach / 2; controlY: -link.reach / 8 }
                            PathLine { x: link.reach - 7; y: -7 }
                            PathMove { x: link.reach; y: 0 }
                            PathLine { x: link.reach - 9; y: 3 }
                        }
                    }

                    Rectangle {
                        objectName: "exit " + link.level + link.pointer
                        x: -6
                        y: -6
                        width: 12
                        height: 12
                        radius: 6
                        color: link.tint
                        border.color: Look.surface

                        Tip {
                            text: link.tip
                        }

                        Target {
                            onActivated: root.world.select(link.level, link.pointer)
                        }
                    }
                }
            }
        }
    }

    ScrollMark {
        view: flick
    }
}
