// A triangle of tag against tag. A cell holds the synergies that need both.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property SynergiesModel editor
    readonly property real nameWidth: 130
    readonly property real pitch: Math.min(150, (root.sheetWidth - root.nameWidth) / Math.max(1, root.editor.tagCount))
    readonly property real rowHeight: 32
    readonly property real gridY: 50

    source: root.editor
    leastWidth: root.nameWidth + 92 * root.editor.tagCount + 20
    leastHeight: root.gridY + root.rowHeight * root.editor.tagCount + 12

    Caption {
        width: root.sheetWidth
        height: 24
        text: root.editor.summary + " A tag's number is how many things with it one player can have. Click an empty cell to add one."
        color: Look.muted
    }
    Repeater {
        model: root.editor.tags

        Item {
            id: tag

            required property int index
            required property string label
            required property int most
            required property string tip

            Caption {
                x: root.nameWidth + tag.index * root.pitch
                y: root.gridY - 22
                width: root.pitch - 3
                height: 20
                horizontalAlignment: Text.AlignHCenter
                text: tag.label
                font.weight: Font.DemiBold
            }
            Caption {
                y: root.gridY + tag.index * root.rowHeight
                width: root.nameWidth - 10
                height: root.rowHeight - 3
                horizontalAlignment: Text.AlignRight
                text: tag.label + "  ×" + tag.most
                color: tag.most > 0 ? Look.text : Look.warning
                font.weight: Font.DemiBold

                Tip {
                    text: tag.tip
                }
            }
        }
    }
    Repeater {
        model: root.editor.pairs

        Rectangle {
            id: pair

            required property int column
            required property int row
            required property string label
            required property string tip
            required property color tint
            required property bool isSelected

            objectName: "pair " + pair.column + " " + pair.row
            x: Math.round(root.nameWidth + pair.column * root.pitch)
            y: root.gridY + pair.row * root.rowHeight
            width: Math.round(root.pitch) - 3
            height: root.rowHeight - 3
            radius: 4
            color: pair.label === "" ? Look.stripe : Qt.tint(Look.surface, Qt.alpha(pair.tint, 0.22))
            border.color: pair.isSelected || hint.hovered ? Look.accent : pair.label === "" ? Look.border : pair.tint
            border.width: pair.isSelected ? 2 : 1

            Caption {
                anchors.fill: pair
                anchors.margins: 3
                horizontalAlignment: Text.AlignHCenter
                text: pair.label === "" && hint.hovered ? "+" : pair.label
                font.pixelSize: 11
            }
            Tip {
                id: hint

                text: pair.tip
            }
            Target {
                onActivated: root.editor.choose(pair.column, pair.row)
            }
        }
    }
}
