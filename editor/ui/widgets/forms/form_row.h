#pragma once

#include "editor/ui/widgets/forms/form_outline.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace playbench::editor::ui {

/// The widgets of one form line: its name, editor and buttons, and below them its problems.
class FormRow : public QWidget {
    Q_OBJECT

public:
    FormRow(Document& document, const RecordKey& key, const FormLine& line);

    const FormLine& line() const { return line_; }
    void refresh();

Q_SIGNALS:
    void foldToggled();
    /// Towards the end of a long list if positive.
    void pageTurned(int direction);
    void entryAdded(const std::string& pointer);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString title() const;
    QWidget* makeName();
    QWidget* makeEditor();
    void addButtons(QHBoxLayout* layout);
    QToolButton* makeEntryMenu();
    void addEntry();
    bool canBeReset() const;

    Document& document_;
    Location field_;
    FormLine line_;
    QLabel* summary_ = nullptr;
    /// Names the record that an inherited value comes from.
    QLabel* source_ = nullptr;
    QLabel* note_ = nullptr;
    QToolButton* reset_ = nullptr;
};

} // namespace playbench::editor::ui
