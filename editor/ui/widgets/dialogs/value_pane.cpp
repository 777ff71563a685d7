#include "editor/ui/widgets/dialogs/value_pane.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

QString textInFull(const JsonPtr& value) {
    return !value ? "" : qt(value->is_string() ? value->get<std::string>() : value->dump(2));
}

/// A comma at the end only says that another line follows.
QString withoutComma(const QString& line) {
    return line.endsWith(',') ? line.chopped(1) : line;
}

} // namespace

ValuePane::ValuePane(const QString& heading)
    : text_(new QPlainTextEdit), button_(new QPushButton("Keep this")) {
    text_->setReadOnly(true);
    text_->setTabChangesFocus(true);
    text_->setAccessibleName(heading);
    button_->setAutoDefault(false);
    button_->setCheckable(true);
    connect(button_, &QPushButton::toggled, this,
            [this](bool isChosen) { button_->setText(isChosen ? "Chosen" : "Keep this"); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(plainLabel(heading, "strong"));
    layout->addWidget(text_);
    layout->addWidget(button_);
}

void ValuePane::showValue(const JsonPtr& value, const JsonPtr& other) {
    constexpr qsizetype mostMarks = 2000;
    text_->setPlaceholderText(value ? "An empty text" : "Not there");
    text_->setPlainText(textInFull(value));
    QHash<QString, int> others;
    for (const QString& line : textInFull(other).split('\n')) {
        ++others[withoutComma(line)];
    }
    QColor tint = theme().warning;
    tint.setAlphaF(0.22F);
    QList<QTextEdit::ExtraSelection> marks;
    for (QTextBlock line = text_->document()->begin();
         other && text_->blockCount() > 1 && line.isValid() && marks.size() < mostMarks;
         line = line.next()) {
        if (others[withoutComma(line.text())]-- <= 0) {
            QTextEdit::ExtraSelection& mark = marks.emplace_back();
            mark.cursor = QTextCursor(line);
            mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            mark.format.setBackground(tint);
        }
    }
    text_->setExtraSelections(marks);
    if (!marks.empty()) {
        text_->setTextCursor(QTextCursor(marks.front().cursor.block()));
        text_->centerCursor();
    }
}

} // namespace playbench::editor::ui
