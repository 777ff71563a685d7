#pragma once

#include "editor/ui/shell/panel.h"

class QLabel;
class QPlainTextEdit;
class QStackedWidget;

namespace playbench::editor::ui {

class Form;

/// The form of the selected record or, while its file does not parse, its text.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    explicit InspectorPanel(Document& document);

private:
    QWidget* makeRepairPage();
    void showSelection();
    void showHeading(const Location& root);
    void showText(const RecordPtr& record);
    void reveal();

    Document& document_;
    QLabel* heading_;
    QLabel* place_;
    QLabel* problems_;
    QStackedWidget* pages_;
    Form* form_;
    QPlainTextEdit* text_;
    RecordPtr recordInText_;
};

} // namespace playbench::editor::ui
