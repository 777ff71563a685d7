#include "editor/ui/look/text.h"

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
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace("\n", "<br>") + "</qt>";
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
