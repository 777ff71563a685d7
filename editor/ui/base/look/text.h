#pragma once

#include <QString>

#include <string_view>

class QLabel;
class QWidget;

/// Qt guesses whether text is markup. These keep what users wrote as text.
namespace playbench::editor::ui {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// `role` picks a style from the theme: "title", "heading", "muted", "error" or "warning".
QLabel* plainLabel(const QString& text = {}, const char* role = "");
void setRole(QWidget* widget, const char* role);

QString plainToolTip(const QString& text);

/// For menus, buttons and tabs, where '&' would mark a shortcut.
QString plainCaption(QString text);

/// "keep_distance" gives "Keep distance".
QString readable(std::string_view key);

void showError(QWidget* parent, const QString& headline, const QString& detail);

} // namespace playbench::editor::ui
