// A plane that is panned by dragging and zoomed by the wheel.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    default property alias content: sheet.data
    readonly property Item plane: sheet
    readonly property real zoom: sheet.scale
    property real formerHeight: 0
    // The part of the plane that shows.
    readonly property rect shown: Qt.rect(-sheet.x / sheet.scale, -sheet.y / sheet.scale, root.width / sheet.scale, root.height / sheet.scale)

    function centreOn(x: real, y: real): void {
        sheet.x = Math.round(root.width / 2 - x * sheet.scale);
        sheet.y = Math.round(root.height / 2 - y * sheet.scale);
    }

    function fit(area: rect, leastZoom: real): void {
        sheet.scale = Math.max(leastZoom, Math.min(1, root.width / (area.width + 32), root.height / (area.height + 16)));
        root.centreOn(area.x + Math.min(area.width, root.width / sheet.scale - 32) / 2, area.y + area.height / 2);
    }

    function bringIntoView(area: rect): void {
        const view = root.shown;
        if (area.x + area.width < view.x + 40 || area.y + area.height < view.y + 20 || area.x > view.x + view.width - 40 || area.y > view.y + view.height - 20)
            root.centreOn(area.x + area.width / 2, area.y + area.height / 2);
    }

    function zoomAt(x: real, y: real, factor: real): void {
        const step = Math.max(0.02, Math.min(1.5, sheet.scale * factor)) / sheet.scale;
        sheet.x = Math.round(x - (x - sheet.x) * step);
        sheet.y = Math.round(y - (y - sheet.y) * step);
        sheet.scale *= step;
    }

    clip: true
    // What is in the middle stays there when a panel below opens or closes.
    onHeightChanged: {
        sheet.y += Math.round((root.height - root.formerHeight) / 2);
        root.formerHeight = root.height;
    }

    Rectangle {
        anchors.fill: root
        radius: 4
        color: Look.field
    }

    MouseArea {
        anchors.fill: root
        acceptedButtons: Qt.LeftButton | Qt.MiddleButton
        preventStealing: true
        drag.target: sheet
        drag.smoothed: false
        onWheel: (wheel) => root.zoomAt(wheel.x, wheel.y, Math.pow(1.0015, wheel.angleDelta.y))
    }

    Item {
        id: sheet

        transformOrigin: Item.TopLeft
    }
}
