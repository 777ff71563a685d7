// Damage over time, for each number of stacks.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property StatusesModel editor

    source: root.editor
    leastWidth: 620
    leastHeight: chart.y + 130

    Choices {
        width: target.x - 10
        model: root.editor.statuses
        onChosen: (key) => root.editor.chooseStatus(key)
    }

    Caption {
        id: target

        x: Math.round(root.sheetWidth * 0.4)
        height: 24
        text: "Tried on"
        color: Look.muted
    }

    Choices {
        x: target.x + target.width + 8
        width: root.sheetWidth - x
        model: root.editor.enemies
        onChosen: (key) => root.editor.chooseEnemy(key)
    }

    Figures {
        id: figures

        y: 30
        width: root.sheetWidth
        rows: root.editor.stacks
        headings: ["Stacks", "Lasts", "Damage", "A second", "Speed", "Stun"]
        onChosen: (row) => root.editor.chooseStacks(row)
    }

    Caption {
        x: 6
        y: figures.y + figures.height + 8
        text: root.editor.dealsDamage ? "Damage so far" : "This effect deals no damage."
        color: Look.muted
    }

    Item {
        id: chart

        visible: root.editor.dealsDamage
        x: 44
        y: figures.y + figures.height + 34
        width: root.sheetWidth - chart.x - 20
        height: root.sheetHeight - chart.y - 18

        Repeater {
            model: 5

            Item {
                id: mark

                required property int index

                Rectangle {
                    y: Math.round(chart.height * (1 - mark.index / 4))
                    width: chart.width
                    height: 1
                    color: Look.border
                }

                Caption {
                    x: -44
                    y: chart.height * (1 - mark.index / 4) - 7
                    width: 38
                    horizontalAlignment: Text.AlignRight
                    text: String(Number((root.editor.mostDamage * mark.index / 4).toPrecision(3)))
                    color: Look.muted
                    font.pixelSize: 11
                }

                Caption {
                    x: chart.width * mark.index / 4 - width / 2
                    y: chart.height + 3
                    text: Number((root.editor.seconds * mark.index / 4).toPrecision(3)) + " s"
                    color: Look.muted
                    font.pixelSize: 11
                }
            }
        }

        Lines {
            anchors.fill: chart
            rows: root.editor.curves
            shownGroup: 0
        }
    }
}
