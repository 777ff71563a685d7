#pragma once

#include "editor/ui/features/panels/balance/lab_page.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace playbench::editor::ui {

/// Who plays, and how often.
class SetupBar : public QWidget {
public:
    /// `last` goes at the end of its first row.
    SetupBar(Document& document, QWidget* last);

    /// Fails while the project has errors.
    Result<LabSetup> setup() const;
    bool followsEdits() const;
    /// Lists the project's modes and characters.
    void refill();

private:
    QWidget* makeMore();

    Document& document_;
    QComboBox* bot_;
    QComboBox* character_;
    QComboBox* mode_;
    QSpinBox* runs_;
    QSpinBox* seed_;
    QSpinBox* players_;
    QLineEdit* preferences_;
    QCheckBox* follows_;
};

} // namespace playbench::editor::ui
