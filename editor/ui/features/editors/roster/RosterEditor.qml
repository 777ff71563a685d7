// Every enemy as a card, above charts that compare them.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property RosterModel editor
    // The second line of the tools, if they need one.
    readonly property real lowerTools: root.sheetWidth < 740 ? 28 : 0

    source: root.editor
    firstFocus: cards.currentItem
    leastWidth: 540
    leastHeight: 340 + root.lowerTools

    Slider {
        id: wave

        objectName: "waveSlider"
        label: "Wave"
        to: root.editor.waveCount
        value: root.editor.wave
        onMoved: (wanted) => root.editor.wave = wanted
    }

    Caption {
        id: against

        x: root.lowerTools > 0 ? 0 : wave.width + 8
        y: root.lowerTools
        height: 24
        text: "Against"
        color: Look.muted
    }

    Choices {
        x: against.x + against.width + 8
        y: root.lowerTools
        width: (root.lowerTools > 0 ? root.sheetWidth : play.x - 8) - x
        model: root.editor.characters
        onChosen: (key) => root.editor.chooseCharacter(key)
    }

    PlayChips {
        id: play

        x: root.sheetWidth - play.width
        source: root.editor
    }

    ListView {
        id: cards

        // It changes only with the selection, so a refresh leaves the keyboard where it is.
        readonly property int selected: root.editor.selectedCard

        y: 32 + root.lowerTools
        width: root.sheetWidth
        height: 164
        orientation: ListView.Horizontal
        spacing: 6
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        highlightMoveDuration: 100
        model: root.editor.cards
        currentIndex: cards.selected

        delegate: EnemyCard {
            width: Math.max(126, Math.min(180, (cards.width + 6) / cards.count - 6))
            height: cards.height
            editor: root.editor
        }
    }

    Rectangle {
        visible: cards.contentWidth > cards.width + 1
        x: cards.contentX / cards.contentWidth * cards.width
        y: cards.y + cards.height + 2
        width: cards.width * cards.width / cards.contentWidth
        height: 4
        radius: 2
        color: Look.muted
    }

    Row {
        id: charts

        y: cards.y + cards.height + 8
        spacing: 12

        Repeater {
            model: root.editor.charts

            RosterChart {
                width: (root.sheetWidth - 24) / 3
                height: root.sheetHeight - charts.y
                editor: root.editor
            }
        }
    }
}
