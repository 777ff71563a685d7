// An elite's name, and its share as a bar to drag.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property ElitesModel editor
    required property real trackX
    required property real trackWidth
    required property int index
    required property string key
    required property string name
    required property color tint
    required property real share
    required property string shareLabel
    required property string tip
    required property bool isRolled
    required property bool isSelected

    color: root.isSelected ? Look.selection : root.index % 2 ? Look.surface : Look.stripe

    Target {
        visible: root.key !== ""
        onActivated: root.editor.select(root.key)
    }

    Caption {
        x: 6
        width: root.trackX - 14
        height: root.height
        text: root.name
        color: root.key === "" ? Look.muted : Look.text
        font.weight: root.key === "" ? Font.Normal : Font.DemiBold
    }

    Rectangle {
        id: track

        visible: root.isRolled
        x: root.trackX
        anchors.verticalCenter: root.verticalCenter
        width: root.trackWidth
        height: 10
        radius: 3
        color: Look.hover

        Rectangle {
            width: root.share * track.width
            height: track.height
            radius: 3
            color: root.tint
        }

        Handle {
            objectName: "share " + root.key
            x: root.share * track.width - 5
            y: -4
            height: 18
            source: root.editor
            area: track
            color: root.tint
            cursor: Qt.SizeHorCursor
            hint: root.tip
            onGrabbed: root.editor.select(root.key)
            onDragged: (across, up) => root.editor.dragShare(root.key, across)
        }
    }

    Caption {
        x: root.isRolled ? root.trackX + root.trackWidth + 10 : root.trackX
        height: root.height
        text: root.shareLabel

        Tip {
            text: root.isRolled ? root.tip : ""
        }
    }
}
