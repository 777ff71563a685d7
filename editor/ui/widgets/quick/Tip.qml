// Gives its parent a tooltip.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    property string text: ""
    readonly property bool hovered: hover.hovered

    // Shift+F1 finds it by this name.
    objectName: "tip"
    anchors.fill: parent

    HoverHandler {
        id: hover

        onHoveredChanged: {
            if (!hover.hovered && root.text !== "")
                Look.showTip("");
        }
    }

    Timer {
        interval: 350
        running: hover.hovered && root.text !== ""
        onTriggered: Look.showTip(root.text)
    }
}
