#include "editor/ui/features/editors/levels/resize_dialog.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "runtime/base/wording.h"

#include <QButtonGroup>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

namespace playbench::editor::ui {

namespace {

QSpinBox* makeSide(const char* name, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, limits::levelSide);
    box->setValue(value);
    box->setSuffix(" tiles");
    return box;
}

QLayout* makeAnchors(QButtonGroup& group) {
    constexpr std::array<const char*, 9> icons = {
        "arrow-up-left", "arrow-up",        "arrow-up-right", "arrow-left",      "fullscreen-exit",
        "arrow-right",   "arrow-down-left", "arrow-down",     "arrow-down-right"};
    constexpr std::array<const char*, 9> names = {"Top left",    "Top",    "Top right",
                                                  "Left",        "Centre", "Right",
                                                  "Bottom left", "Bottom", "Bottom right"};
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    grid->setColumnStretch(3, 1);
    for (int index = 0; index < std::ssize(icons); ++index) {
        QToolButton* button = iconButton(icons[index], names[index]);
        button->setObjectName(names[index]);
        button->setCheckable(true);
        button->setChecked(index == 0);
        button->setFocusPolicy(Qt::TabFocus);
        group.addButton(button, index);
        grid->addWidget(button, index / 3, index % 3);
    }
    return grid;
}

std::size_t tilesCutOff(const Level& level, const Resizing& resizing) {
    const CellBox kept = {Cell() - resizing.shift, resizing.size - resizing.shift};
    std::size_t count = 0;
    for (const Layer& layer : level.layers) {
        for (int y = 0; y < std::ssize(layer.tiles.rows); ++y) {
            for (int x = 0; x < std::ssize(layer.tiles.rows[y]); ++x) {
                count += layer.tiles.rows[y][x] && !kept.holds({x, y}) ? 1 : 0;
            }
        }
    }
    return count;
}

} // namespace

std::optional<Resizing> askToResize(QWidget* parent, const Level& level) {
    Dialog dialog(parent, "Resize " + qt(level.key.id), "Resize");
    QSpinBox* width = makeSide("width", level.size.x);
    QSpinBox* height = makeSide("height", level.size.y);
    QButtonGroup anchors;
    QLabel* loss = paragraph({}, "warning");
    auto* form = new QFormLayout;
    form->addRow("Width", width);
    form->addRow("Height", height);
    form->addRow("Keep at", makeAnchors(anchors));
    dialog.body()->addLayout(form);
    dialog.body()->addWidget(loss);
    dialog.setMinimumWidth(340);
    width->setFocus();
    width->selectAll();

    const auto chosen = [&] {
        const Cell size = {width->value(), height->value()};
        const Cell growth = size - level.size;
        return Resizing{
            size,
            {growth.x * (anchors.checkedId() % 3) / 2, growth.y * (anchors.checkedId() / 3) / 2}};
    };
    const auto refresh = [&] {
        const Status fits = checkLevelSize(width->value(), height->value(),
                                           std::ranges::count_if(level.layers, &Layer::hasCells));
        const std::size_t lost = tilesCutOff(level, chosen());
        dialog.setObjection(fits ? "" : qt(fits.error().message));
        loss->setText(lost == 0 ? "" : qt("This cuts off " + countOf(lost, "tile") + "."));
    };
    QObject::connect(width, &QSpinBox::valueChanged, &dialog, refresh);
    QObject::connect(height, &QSpinBox::valueChanged, &dialog, refresh);
    QObject::connect(&anchors, &QButtonGroup::idClicked, &dialog, refresh);
    return dialog.exec() == QDialog::Accepted ? std::optional(chosen()) : std::nullopt;
}

} // namespace playbench::editor::ui
