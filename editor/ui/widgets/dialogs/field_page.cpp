#include "editor/ui/widgets/dialogs/field_page.h"

#include "editor/project/cells/number_text.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScopedValueRollback>

namespace playbench::editor::ui {
namespace {

std::optional<double> numberIn(const QLineEdit& line) {
    return readNumber(line.text().trimmed().toStdString(), NumberStyle::PointOnly).value;
}

std::string textIn(const QLineEdit& line) {
    return line.text().trimmed().toStdString();
}

bool isNumeric(FieldKind kind) {
    return kind >= FieldKind::Number && kind <= FieldKind::Formula;
}

} // namespace

FieldPage::FieldPage(const QStringList& types)
    : form_(new QFormLayout(this)), title_(addLine("title", "Name")),
      key_(addLine("key", "Key", "In files, sheets and code")),
      description_(addLine("help", "Help", "Shown as its tooltip")), kind_(new QComboBox),
      target_(new QComboBox), choices_(new QPlainTextEdit),
      isList_(new QCheckBox("A list of these")), isRequired_(new QCheckBox("Required")),
      isLocalized_(new QCheckBox("Players read it, so it is translated")) {
    form_->setContentsMargins(0, 0, 0, 0);
    kind_->setObjectName("kind");
    kind_->setMaxVisibleItems(20);
    for (const std::string& name : fieldKindNames()) {
        kind_->addItem(qt(name));
    }
    target_->setObjectName("target");
    target_->addItems(types);
    choices_->setObjectName("choices");
    choices_->setPlaceholderText("One a line");
    choices_->setTabChangesFocus(true);
    choices_->setMaximumHeight(110);
    form_->addRow("Kind", kind_);
    form_->addRow("Refers to", target_);
    form_->addRow("Choices", choices_);
    unit_ = addLine("unit", "Unit", "Such as s or px");
    minimum_ = addLine("minimum", "Lowest", "No limit");
    maximum_ = addLine("maximum", "Highest", "No limit");
    fallback_ = addLine("default", "Default", "None");
    isRequired_->setObjectName("required");
    for (QCheckBox* box : {isList_, isRequired_, isLocalized_}) {
        form_->addRow("", box);
        connect(box, &QCheckBox::toggled, this, &FieldPage::readControls);
    }
    connect(kind_, &QComboBox::currentIndexChanged, this, &FieldPage::readControls);
    connect(target_, &QComboBox::currentIndexChanged, this, &FieldPage::readControls);
    connect(choices_, &QPlainTextEdit::textChanged, this, &FieldPage::readControls);
}

QLineEdit* FieldPage::addLine(const QString& id, const QString& label, const QString& hint) {
    auto* line = new QLineEdit;
    line->setObjectName(id);
    line->setPlaceholderText(hint);
    form_->addRow(label, line);
    connect(line, &QLineEdit::textEdited, this, &FieldPage::readControls);
    return line;
}

void FieldPage::setField(const FieldOutline& field) {
    const QScopedValueRollback showing(isShowing_, true);
    field_ = field;
    title_->setText(qt(field.title));
    title_->setPlaceholderText(readable(field.key));
    key_->setText(qt(field.key));
    description_->setText(qt(field.description));
    kind_->setCurrentIndex(static_cast<int>(field.kind));
    target_->setCurrentIndex(target_->findText(qt(field.target)));
    QStringList choices;
    for (const std::string& choice : field.choices) {
        choices += qt(choice);
    }
    choices_->setPlainText(choices.join('\n'));
    unit_->setText(qt(field.unit));
    minimum_->setText(field.minimum ? qt(formatNumber(*field.minimum)) : "");
    maximum_->setText(field.maximum ? qt(formatNumber(*field.maximum)) : "");
    fallback_->setText(qt(field.fallback));
    isList_->setChecked(field.isList);
    isRequired_->setChecked(field.isRequired);
    isLocalized_->setChecked(field.isLocalized);
    showRowsOfKind();
}

QString FieldPage::objection() const {
    for (const QLineEdit* line : {minimum_, maximum_}) {
        if (isNumeric(field_.kind) && !textIn(*line).empty() && !numberIn(*line)) {
            return qt(inQuotes(textIn(*line)) + " is not a number.");
        }
    }
    return {};
}

void FieldPage::startTyping() {
    title_->setFocus();
    title_->selectAll();
}

void FieldPage::readControls() {
    if (isShowing_) {
        return;
    }
    // A new field's key follows its name, until it is given one of its own.
    if (field_.formerKey.empty() && !key_->isModified() &&
        field_.key == keyFromTitle(field_.title)) {
        key_->setText(qt(keyFromTitle(textIn(*title_))));
    }
    field_ = {.key = textIn(*key_),
              .formerKey = field_.formerKey,
              .title = textIn(*title_),
              .description = textIn(*description_),
              .kind = static_cast<FieldKind>(kind_->currentIndex()),
              .isList = isList_->isChecked(),
              .isRequired = isRequired_->isChecked(),
              .isLocalized = isLocalized_->isChecked(),
              .unit = textIn(*unit_),
              .target = target_->currentText().toStdString(),
              .minimum = numberIn(*minimum_),
              .maximum = numberIn(*maximum_),
              .fallback = textIn(*fallback_)};
    for (const QString& line : choices_->toPlainText().split('\n')) {
        if (const std::string choice = line.trimmed().toStdString();
            !choice.empty() && std::ranges::count(field_.choices, choice) == 0) {
            field_.choices.push_back(choice);
        }
    }
    showRowsOfKind();
    Q_EMIT edited();
}

void FieldPage::showRowsOfKind() {
    form_->setRowVisible(target_, field_.kind == FieldKind::Reference);
    form_->setRowVisible(choices_, field_.kind == FieldKind::Choice);
    form_->setRowVisible(isLocalized_, field_.kind <= FieldKind::LongText);
    for (QLineEdit* line : {unit_, minimum_, maximum_}) {
        form_->setRowVisible(line, isNumeric(field_.kind));
    }
}

} // namespace playbench::editor::ui
