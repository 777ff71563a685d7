#include "editor/ui/base/look/text.h"

#include "editor/schema/fields.h"

#include <QLabel>
#include <QMessageBox>
#include <QStyle>

namespace playbench::editor::ui {

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() != role) {
        widget->setProperty("role", role);
        widget->style()->polish(widget);
        widget->update();
    }
}

QString plainToolTip(const QString& text) {
    // Qt would wrap even short lines.
    constexpr qsizetype longestUnwrapped = 90;
    const auto isShort = [](const QString& line) { return line.size() <= longestUnwrapped; };
    const QString wrapping = std::ranges::all_of(text.split('\n'), isShort) ? "pre" : "pre-wrap";
    return text.isEmpty()
               ? text
               : "<p style='white-space:" + wrapping + "'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace("&", "&&");
}

QString readable(std::string_view key) {
    return qt(schema::titleOf({}, key));
}

void showError(QWidget* parent, const QString& headline, const QString& detail) {
    QMessageBox box(QMessageBox::Warning, "Playbench", headline + "\n\n" + detail, QMessageBox::Ok,
                    parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

} // namespace playbench::editor::ui
