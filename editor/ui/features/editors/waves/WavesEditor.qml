// The timeline: what each wave holds, its four curves, and what follows from them.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property WavesModel editor
    readonly property real nameWidth: 132
    readonly property list<string> curveNames: ["Interval (s)", "Group size", "Max alive", "Elite chance"]
    readonly property bool isRow: root.editor.wave <= root.editor.rowCount
    // The second line of the tools, if they need one.
    readonly property real lowerTools: root.sheetWidth < 760 ? 28 : 0
    // The curve that has been given more room.
    property int tallCurve: 1

    source: root.editor
    firstFocus: columns.numbers
    leastWidth: 540
    leastHeight: 418 + root.lowerTools + results.height

    Row {
        id: tools

        spacing: 4

        Chip {
            objectName: "turnIntoTable"
            visible: root.editor.hasRuledWaves
            text: "Turn rules into a table"
            hint: "Writes a row for each wave up to the last, to be edited one by one"
            onClicked: root.editor.turnIntoTable()
        }
        Caption {
            visible: !root.isRow
            height: 24
            leftPadding: 4
            text: root.editor.origin
            color: Look.muted
        }
        Chip {
            objectName: "insert"
            visible: root.isRow
            text: "Insert"
            hint: "Adds a wave after this one, halfway between its neighbours"
            onClicked: root.editor.insertWave()
        }

        Chip {
            objectName: "duplicate"
            visible: root.isRow
            text: "Duplicate"
            onClicked: root.editor.duplicateWave()
        }

        Chip {
            visible: root.isRow
            text: "← Earlier"
            hint: "You can also drag a wave by its number"
            enabled: root.editor.wave > 1
            onClicked: root.editor.moveWave(root.editor.wave, root.editor.wave - 1)
        }

        Chip {
            visible: root.isRow
            text: "Later →"
            hint: "You can also drag a wave by its number"
            enabled: root.editor.wave < root.editor.rowCount
            onClicked: root.editor.moveWave(root.editor.wave, root.editor.wave + 1)
        }

        Chip {
            id: interpolate

            objectName: "interpolate"
            visible: root.isRow
            text: "Interpolate"
            hint: "Gives the waves inside the range even steps from its first to its last"
            enabled: Math.abs(root.editor.anchorWave - root.editor.wave) > 1 && root.editor.anchorWave <= root.editor.rowCount
            onClicked: root.editor.interpolate()
        }

        Caption {
            height: 24
            leftPadding: 4
            visible: root.isRow && !interpolate.enabled && root.editor.columns === root.editor.waveCount
            text: "Shift-click a wave for a range"
            color: Look.muted
        }
    }

    Slider {
        visible: root.editor.columns < root.editor.waveCount
        x: root.lowerTools > 0 ? 0 : tools.width + 12
        y: root.lowerTools
        label: "Wave"
        to: root.editor.waveCount
        value: root.editor.wave
        onMoved: (wanted) => root.editor.pick(wanted, false)
    }

    PlayChips {
        x: root.sheetWidth - width
        y: root.lowerTools
        source: root.editor
    }

    WaveColumns {
        id: columns

        x: root.nameWidth
        y: 30 + root.lowerTools
        width: root.sheetWidth - root.nameWidth
        height: root.sheetHeight - columns.y
        source: root.editor
        selectedFrom: Math.min(root.editor.anchorWave, root.editor.wave)
        selectedTo: Math.max(root.editor.anchorWave, root.editor.wave)
        onPicked: (wave, extend) => root.editor.pick(wave, extend)

        WaveMarks {
            width: columns.width
            editor: root.editor
            grid: columns
        }

        Bars {
            id: mix

            y: 52
            width: columns.width
            height: (columns.height - 52 - cells.height - results.height) * 0.3
            rows: root.editor.mix
            columns: root.editor.columns
        }
    }

    Repeater {
        model: ["Wave", "★ Boss   ▲ Hazards", "New enemy"]

        Caption {
            id: heading

            required property int index
            required property string modelData

            y: columns.y + 2 + heading.index * 16.5
            text: heading.modelData
            color: Look.muted
        }
    }

    Legend {
        y: columns.y + mix.y + 4
        width: root.nameWidth
        height: mix.height - 4
        rows: root.editor.legend
    }

    Column {
        id: lanes

        readonly property real room: cells.y - lanes.y - 2

        y: columns.y + mix.y + mix.height + 3

        Repeater {
            model: root.curveNames.length

            CurveLane {
                id: lane

                required property int index

                width: root.sheetWidth
                height: Math.floor(lanes.room * (lane.isTall ? 0.46 : 0.18))
                editor: root.editor
                shownCurve: lane.index
                name: root.curveNames[lane.index]
                nameWidth: root.nameWidth
                isTall: root.tallCurve === lane.index
                onOpened: root.tallCurve = lane.index
            }
        }
    }

    Cells {
        id: cells

        y: results.y - cells.height
        width: root.sheetWidth
        rows: root.editor.cells
        columns: root.editor.columns
        chosenColumn: root.editor.wave - root.editor.firstWave
        nameWidth: root.nameWidth
        names: ["Spawns, at most", "   total health", "   damage/s needed", "   XP", "   gold", "   minions", "Spawns if none die", "   cap throttles at"]
    }

    Cells {
        id: results

        objectName: "results"
        y: root.sheetHeight - results.height
        width: root.sheetWidth
        rows: root.editor.results
        columns: root.editor.columns
        chosenColumn: root.editor.wave - root.editor.firstWave
        nameWidth: root.nameWidth
        names: root.editor.resultNames
    }
}
