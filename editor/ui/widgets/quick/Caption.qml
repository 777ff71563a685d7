// One line of text that is never taken for markup.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Text {
    color: Look.text
    font.pixelSize: 12
    textFormat: Text.PlainText
    elide: Text.ElideRight
    verticalAlignment: Text.AlignVCenter
    renderType: Text.NativeRendering
}
