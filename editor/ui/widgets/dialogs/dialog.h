#pragma once

#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace playbench::editor::ui {

/// A dialog with one button that goes ahead, and a line that says why it cannot.
class Dialog : public QDialog {
    Q_OBJECT

public:
    Dialog(QWidget* parent, const QString& title, const QString& verb);

    QVBoxLayout* body() const { return body_; }
    QPushButton* proceedButton() const { return proceed_; }
    /// Adds a button at the other end of the row.
    QPushButton* addSideButton(const QString& id, const QString& text);
    /// An empty one lets it go ahead.
    void setObjection(const QString& text);

private:
    QVBoxLayout* body_;
    QLabel* objection_;
    QDialogButtonBox* buttons_;
    QPushButton* proceed_;
};

/// A label of plain text that wraps.
QLabel* paragraph(const QString& text, const char* role = "");

} // namespace playbench::editor::ui
