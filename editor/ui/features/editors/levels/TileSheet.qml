// A tileset's tiles, over which the pointer is dragged. Spots are in tiles.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Item {
    id: root

    required property SheetModel sheet
    property real smallest: 14
    property real largest: 40
    property bool fitsHeight: false
    readonly property real side: Math.max(root.smallest, Math.min(root.largest,
        Math.floor((root.width - 7) / root.sheet.columns),
        root.fitsHeight ? Math.floor(root.height / Math.max(1, root.sheet.rows)) : root.largest))

    signal began(point spot)
    signal moved(point spot)
    signal ended
    signal spanned(rect block)
    signal opened

    // The corners of the block that was spanned. The arrow keys go on from the last.
    property point lastTile: Qt.point(0, 0)
    property point firstTile: Qt.point(0, 0)

    function span(first: point, last: point): void {
        root.firstTile = first;
        root.lastTile = last;
        root.spanned(Qt.rect(Math.min(first.x, last.x), Math.min(first.y, last.y),
                             Math.abs(first.x - last.x) + 1, Math.abs(first.y - last.y) + 1));
    }

    function step(across: int, down: int, modifiers: int): void {
        const next = Qt.point(Math.max(0, Math.min(root.sheet.columns - 1, root.lastTile.x + across)),
                              Math.max(0, Math.min(root.sheet.rows - 1, root.lastTile.y + down)));
        root.span(modifiers & Qt.ShiftModifier ? root.firstTile : next, next);
        Keyboard.reveal(keys);
    }

    Flickable {
        id: flick
        anchors.fill: root
        contentWidth: picture.width
        contentHeight: picture.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true

        Image {
            id: picture
            objectName: "tiles"
            width: root.sheet.columns * root.side
            height: root.sheet.rows * root.side
            source: root.sheet.picture
            cache: false
            smooth: picture.width < picture.implicitWidth

            Repeater {
                model: root.fitsHeight ? root.sheet.columns + root.sheet.rows : 0

                Rectangle {
                    id: line

                    required property int index
                    readonly property bool isUpright: line.index < root.sheet.columns

                    x: line.isUpright ? line.index * root.side : 0
                    y: line.isUpright ? 0 : (line.index - root.sheet.columns) * root.side
                    width: line.isUpright ? 1 : picture.width
                    height: line.isUpright ? picture.height : 1
                    color: Look.surface
                }
            }

            Rectangle {
                x: root.sheet.marked.x * root.side
                y: root.sheet.marked.y * root.side
                width: root.sheet.marked.width * root.side
                height: root.sheet.marked.height * root.side
                color: "#307cc4ff"
                border.color: "white"
                border.width: 2
            }

            Tip {
                text: root.sheet.describe(pointer.tile().x, pointer.tile().y)
            }

            Item {
                id: keys

                x: root.lastTile.x * root.side
                y: root.lastTile.y * root.side
                width: root.side
                height: root.side
                activeFocusOnTab: true
                Keys.onLeftPressed: (event) => root.step(-1, 0, event.modifiers)
                Keys.onRightPressed: (event) => root.step(1, 0, event.modifiers)
                Keys.onUpPressed: (event) => root.step(0, -1, event.modifiers)
                Keys.onDownPressed: (event) => root.step(0, 1, event.modifiers)
                Keys.onSpacePressed: {
                    root.step(0, 0, Qt.NoModifier);
                    root.began(Qt.point(root.lastTile.x + 0.5, root.lastTile.y + 0.5));
                    root.ended();
                }
                Keys.onReturnPressed: {
                    root.step(0, 0, Qt.ShiftModifier);
                    root.opened();
                }

                FocusRing {
                    border.color: Look.accent
                    border.width: 3
                }
            }

            MouseArea {
                id: pointer

                // Not bindings, which would still be old when the button goes down.
                function spot(): point {
                    return Qt.point(pointer.mouseX / root.side, pointer.mouseY / root.side);
                }

                function tile(): point {
                    return Qt.point(Math.floor(pointer.spot().x), Math.floor(pointer.spot().y));
                }

                anchors.fill: picture
                hoverEnabled: true
                preventStealing: true
                onPressed: {
                    root.began(pointer.spot());
                    root.span(pointer.tile(), pointer.tile());
                }
                onPositionChanged: {
                    if (pointer.pressed) {
                        root.moved(pointer.spot());
                        root.span(root.firstTile, pointer.tile());
                    }
                }
                onReleased: root.ended()
                onCanceled: root.ended()
                onDoubleClicked: root.opened()
            }
        }
    }

    ScrollMark {
        view: flick
    }

    // A wheel turns only one way on most mice, and dragging marks tiles.
    Rectangle {
        visible: flick.contentWidth > flick.width
        x: flick.visibleArea.xPosition * flick.width
        y: root.height - 5
        width: flick.visibleArea.widthRatio * flick.width
        height: 5
        radius: 2
        color: Look.muted
    }

    MouseArea {
        id: track
        visible: flick.contentWidth > flick.width
        y: root.height - 9
        width: root.width
        height: 9
        preventStealing: true
        onMouseXChanged: flick.contentX = Math.max(0, Math.min(flick.contentWidth - flick.width,
            track.mouseX / track.width * flick.contentWidth - flick.width / 2))
    }
}
