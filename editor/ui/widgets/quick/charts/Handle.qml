// A mark that is dragged inside `area`. It reports where, from 0 to 1 and upwards.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property EditorModel source
    required property Item area
    property string hint: ""
    property int cursor: Qt.SizeVerCursor
    readonly property bool isLit: pointer.pressed || tip.hovered

    signal grabbed
    signal dragged(real across, real up)

    width: 10
    height: 10
    radius: Math.min(root.width, root.height) / 2
    border.color: root.isLit ? Look.text : Look.field
    border.width: 1.5
    antialiasing: true

    MouseArea {
        id: pointer

        // From the pointer to the mark's centre, so that taking hold does not move it.
        property point grip: Qt.point(0, 0)

        anchors.fill: root
        anchors.margins: -5
        preventStealing: true
        cursorShape: root.cursor
        onPressed: (event) => {
            pointer.grip = Qt.point(pointer.width / 2 - event.x, pointer.height / 2 - event.y);
            root.source.beginDrag();
            root.grabbed();
        }
        onPositionChanged: (event) => {
            const at = pointer.mapToItem(root.area, event.x + pointer.grip.x, event.y + pointer.grip.y);
            root.dragged(at.x / root.area.width, 1 - at.y / root.area.height);
        }
        onReleased: root.source.endDrag()
        onCanceled: root.source.endDrag()

        Tip {
            id: tip

            text: pointer.pressed ? "" : root.hint
        }
    }
}
