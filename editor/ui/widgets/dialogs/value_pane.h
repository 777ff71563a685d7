#pragma once

#include "runtime/content/json.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;

namespace playbench::editor::ui {

/// One side's value in full, under a heading, with a button that chooses it.
class ValuePane : public QWidget {
public:
    explicit ValuePane(const QString& heading);

    /// Marks the lines that `other` lacks, and scrolls to the first.
    void showValue(const JsonPtr& value, const JsonPtr& other);
    QPushButton* button() const { return button_; }

private:
    QPlainTextEdit* text_;
    QPushButton* button_;
};

} // namespace playbench::editor::ui
