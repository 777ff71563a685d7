#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace playbench::editor::ui {

/// A message for the status bar, with a button that opens a dialog about it. The editor never opens
/// such a dialog unasked, because it would take the focus from someone who is typing.
class Notice : public QWidget {
public:
    /// `id` names the label, and with "Button" added the button.
    Notice(const QString& id, const QString& verb, const QKeySequence& shortcut);

    /// An empty text hides it.
    void setMessage(const QString& text, bool hasQuestion, const QString& help = {});
    QPushButton* button() const { return button_; }

private:
    QLabel* label_;
    QPushButton* button_;
};

} // namespace playbench::editor::ui
