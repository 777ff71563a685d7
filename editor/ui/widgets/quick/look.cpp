#include "editor/ui/widgets/quick/look.h"

#include "editor/ui/base/look/text.h"

#include <QCursor>
#include <QToolTip>

namespace playbench::editor::ui {

Look::Look(QObject* parent) : QObject(parent) {
    followTheme();
}

void Look::followTheme() {
    const Theme& colors = theme();
    surface_ = colors.surface;
    stripe_ = colors.stripe;
    field_ = colors.field;
    hover_ = colors.hover;
    border_ = colors.border;
    text_ = colors.text;
    muted_ = colors.muted;
    accent_ = colors.accent;
    selection_ = colors.selection;
    error_ = colors.error;
    warning_ = colors.warning;
    good_ = colors.good;
    Q_EMIT changed();
}

void Look::showTip(const QString& text) const {
    QToolTip::showText(QCursor::pos(), plainToolTip(text));
}

} // namespace playbench::editor::ui
