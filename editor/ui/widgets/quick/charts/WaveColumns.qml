// The stripes and numbers behind a chart that has a column for each wave.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Item {
    id: root

    required property EditorModel source
    property int selectedFrom: root.source.wave
    property int selectedTo: root.source.wave
    readonly property real pitch: root.width / root.source.columns
    readonly property Item numbers: keys

    signal picked(int wave, bool extend)

    function waveAt(x: real): int {
        const column = Math.max(0, Math.min(root.source.columns - 1, Math.floor(x / root.pitch)));
        return root.source.firstWave + column;
    }

    function step(by: int, modifiers: int): void {
        root.picked(Math.max(1, Math.min(root.source.waveCount, root.source.wave + by)), modifiers & Qt.ShiftModifier);
    }

    onWidthChanged: root.source.fitColumns(Math.floor(root.width / 27))

    Repeater {
        model: root.source.columns

        Rectangle {
            id: column

            required property int index
            readonly property int wave: root.source.firstWave + column.index
            readonly property bool isSelected: column.wave >= root.selectedFrom
                && column.wave <= root.selectedTo

            objectName: "wave " + column.wave
            x: Math.round(column.index * root.pitch)
            width: Math.round((column.index + 1) * root.pitch) - column.x
            height: root.height
            color: column.isSelected ? Look.selection : column.index % 2 ? Look.surface : Look.stripe

            Caption {
                width: column.width
                height: 20
                horizontalAlignment: Text.AlignHCenter
                text: String(column.wave)
                font.weight: Font.DemiBold
            }
        }
    }

    MouseArea {
        anchors.fill: root
        onClicked: (event) => root.picked(root.waveAt(event.x), event.modifiers & Qt.ShiftModifier)
    }

    Target {
        id: keys

        anchors.bottomMargin: root.height - 20
        acceptedButtons: Qt.NoButton
        onActivated: root.step(0, Qt.NoModifier)
        Keys.onLeftPressed: (event) => root.step(-1, event.modifiers)
        Keys.onRightPressed: (event) => root.step(1, event.modifiers)
    }
}
