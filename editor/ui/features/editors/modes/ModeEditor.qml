// A mode's systems in four columns, and below them the director's curve.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property ModeModel editor
    readonly property real pitch: (root.sheetWidth + 6) / 4
    readonly property real cardsY: 50
    readonly property real cardPitch: 51
    readonly property real chartY: root.cardsY + 5 * root.cardPitch + 26

    source: root.editor
    leastWidth: 800
    leastHeight: root.chartY + (chart.visible ? 100 : -20)

    Choices {
        width: play.x - 10
        model: root.editor.modes
        onChosen: (key) => root.editor.chooseMode(key)
    }
    PlayChips {
        id: play

        x: root.sheetWidth - play.width
        source: root.editor
        hint: "From the selected floor or the start, without the camp"
    }
    Repeater {
        model: ["Where play happens", "Where enemies come from", "How players grow", "Around a run"]

        Caption {
            id: heading

            required property int index
            required property string modelData

            x: Math.round(heading.index * root.pitch)
            y: root.cardsY - 19
            text: heading.modelData
            color: Look.muted
        }
    }
    Repeater {
        model: root.editor.systems

        SystemCard {
            id: card

            x: Math.round(card.column * root.pitch)
            y: root.cardsY + card.row * root.cardPitch
            width: Math.round(root.pitch) - 6
            height: root.cardPitch - 5
            editor: root.editor
        }
    }
    Caption {
        id: title

        visible: chart.visible
        y: root.chartY - 24
        text: "The director's spawn rate, for a player who:"
        color: Look.muted
    }
    Legend {
        visible: chart.visible
        x: title.width + 12
        y: title.y + 1
        width: root.sheetWidth - x
        height: 16
        entryWidth: 140
        rows: root.editor.legend
    }
    Plot {
        id: chart

        visible: root.editor.seconds > 0
        x: 44
        y: root.chartY
        width: root.sheetWidth - chart.x - 20
        height: root.sheetHeight - chart.y - 18
        rows: root.editor.curves
        seconds: root.editor.seconds
        highest: root.editor.highestRate
        prefix: "×"
    }
}
