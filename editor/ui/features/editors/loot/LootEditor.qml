// The odds of each drop, and the worth of a kill.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property LootModel editor

    source: root.editor
    leastWidth: 660
    leastHeight: kills.y + kills.height + 12

    Choices {
        width: root.sheetWidth
        model: root.editor.tables
        onChosen: (key) => root.editor.chooseTable(key)
    }

    Slider {
        objectName: "dropChance"
        y: 34
        width: 360
        label: "Chance of an item, %"
        from: 0
        to: 100
        value: root.editor.dropPercent
        onGrabbed: root.editor.beginDrag()
        onMoved: (value) => root.editor.dropPercent = value
        onDropped: root.editor.endDrag()
    }

    Chip {
        objectName: "addEntry"
        x: root.sheetWidth - width
        y: 34
        text: "+ Entry"
        hint: "Click an entry to change its weight"
        onClicked: root.editor.addEntry()
    }

    Figures {
        id: entries

        y: 64
        width: root.sheetWidth
        rows: root.editor.entries
        headings: ["Drop", "Weight", "Chance", "Odds", "Copies a roll", "Gold if sold"]
        onChosen: (row) => root.editor.showEntry(row)
    }

    Figures {
        id: kills

        y: entries.y + entries.height + 14
        width: root.sheetWidth
        rows: root.editor.kills
        headings: ["Expected value of", "XP", "Gold", "Items if sold", "Gold in all"]
        onChosen: (row) => root.editor.showKill(row)
    }
}
