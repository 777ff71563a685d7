// A named number whose tooltip says how it was reached.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    property string name: ""
    property string value: ""
    property string working: ""

    height: 17

    Caption {
        height: root.height
        text: root.name
        color: Look.muted
    }

    Caption {
        anchors.fill: root
        horizontalAlignment: Text.AlignRight
        text: root.value
    }

    Tip {
        text: root.working
    }
}
