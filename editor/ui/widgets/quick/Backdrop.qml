// What the editors are laid on.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Rectangle {
    color: Look.surface
}
