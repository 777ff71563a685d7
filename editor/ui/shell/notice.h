#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace playbench::editor::ui {

/// A line for the status bar, with a button that opens the question behind it. It is how the
/// editor raises a matter by itself, because a dialog would take the keyboard from someone typing.
class Notice : public QWidget {
public:
    /// `id` names the label, and with "Button" added the button.
    Notice(const QString& id, const QString& verb, const QKeySequence& shortcut);

    /// An empty text hides it.
    void tell(const QString& text, bool hasQuestion, const QString& help = {});
    QPushButton* button() const { return button_; }

private:
    QLabel* label_;
    QPushButton* button_;
};

} // namespace playbench::editor::ui
