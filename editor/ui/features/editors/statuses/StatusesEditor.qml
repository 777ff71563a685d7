// Damage over time, for each number of stacks.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property StatusesModel editor

    source: root.editor
    leastWidth: 570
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

    Plot {
        id: chart

        visible: root.editor.dealsDamage
        x: 44
        y: figures.y + figures.height + 34
        width: root.sheetWidth - chart.x - 20
        height: root.sheetHeight - chart.y - 18
        rows: root.editor.curves
        seconds: root.editor.seconds
        highest: root.editor.mostDamage
    }
}
