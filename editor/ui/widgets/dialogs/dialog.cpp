#include "editor/ui/widgets/dialogs/dialog.h"

#include "editor/ui/base/look/text.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace playbench::editor::ui {

Dialog::Dialog(QWidget* parent, const QString& title, const QString& verb)
    : QDialog(parent), body_(new QVBoxLayout), objection_(paragraph({}, "error")),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel)),
      proceed_(buttons_->addButton(verb, QDialogButtonBox::AcceptRole)) {
    setWindowTitle(title);
    proceed_->setObjectName("proceed");

    objection_->setObjectName("objection");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 14, 14, 12);
    body_->setSpacing(8);
    layout->addLayout(body_, 1);
    layout->addWidget(objection_);
    layout->addWidget(buttons_);
    proceed_->setDefault(true);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QPushButton* Dialog::addSideButton(const QString& id, const QString& text) {
    QPushButton* button = buttons_->addButton(text, QDialogButtonBox::ResetRole);
    button->setObjectName(id);
    button->setAutoDefault(false);
    return button;
}

void Dialog::setObjection(const QString& text) {
    objection_->setText(text);
    proceed_->setEnabled(text.isEmpty());
}

QLabel* paragraph(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

} // namespace playbench::editor::ui
