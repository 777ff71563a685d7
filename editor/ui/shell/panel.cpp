#include "editor/ui/shell/panel.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QStyle>
#include <QTimer>
#include <QToolButton>

namespace playbench::editor::ui {

Panel::Panel(const QString& id, const QString& title)
    : QDockWidget(title), titleBar_(new QHBoxLayout) {
    setObjectName(id);

    auto* bar = new QWidget;
    bar->setObjectName("dockTitle");
    bar->setLayout(titleBar_);
    titleBar_->setContentsMargins(10, 3, 4, 4);
    titleBar_->setSpacing(2);
    titleBar_->addWidget(plainLabel(title, "strong"));
    titleBar_->addSpacing(8);
    titleBar_->addStretch();
    QToolButton* detach = iconButton("window-stack", "Float or dock this panel");
    QToolButton* close = iconButton("x-lg", "Close this panel");
    detach->setObjectName("float");
    for (QToolButton* button : {detach, close}) {
        button->setFocusPolicy(Qt::NoFocus);
        titleBar_->addWidget(button);
    }
    connect(detach, &QToolButton::clicked, this, [this] {
        setFloating(!isFloating());
        if (isFloating()) {
            // Without an offset it would still look docked.
            move(pos() + QPoint(30, -60));
        }
    });
    connect(close, &QToolButton::clicked, this, &QWidget::close);
    connect(this, &QDockWidget::topLevelChanged, this, [this] { style()->polish(this); });
    connect(this, &QDockWidget::visibilityChanged, this,
            [this](bool isVisible) { isShowing_ = isVisible; });
    setTitleBarWidget(bar);
}

void Panel::bringForward() {
    show();
    raise();
    activateWindow();
}

QAction* Panel::makeViewAction() {
    QAction* action = makeAction(this, objectName() + "View", windowTitle(), {});
    action->setCheckable(true);
    connect(this, &QDockWidget::visibilityChanged, action, &QAction::setChecked);
    connect(action, &QAction::triggered, this, [this](bool isWanted) {
        if (isWanted) {
            bringForward();
            focusFirstIn(*this);
        } else {
            close();
        }
    });
    return action;
}

void Panel::addToTitle(QWidget* widget) {
    constexpr int stretchAndButtons = 3;
    titleBar_->insertWidget(titleBar_->count() - stretchAndButtons, widget);
}

void Panel::refreshWhileShowing(const Document& document, QTimer& timer) {
    const auto start = [this, &timer] {
        if (isShowing_) {
            timer.start();
        }
    };
    for (const auto signal : {&Document::replaced, &Document::saved}) {
        connect(&document, signal, &timer, start);
    }
    connect(&document, &Document::changed, &timer, start);
    connect(this, &QDockWidget::visibilityChanged, &timer, start);
}

bool isTabStop(const QWidget& widget) {
    return widget.isVisible() && widget.isEnabled() && (widget.focusPolicy() & Qt::TabFocus) != 0 &&
           widget.focusProxy() == nullptr;
}

bool focusFirstIn(const QWidget& part) {
    // A panel's content comes before its title bar.
    const auto* panel = qobject_cast<const Panel*>(&part);
    QList<QWidget*> all = panel != nullptr
                              ? panel->widget()->findChildren<QWidget*>() << panel->widget()
                              : QList<QWidget*>();
    all += part.findChildren<QWidget*>();
    const auto first =
        std::ranges::find_if(all, [](const QWidget* one) { return isTabStop(*one); });
    if (first != all.end()) {
        (*first)->activateWindow();
        (*first)->setFocus(Qt::TabFocusReason);
    }
    return first != all.end();
}

} // namespace playbench::editor::ui
