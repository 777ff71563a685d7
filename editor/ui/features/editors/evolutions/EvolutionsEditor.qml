// Weapon + catalyst → result, wired by dragging. Spare nodes wait at the sides.
pragma ComponentBehavior: Bound

import QtQuick
import Playbench

Page {
    id: root

    required property EvolutionsModel editor
    readonly property real nodeWidth: root.sheetWidth * 0.15
    readonly property real ingredientsX: root.sheetWidth * 0.175
    readonly property real recipesX: root.sheetWidth * 0.38
    readonly property real recipeWidth: root.sheetWidth * 0.24
    readonly property real resultsX: root.sheetWidth * 0.675
    readonly property real sparesX: root.sheetWidth * 0.85

    function isOverRecipes(x: real): bool {
        return x > root.recipesX - 16 && x < root.recipesX + root.recipeWidth + 16;
    }

    source: root.editor
    leastWidth: 800
    leastHeight: canvas.y + root.editor.graphHeight + 12

    Row {
        spacing: 8

        Chip {
            text: "Items as catalysts"
            isChosen: root.editor.showsItems
            onClicked: root.editor.showsItems = !root.editor.showsItems
        }

        Caption {
            height: 24
            text: "Drag between a recipe's row and a weapon or catalyst to wire them."
            color: Look.muted
        }
    }

    PlayChips {
        x: root.sheetWidth - width
        source: root.editor
    }

    Repeater {
        model: ["Other ingredients", "Ingredients", "Recipes", "Results", "Other weapons"]

        Caption {
            id: heading

            required property int index
            required property string modelData

            x: [0, root.ingredientsX, root.recipesX, root.resultsX, root.sparesX][heading.index]
            y: 32
            text: heading.modelData
            color: Look.muted
        }
    }

    Item {
        id: canvas

        y: 52
        width: root.sheetWidth
        height: root.sheetHeight - canvas.y

        Repeater {
            model: root.editor.wires

            Wire {
                id: wire

                required property bool isResult
                required property real fromY
                required property real toY
                required property color tint
                required property bool isBold

                anchors.fill: canvas
                start: Qt.point(wire.isResult ? root.resultsX : root.ingredientsX + root.nodeWidth, wire.fromY)
                end: Qt.point(root.recipesX + (wire.isResult ? root.recipeWidth : 0), wire.toY)
                stroke: wire.tint
                thickness: wire.isBold ? 3 : 2
            }
        }

        Repeater {
            model: root.editor.nodes

            Chip {
                id: node

                required property string key
                required property string name
                required property string kind
                required property color tint
                required property real middle
                required property bool isResult
                required property bool isUsed

                objectName: (node.isResult ? "result " : "ingredient ") + node.key
                x: node.isResult ? (node.isUsed ? root.resultsX : root.sparesX) : (node.isUsed ? root.ingredientsX : 0)
                y: node.middle - 10
                width: root.nodeWidth
                height: 20
                radius: node.kind === "weapon" ? 3 : 10
                color: node.isUsed ? Look.hover : Look.surface
                text: node.name
                dot: node.tint
                hint: "The " + node.kind + " " + node.name + ". Double-click to open it."
                onClicked: root.editor.select(node.key)

                WireSource {
                    graph: canvas
                    draft: dragged
                    origin: Qt.point(node.isResult ? 0 : node.width, 10)
                    onDoubleClicked: root.editor.select(node.key)
                    onDropped: (x, y) => {
                        if (root.isOverRecipes(x))
                            root.editor.dropOnRecipes(node.key, node.isResult, y);
                    }
                }
            }
        }

        Repeater {
            model: root.editor.recipes

            RecipeCard {
                id: card

                x: root.recipesX
                width: root.recipeWidth
                editor: root.editor
                graph: canvas
                draft: dragged
                onWireDropped: (port, x, y) => {
                    const isResult = port === EvolutionsModel.Product;
                    const isSpare = isResult ? x > root.sparesX - 8 : x < root.nodeWidth + 8;
                    if (isResult ? x > root.resultsX - 16 : x < root.ingredientsX + root.nodeWidth + 16)
                        root.editor.dropOnNodes(card.key, port, isSpare, y);
                }
            }
        }

        Rectangle {
            objectName: "newRecipe"
            x: root.recipesX
            y: root.editor.newRecipeY
            width: root.recipeWidth
            height: 40
            radius: 6
            color: "transparent"
            border.color: dragged.visible ? Look.accent : Look.border

            Caption {
                anchors.fill: parent
                horizontalAlignment: Text.AlignHCenter
                wrapMode: Text.Wrap
                text: "Drop a weapon here for a new recipe"
                color: Look.muted
                font.pixelSize: 11
            }
        }

        Wire {
            id: dragged

            anchors.fill: canvas
            visible: false
        }
    }
}
