#pragma once

#include "editor/project/refactor/type_outline.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace playbench::editor::ui {

/// The settings of one field of a team's type. Only those that its kind has are shown.
class FieldPage : public QWidget {
    Q_OBJECT

public:
    /// `types` are what a reference can name.
    explicit FieldPage(const QStringList& types);

    void setField(const FieldOutline& field);
    const FieldOutline& field() const { return field_; }
    /// What is typed there and cannot be taken; empty if nothing.
    QString objection() const;
    void startTyping();

Q_SIGNALS:
    void edited();

private:
    QLineEdit* addLine(const QString& id, const QString& label, const QString& hint = {});
    void readControls();
    void showRowsOfKind();

    FieldOutline field_;
    bool isShowing_ = false;
    QFormLayout* form_;
    QLineEdit* title_;
    QLineEdit* key_;
    QLineEdit* description_;
    QComboBox* kind_;
    QComboBox* target_;
    QPlainTextEdit* choices_;
    QLineEdit* unit_ = nullptr;
    QLineEdit* minimum_ = nullptr;
    QLineEdit* maximum_ = nullptr;
    QLineEdit* fallback_ = nullptr;
    QCheckBox* isList_;
    QCheckBox* isRequired_;
    QCheckBox* isLocalized_;
};

} // namespace playbench::editor::ui
