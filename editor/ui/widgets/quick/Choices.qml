// A row of chips of which one is chosen. It scrolls if there are many.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

ListView {
    id: root

    signal chosen(string key)

    height: 24
    orientation: ListView.Horizontal
    spacing: 4
    clip: true
    boundsBehavior: Flickable.StopAtBounds

    delegate: Chip {
        id: chip

        required property string key
        required property string label
        required property color tint
        required property string tip
        required property int index
        required isChosen

        objectName: "choice " + chip.key
        text: chip.label
        dot: chip.tint
        hint: chip.tip
        onClicked: root.chosen(chip.key)
        Component.onCompleted: {
            if (chip.isChosen)
                root.currentIndex = chip.index;
        }
    }
}
