#include "editor/ui/shell/notice.h"

#include "editor/ui/base/look/text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace playbench::editor::ui {

Notice::Notice(const QString& id, const QString& verb, const QKeySequence& shortcut)
    : label_(plainLabel({}, "banner")),
      button_(new QPushButton(verb + " (" + shortcut.toString(QKeySequence::NativeText) + ")")) {
    label_->setObjectName(id);
    button_->setObjectName(id + "Button");
    button_->setShortcut(shortcut);
    button_->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(label_);
    layout->addWidget(button_);
    setMessage({}, false);
}

void Notice::setMessage(const QString& text, bool hasQuestion, const QString& help) {
    constexpr int longest = 110;
    label_->setText(text.size() > longest ? "…" + text.right(longest) : text);
    label_->setToolTip(plainToolTip(help.isEmpty() ? text : help));
    label_->setVisible(!text.isEmpty());
    button_->setVisible(hasQuestion);
    setVisible(!text.isEmpty());
}

} // namespace playbench::editor::ui
