#include "editor/ui/features/panels/preview/switch_board.h"

#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace playbench::editor::ui {

SwitchBoard::SwitchBoard(const Document& document) : document_(document) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
}

void SwitchBoard::showSwitches(const dialogue::Rehearsal::Switches& switches) {
    const auto isSame = [](const auto& left, const auto& right) {
        return left.first == right.first;
    };
    if (widget() == nullptr || !std::ranges::equal(switches, setters_, isSame)) {
        setters_.clear();
        auto* page = new QWidget;
        page->setObjectName("page");
        auto* grid = new QGridLayout(page);
        grid->setContentsMargins(0, 0, 4, 0);
        grid->setVerticalSpacing(3);
        grid->setColumnStretch(0, 1);
        for (const std::string_view type : {"quests", "items", "flags", "gold"}) {
            for (const auto& [key, value] : switches) {
                if (key.type == type) {
                    const QString name = document_.nameOf(key).empty() ? readable(key.id)
                                                                       : qt(document_.nameOf(key));
                    QWidget* control = makeControl(key);
                    control->setObjectName(qt(key.name()));
                    control->setAccessibleName(name);
                    auto* label = new ElidedLabel(name);
                    label->setToolTip(plainToolTip(name + " (" + qt(key.name()) + ")"));
                    grid->addWidget(label, grid->rowCount(), 0);
                    grid->addWidget(control, grid->rowCount() - 1, 1);
                }
            }
        }
        if (switches.empty()) {
            QLabel* none = plainLabel(
                "The quests, items and flags that it asks about get switches here.", "muted");
            none->setWordWrap(true);
            grid->addWidget(none);
        }
        grid->setRowStretch(grid->rowCount(), 1);
        setWidget(page);
    }
    const QSignalBlocker quiet(this);
    for (const auto& [key, value] : switches) {
        setters_.at(key)(value);
    }
}

QWidget* SwitchBoard::makeControl(const RecordKey& key) {
    const auto tell = [this, key](int value) { Q_EMIT switched(key, value); };
    if (key.type == "quests") {
        auto* stage = new QComboBox;
        stage->addItems({"Not started", "Active", "Complete"});
        connect(stage, &QComboBox::currentIndexChanged, this, tell);
        setters_[key] = [stage](int value) { stage->setCurrentIndex(value); };
        return stage;
    }
    if (key.type == "flags") {
        auto* flag = new QCheckBox("Set");
        connect(flag, &QCheckBox::toggled, this, tell);
        setters_[key] = [flag](int value) { flag->setChecked(value != 0); };
        return flag;
    }
    auto* count = new QSpinBox;
    count->setMaximum(99999);
    connect(count, &QSpinBox::valueChanged, this, tell);
    setters_[key] = [count](int value) { count->setValue(value); };
    return count;
}

} // namespace playbench::editor::ui
