#include "editor/ui/widgets/dialogs/prompts.h"

#include "editor/ui/base/look/text.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace playbench::editor::ui {

std::optional<QString> askForName(QWidget* parent, const QString& title, const QString& question,
                                  const QString& suggestion,
                                  const std::function<Status(const QString&)>& check) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(420);
    auto* line = new QLineEdit;
    QLabel* objection = plainLabel({}, "error");
    objection->setWordWrap(true);
    objection->setMinimumHeight(objection->fontMetrics().lineSpacing() * 2);
    objection->setAlignment(Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(plainLabel(question));
    layout->addWidget(line);
    layout->addWidget(objection);
    layout->addWidget(buttons);
    QObject::connect(line, &QLineEdit::textChanged, &dialog, [&](const QString& typed) {
        const Status status = check(typed.trimmed());
        objection->setText(status ? "" : qt(status.error().message));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(static_cast<bool>(status));
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    line->setText(suggestion);
    line->selectAll();
    return dialog.exec() == QDialog::Accepted ? std::optional(line->text().trimmed())
                                              : std::nullopt;
}

bool confirm(QWidget* parent, const QString& question, const std::vector<std::string>& items,
             const QString& verb) {
    constexpr std::size_t mostShown = 10;
    QString text = question + "\n";
    for (std::size_t index = 0; index < std::min(items.size(), mostShown); ++index) {
        text += "\n•  " + qt(items[index]);
    }
    if (items.size() > mostShown) {
        text += QString("\nand %1 more").arg(items.size() - mostShown);
    }
    QMessageBox box(QMessageBox::Warning, "Playbench", text, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* proceed = box.addButton(verb, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == proceed;
}

} // namespace playbench::editor::ui
