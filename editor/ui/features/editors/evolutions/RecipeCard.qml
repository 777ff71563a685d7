// A recipe: its two ingredients with the level that each needs, and its result.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    id: root

    required property EvolutionsModel editor
    required property Item graph
    required property Wire draft
    required property string key
    required property string name
    required property real offset
    required property bool isSelected
    required property string problem
    required property color problemTint
    required property string weapon
    required property int weaponLevel
    required property string catalyst
    required property int catalystLevel
    required property string result
    readonly property real pitch: 22

    signal wireDropped(int port, real x, real y)

    objectName: root.key
    y: root.offset
    height: 4 * root.pitch + 4
    radius: 6
    color: root.isSelected ? Look.selection : Look.stripe
    border.color: root.problem !== "" ? root.problemTint : root.isSelected ? Look.accent : Look.border
    border.width: root.problem !== "" ? 2 : 1

    Target {
        onActivated: root.editor.select(root.key)
    }

    Tip {
        text: root.problem
    }

    Caption {
        x: 12
        y: 1
        width: root.width - 24
        height: root.pitch
        text: (root.problem !== "" ? "⚠ " : "") + root.name
        color: root.problem !== "" ? root.problemTint : Look.text
        font.weight: Font.DemiBold
    }

    Repeater {
        model: 3

        Item {
            id: row

            required property int index
            readonly property bool isResult: row.index === EvolutionsModel.Product
            readonly property int level: row.index === 0 ? root.weaponLevel : root.catalystLevel

            y: (row.index + 1) * root.pitch
            width: root.width
            height: root.pitch

            Caption {
                x: 12
                width: row.width - (row.isResult ? 26 : 116)
                height: row.height
                horizontalAlignment: row.isResult ? Text.AlignRight : Text.AlignLeft
                text: row.isResult ? "becomes " + root.result : row.index === 0 ? root.weapon : "+ " + root.catalyst
            }

            Row {
                visible: !row.isResult
                x: row.width - width - 8
                y: 2

                Chip {
                    width: 24
                    height: 18
                    text: "−"
                    enabled: row.level > 1
                    onClicked: root.editor.changeLevel(root.key, row.index, -1)
                }

                Caption {
                    width: 48
                    height: 18
                    horizontalAlignment: Text.AlignHCenter
                    text: "Level " + row.level
                    font.pixelSize: 11
                }

                Chip {
                    objectName: "raise " + root.name + " " + row.index
                    width: 24
                    height: 18
                    text: "+"
                    onClicked: root.editor.changeLevel(root.key, row.index, 1)
                }
            }

            Rectangle {
                objectName: "port " + root.name + " " + row.index
                x: (row.isResult ? row.width : 0) - 6
                y: 5
                width: 12
                height: 12
                radius: 6
                color: Look.field
                border.color: Look.accent
                border.width: 2

                WireSource {
                    anchors.margins: -5
                    graph: root.graph
                    draft: root.draft
                    origin: Qt.point(11, 11)
                    onDropped: (x, y) => root.wireDropped(row.index, x, y)
                }
            }
        }
    }
}
