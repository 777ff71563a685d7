// How one measure of a floor is spread over seeds.
pragma ComponentBehavior: Bound
import QtQuick
import Playbench

Item {
    id: root

    required property string title
    required property int least
    required property int median
    required property int most
    required property list<real> heights

    Caption {
        id: heading
        width: root.width
        height: 18
        text: root.title + ": median " + root.median
    }

    Repeater {
        model: root.heights.length

        Rectangle {
            id: bar

            required property int index

            x: bar.index * root.width / root.heights.length
            y: root.height - 16 - bar.height
            width: root.width / root.heights.length - 1
            height: Math.max(1, root.heights[bar.index] * (root.height - 16 - heading.height))
            color: Look.accent
        }
    }

    Caption {
        y: root.height - 15
        text: String(root.least)
        color: Look.muted
        font.pixelSize: 11
    }

    Caption {
        y: root.height - 15
        anchors.right: root.right
        text: String(root.most)
        color: Look.muted
        font.pixelSize: 11
    }
}
