// Tier odds as bands, prices beside income, and the stock.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property ShopModel editor
    readonly property real nameWidth: 112
    readonly property real chartWidth: root.sheetWidth * 0.81

    source: root.editor
    firstFocus: columns.numbers
    leastWidth: 800
    leastHeight: 340

    Row {
        spacing: 4

        Chip {
            objectName: "split"
            text: "New bracket at wave " + root.editor.wave
            enabled: root.editor.canSplit
            hint: "Lets the odds change from this wave on"
            onClicked: root.editor.splitBracket()
        }

        Chip {
            text: "Remove bracket"
            enabled: root.editor.canMerge
            onClicked: root.editor.removeBracket()
        }

        Slider {
            visible: root.editor.columns < root.editor.waveCount
            label: "  Wave"
            to: root.editor.waveCount
            value: root.editor.wave
            onMoved: (wanted) => root.editor.wave = wanted
        }

        Repeater {
            model: root.editor.sliders

            Slider {
                id: stat

                required property string key
                required property string name
                required property real lowest
                required property real highest
                required property real amount
                required property real increment

                objectName: "stat " + stat.key
                label: "  " + stat.name
                from: stat.lowest
                to: stat.highest
                value: stat.amount
                step: stat.increment
                onMoved: (wanted) => root.editor.setStat(stat.key, wanted)
            }
        }
    }

    Caption {
        y: columns.y
        height: 20
        text: "After wave"
        color: Look.muted
    }

    Legend {
        y: columns.y + bands.y
        width: root.nameWidth
        height: bands.height
        entryWidth: root.nameWidth
        rows: root.editor.legend
    }

    WaveColumns {
        id: columns

        x: root.nameWidth
        y: 30
        width: root.chartWidth - root.nameWidth
        height: root.sheetHeight - 30
        source: root.editor
        onPicked: (wave, extend) => root.editor.pick(wave)

        Bars {
            id: bands

            y: 26
            width: columns.width
            height: columns.height - 34 - cells.height
            gap: 0
            rows: root.editor.bands
            columns: root.editor.columns

            Repeater {
                model: root.editor.edges

                Item {
                    id: edge

                    required property int column
                    required property int span
                    required property int tier
                    required property real level
                    required property string tip
                    readonly property int wave: root.editor.firstWave + edge.column

                    x: Math.round(edge.column * bands.pitch)
                    width: edge.span * bands.pitch
                    height: bands.height

                    Rectangle {
                        x: -1
                        width: 3
                        height: edge.height
                        color: Look.surface
                    }

                    // Staggered, so that the edges of an empty band can both be reached.
                    Handle {
                        objectName: "edge " + edge.wave + " " + edge.tier
                        x: (edge.span > 3 ? (1 + edge.tier % (edge.span - 1)) * bands.pitch
                                          : edge.width * (0.2 + 0.3 * (edge.tier % 3))) - width / 2
                        y: (1 - edge.level) * edge.height - 4
                        width: 16
                        height: 8
                        source: root.editor
                        area: bands
                        color: "white"
                        border.color: "#14171d"
                        hint: edge.tip
                        onGrabbed: root.editor.pick(edge.wave)
                        onDragged: (across, up) => root.editor.dragEdge(edge.wave, edge.tier, up)
                    }
                }
            }
        }
    }

    Cells {
        id: cells

        y: root.sheetHeight - cells.height
        width: root.chartWidth
        rows: root.editor.cells
        columns: root.editor.columns
        chosenColumn: root.editor.wave - root.editor.firstWave
        nameWidth: root.nameWidth
        names: ["Income if all die", "Average price", "First reroll", root.editor.itemName, "   seen by then"]
    }

    Item {
        id: side

        x: root.chartWidth + 12
        width: root.sheetWidth - side.x
        height: root.sheetHeight

        Caption {
            height: 24
            text: "A sample roll"
            font.weight: Font.DemiBold
        }

        Chip {
            objectName: "rollAgain"
            x: side.width - width
            text: "Again"
            onClicked: root.editor.rollAgain()
        }

        ItemList {
            id: sample

            y: 30
            width: side.width
            height: sample.count * 19
            editor: root.editor
            model: root.editor.sample
        }

        Caption {
            id: stock

            y: sample.y + sample.height + 8
            height: 22
            text: "Prices after wave " + root.editor.wave
            font.weight: Font.DemiBold
        }

        ItemList {
            y: stock.y + stock.height
            width: side.width
            height: side.height - y
            editor: root.editor
            model: root.editor.items
        }
    }
}
