// An editor's frame: a notice when it is stale, and scrolling when the window is small.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property EditorModel source
    property real leastWidth: 760
    property real leastHeight: 400
    // What gets the keyboard on entering; otherwise the first that can have it.
    property Item firstFocus: null
    default property alias content: sheet.data
    readonly property real sheetWidth: sheet.width
    readonly property real sheetHeight: sheet.height

    anchors.fill: parent
    Keys.onPressed: (event) => {
        const way = event.key === Qt.Key_PageDown ? 1 : event.key === Qt.Key_PageUp ? -1 : 0;
        flick.contentY = Math.max(0, Math.min(flick.contentHeight - flick.height, flick.contentY + way * flick.height * 0.8));
    }

    Flickable {
        id: flick

        anchors.fill: root
        visible: root.source.hasContent
        contentWidth: Math.max(root.width, root.leastWidth)
        contentHeight: Math.max(root.height, root.leastHeight)
        boundsBehavior: Flickable.StopAtBounds

        Item {
            id: sheet

            // Stale marks may stand for other entries by now, so they cannot be edited.
            enabled: root.source.notice === ""
            opacity: sheet.enabled ? 1 : 0.55
            x: 10
            width: flick.contentWidth - 20
            height: flick.contentHeight - 8
        }
    }

    Rectangle {
        visible: flick.visible && flick.contentHeight > root.height
        x: root.width - 6
        y: flick.contentY / flick.contentHeight * root.height
        width: 5
        height: root.height * root.height / flick.contentHeight
        radius: 2
        color: Look.muted
    }

    Rectangle {
        visible: flick.visible && flick.contentWidth > root.width
        x: flick.contentX / flick.contentWidth * root.width
        y: root.height - 6
        width: root.width * root.width / flick.contentWidth
        height: 5
        radius: 2
        color: Look.muted
    }

    Rectangle {
        visible: root.source.notice !== ""
        x: (root.width - width) / 2
        y: root.source.hasContent ? root.height - 30 : root.height / 2 - 13
        width: Math.min(root.width, notice.implicitWidth + 24)
        height: 26
        radius: 4
        color: root.source.hasContent ? Look.warning : Look.surface

        Caption {
            id: notice

            anchors.fill: parent
            horizontalAlignment: Text.AlignHCenter
            text: root.source.notice
            color: root.source.hasContent ? Look.field : Look.muted
            font.weight: Font.DemiBold
        }
    }
}
