// One enemy in motion, with its numbers at the chosen wave.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property RosterModel editor
    required property int index
    required property string key
    required property string name
    required property color tint
    required property bool isCharted
    required property string health
    required property string healthTip
    required property string speed
    required property string speedTip
    required property string killTime
    required property string killTip
    required property string problem
    readonly property bool isSelected: root.editor.selectedCard === root.index

    objectName: "card " + root.key
    radius: 5
    color: root.isSelected ? Look.selection : Look.stripe
    border.color: root.isSelected ? Look.accent : Look.border

    Target {
        onActivated: root.editor.select(root.key)
    }

    EnemyPreview {
        objectName: "preview " + root.key
        x: 4
        y: 4
        width: Math.floor(root.width) - 8
        height: 78
        roster: root.editor
        enemy: root.key
    }

    Caption {
        x: 8
        y: 85
        width: root.width - 34
        height: 20
        text: root.name
        color: root.problem !== "" ? Look.warning : Look.text
        font.weight: Font.DemiBold

        Tip {
            text: root.problem
        }
    }

    Rectangle {
        objectName: "chart " + root.key
        x: root.width - 22
        y: 88
        width: 14
        height: 14
        radius: 3
        color: root.isCharted ? root.tint : "transparent"
        border.color: root.tint

        Caption {
            anchors.centerIn: parent
            visible: root.isCharted
            text: "✓"
            color: root.tint.hsvValue > 0.65 ? "#14171d" : "white"
            font.pixelSize: 11
        }

        Tip {
            text: "Show on the charts"
        }

        Target {
            anchors.margins: -4
            onActivated: root.editor.toggleCharted(root.key)
        }
    }

    Column {
        id: figures

        x: 8
        y: 107
        width: root.width - 16

        Figure {
            width: figures.width
            name: "Health"
            value: root.health
            working: root.healthTip
        }

        Figure {
            width: figures.width
            name: "Speed"
            value: root.speed
            working: root.speedTip
        }

        Figure {
            width: figures.width
            name: "Time to kill"
            value: root.killTime
            working: root.killTip
        }
    }
}
