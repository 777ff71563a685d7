// Starts a playtest at the selection.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Row {
    id: root

    required property EditorModel source
    property string hint: "With what a bot typically has by then"

    spacing: 4

    Chip {
        objectName: "playFromHere"
        text: "▶ Play from here"
        hint: root.hint + " (F7)"
        onClicked: root.source.playFromHere(false)
    }

    Chip {
        text: "With…"
        hint: "Choose the character, level and build first (Shift+F7)"
        onClicked: root.source.playFromHere(true)
    }
}
