// Shows that a view has more above or below, and scrolls it when dragged.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Rectangle {
    id: root

    required property Flickable view

    visible: root.view.visible && root.view.contentHeight > root.view.height
    x: root.view.x + root.view.width - root.width
    y: root.view.y + root.view.visibleArea.yPosition * root.view.height
    width: 5
    height: root.view.visibleArea.heightRatio * root.view.height
    radius: 2
    color: Look.muted

    MouseArea {
        id: pointer

        property real heldAt: 0

        anchors.fill: root
        anchors.margins: -3
        preventStealing: true
        onPressed: pointer.heldAt = pointer.mouseY
        onPositionChanged: {
            const way = (pointer.mouseY - pointer.heldAt) / root.view.visibleArea.heightRatio;
            const end = root.view.contentHeight - root.view.height;
            root.view.contentY = Math.max(0, Math.min(end, root.view.contentY + way));
        }
    }
}
