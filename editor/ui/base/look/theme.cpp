#include "editor/ui/base/look/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QSettings>
#include <QToolTip>

namespace playbench::editor::ui {
namespace {

constexpr auto darkSetting = "darkTheme";

Theme darkTheme() {
    return {true,     0x181b22, 0x20242d, 0x242933, 0x171a21, 0x2f3644, 0x373e4d,
            0xe3e7ee, 0x9aa4b6, 0x5fa8ff, 0x2b4a75, 0xff7b82, 0xf0bb52, 0x62d08b};
}

Theme lightTheme() {
    return {false,    0xe9ecf1, 0xfbfcfd, 0xf3f5f8, 0xffffff, 0xdde3ec, 0xc8ced9,
            0x1d2330, 0x5d6778, 0x1765cf, 0xc9defb, 0xc22733, 0x946200, 0x18794a};
}

Theme& currentTheme() {
    static Theme current = darkTheme();
    return current;
}

QPalette paletteOf(const Theme& colors) {
    QPalette palette(colors.hover, colors.window);
    using enum QPalette::ColorRole;
    for (const auto& [role, color] : std::initializer_list<std::pair<QPalette::ColorRole, QColor>>{
             {WindowText, colors.text},
             {Text, colors.text},
             {ButtonText, colors.text},
             {HighlightedText, colors.text},
             {ToolTipText, colors.text},
             {PlaceholderText, colors.muted},
             {Base, colors.surface},
             {AlternateBase, colors.stripe},
             {ToolTipBase, colors.surface},
             {Highlight, colors.selection},
             {Link, colors.accent},
             {Mid, colors.border}}) {
        palette.setColor(role, color);
    }
    QColor faint = colors.muted;
    faint.setAlphaF(0.6F);
    for (const auto role : {WindowText, Text, ButtonText}) {
        palette.setColor(QPalette::Disabled, role, faint);
    }
    return palette;
}

QString styleSheetOf(const Theme& colors) {
    QFile file(":/look/style.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, color] :
         {std::pair{"@window", colors.window}, std::pair{"@surface", colors.surface},
          std::pair{"@field", colors.field}, std::pair{"@hover", colors.hover},
          std::pair{"@border", colors.border}, std::pair{"@text", colors.text},
          std::pair{"@muted", colors.muted}, std::pair{"@accent", colors.accent},
          std::pair{"@selection", colors.selection}, std::pair{"@error", colors.error},
          std::pair{"@warning", colors.warning}, std::pair{"@good", colors.good}}) {
        sheet.replace(name, color.name());
    }
    return sheet;
}

} // namespace

QColor Theme::colorOf(Severity severity) const {
    if (severity == Severity::Advice) {
        return accent;
    }
    return severity == Severity::Error ? error : warning;
}

const Theme& theme() {
    return currentTheme();
}

void chooseTheme(bool dark) {
    QSettings().setValue(darkSetting, dark);
    applySavedTheme();
}

void applySavedTheme() {
    currentTheme() = QSettings().value(darkSetting, true).toBool() ? darkTheme() : lightTheme();
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setFont(QFont("Inter", QApplication::font().pointSize()));
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(theme()));
}

} // namespace playbench::editor::ui
