// Lets a wire be dragged out of its parent, and says where in `graph` it was let go.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

MouseArea {
    id: root

    required property Item graph
    required property Wire draft
    // Where the wire starts, in this item.
    required property point origin

    signal dropped(real x, real y)

    anchors.fill: parent
    preventStealing: true
    cursorShape: Qt.CrossCursor
    onPositionChanged: (event) => {
        root.draft.start = root.mapToItem(root.graph, root.origin.x, root.origin.y);
        root.draft.end = root.mapToItem(root.graph, event.x, event.y);
        root.draft.visible = true;
    }
    onReleased: {
        const wasDragged = root.draft.visible;
        root.draft.visible = false;
        if (wasDragged)
            root.dropped(root.draft.end.x, root.draft.end.y);
    }
    onCanceled: root.draft.visible = false
}
