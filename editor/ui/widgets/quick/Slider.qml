// A named number that is set by dragging or with the arrow keys.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    property string label: ""
    property real from: 1
    property real to: 10
    property real value: 1
    property real step: 1
    property real labelWidth: name.implicitWidth
    readonly property real share: root.to > root.from
        ? Math.max(0, Math.min(1, (root.value - root.from) / (root.to - root.from))) : 0

    signal grabbed
    signal moved(real value)
    signal dropped

    function nudge(steps: int): void {
        root.grabbed();
        root.moveTo(root.value + steps * root.step);
        root.dropped();
    }

    function moveTo(wanted: real): void {
        const stepped = Math.round(wanted / root.step) * root.step;
        root.moved(Math.max(root.from, Math.min(root.to, stepped)));
    }

    implicitWidth: name.implicitWidth + 160
    implicitHeight: 24
    activeFocusOnTab: true
    Keys.onLeftPressed: root.nudge(-1)
    Keys.onRightPressed: root.nudge(1)
    Keys.onUpPressed: (event) => Keyboard.moveFocus(root, event.key)
    Keys.onDownPressed: (event) => Keyboard.moveFocus(root, event.key)

    FocusRing {
        x: -5
        width: root.width + 5
    }

    Caption {
        id: name

        height: root.height
        text: root.label
        color: Look.muted
    }

    Rectangle {
        id: track

        objectName: "track"
        x: root.labelWidth + 12
        anchors.verticalCenter: root.verticalCenter
        width: root.width - track.x - 40
        height: 4
        radius: 2
        color: Look.border

        Rectangle {
            x: root.share * track.width - 6
            y: -4
            width: 12
            height: 12
            radius: 6
            color: Look.accent
        }

        MouseArea {
            id: pointer

            function follow(): void {
                root.moveTo(root.from + (pointer.mouseX - 10) / track.width * (root.to - root.from));
            }

            anchors.fill: track
            anchors.margins: -10
            preventStealing: true
            onPressed: {
                root.grabbed();
                pointer.follow();
            }
            onReleased: root.dropped()
            onCanceled: root.dropped()
            onPositionChanged: pointer.follow()
        }
    }

    Caption {
        x: root.width - 30
        height: root.height
        text: String(Math.round(root.value * 100) / 100)
        font.weight: Font.DemiBold
    }
}
