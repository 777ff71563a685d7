// Items with their tier's colour and their price. A click selects one.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

ListView {
    id: root

    required property ShopModel editor

    clip: true
    boundsBehavior: Flickable.StopAtBounds

    delegate: Rectangle {
        id: item

        required property string key
        required property string name
        required property color tint
        required property string price
        required property string tip
        required property bool isChosen

        objectName: "item " + item.key
        width: root.width
        height: 19
        color: item.isChosen ? Look.selection : hint.hovered ? Look.hover : Look.surface

        Rectangle {
            y: 2
            width: 4
            height: 15
            color: item.tint
        }

        Caption {
            x: 10
            width: item.width - 52
            height: item.height
            text: item.name
        }

        Caption {
            x: item.width - width - 10
            height: item.height
            text: item.price
            color: Look.muted
        }

        Tip {
            id: hint

            text: item.tip
        }

        Target {
            onActivated: root.editor.selectItem(item.key)
        }
    }

    Rectangle {
        visible: root.contentHeight > root.height + 1
        x: root.width - 4
        y: root.contentY / root.contentHeight * root.height
        width: 4
        height: root.height * root.height / root.contentHeight
        radius: 2
        color: Look.border
    }
}
