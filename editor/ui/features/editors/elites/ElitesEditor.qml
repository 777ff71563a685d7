// The elites' shares and stats, above how many of each come in each wave.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property ElitesModel editor
    readonly property real nameWidth: root.sheetWidth < 740 ? 108 : 132
    readonly property real rowHeight: 26
    readonly property real statsX: root.sheetWidth * (root.sheetWidth < 740 ? 0.42 : 0.46)
    readonly property real statWidth: (root.sheetWidth - root.statsX) / 5

    source: root.editor
    leastWidth: 560
    leastHeight: table.y + table.height + 200

    Slider {
        id: wave

        label: "Wave"
        to: root.editor.waveCount
        value: root.editor.wave
        onMoved: (wanted) => root.editor.wave = wanted
    }

    Caption {
        id: on

        x: wave.width + 8
        height: 24
        text: "On"
        color: Look.muted
    }

    Choices {
        x: on.x + on.width + 8
        width: root.sheetWidth - x
        model: root.editor.enemies
        onChosen: (key) => root.editor.chooseEnemy(key)
    }

    Repeater {
        model: ["Share of elites", "Health", "Speed", "Scale", root.statWidth < 100 ? "Contact" : "Contact damage", "XP"]

        Caption {
            id: heading

            required property int index
            required property string modelData

            x: heading.index === 0 ? root.nameWidth : root.statsX + (heading.index - 1) * root.statWidth
            y: 34
            width: heading.index === 0 ? 200 : root.statWidth - 4
            text: heading.modelData
            color: Look.muted
        }
    }

    Column {
        id: table

        y: 54

        Repeater {
            model: root.editor.elites

            EliteRow {
                width: root.sheetWidth
                height: root.rowHeight
                editor: root.editor
                trackX: root.nameWidth
                trackWidth: root.statsX - root.nameWidth - 70
            }
        }
    }

    Repeater {
        model: root.editor.stats

        Item {
            id: stat

            required property int column
            required property int row
            required property string label
            required property string change
            required property string tip

            x: root.statsX + stat.column * root.statWidth
            y: table.y + stat.row * root.rowHeight
            width: root.statWidth
            height: root.rowHeight
            clip: true

            Caption {
                id: value

                height: stat.height
                text: stat.label
                color: stat.row === 0 || stat.change !== "" ? Look.text : Look.muted
                font.weight: stat.change !== "" ? Font.DemiBold : Font.Normal
            }

            Caption {
                x: value.width + 4
                height: stat.height
                text: stat.change
                color: Look.warning
                font.pixelSize: 11
            }

            Tip {
                text: stat.tip
            }
        }
    }

    WaveColumns {
        id: columns

        x: root.nameWidth
        y: table.y + table.height + 12
        width: root.sheetWidth - root.nameWidth
        height: root.sheetHeight - columns.y
        source: root.editor
        onPicked: (wanted, extend) => root.editor.wave = wanted

        Bars {
            y: 22
            width: columns.width
            height: columns.height - 24 - cells.height
            rows: root.editor.counts
            columns: root.editor.columns
        }
    }

    Caption {
        y: columns.y
        height: 20
        text: "Expected in wave"
        color: Look.muted
    }

    Legend {
        y: columns.y + 26
        width: root.nameWidth
        height: cells.y - y
        entryWidth: root.nameWidth
        rows: root.editor.legend
    }

    Cells {
        id: cells

        y: root.sheetHeight - cells.height
        width: root.sheetWidth
        rows: root.editor.cells
        columns: root.editor.columns
        chosenColumn: root.editor.wave - root.editor.firstWave
        nameWidth: root.nameWidth
        names: ["Elite chance", "Elites if all die"]
    }
}
