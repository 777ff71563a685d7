#include "editor/ui/features/importing/tables/file_settings.h"

#include "editor/exchange/translations/strings_import.h"
#include "editor/exchange/workbooks/workbook.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/tables/tables_preview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace playbench::editor::ui {

FileSettings::FileSettings(TableChoices& choices)
    : choices_(choices), form_(new QFormLayout(this)),
      encoding_(addChoice("encoding", "E&ncoding", &Mapping::encoding,
                          {{"Automatic", ""},
                           {"windows-1252", "windows-1252"},
                           {"windows-1250", "windows-1250"},
                           {"windows-1251", "windows-1251"},
                           {"Shift_JIS", "Shift_JIS"},
                           {"GB18030", "GB18030"},
                           {"utf-16le", "utf-16le"}})),
      delimiter_(addChoice(
          "delimiter", "De&limiter", &Mapping::delimiter,
          {{"Automatic", ""}, {"Comma", "comma"}, {"Semicolon", "semicolon"}, {"Tab", "tab"}})),
      ofRecords_{addChoice("decimal", "&Decimal mark", &Mapping::decimal,
                           {{"Automatic", ""}, {"Point", "point"}, {"Comma", "comma"}}),
                 addSwitch("createMissing", "Create missin&g records", &Mapping::createMissing),
                 addSwitch("fillRequired", "&Fill required fields", &Mapping::fillRequired),
                 addSwitch("clearBlanks", "&Blank cells clear values", &Mapping::clearBlanks)} {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(4);
}

QWidget* FileSettings::addChoice(const QString& id, const QString& title,
                                 std::string Mapping::* setting,
                                 const QList<std::pair<QString, QString>>& options) {
    // Another encoding or delimiter than those offered can be typed.
    const bool needsReading = setting != &Mapping::decimal;
    auto* box = new QComboBox;
    box->setObjectName(id);
    box->setEditable(needsReading);
    box->setInsertPolicy(QComboBox::NoInsert);
    for (const auto& [text, value] : options) {
        box->addItem(text, value);
    }
    const auto take = [=, this] {
        const int offered = box->findText(box->currentText(), Qt::MatchFixedString);
        const QString value =
            offered >= 0 ? box->itemData(offered).toString() : box->currentText().trimmed();
        if (value.toStdString() != choices_.shared.*setting) {
            choices_.setShared(setting, value.toStdString());
            Q_EMIT edited(needsReading);
        }
    };
    connect(box, &QComboBox::activated, this, take);
    if (box->isEditable()) {
        connect(box->lineEdit(), &QLineEdit::editingFinished, this, take);
    }
    refreshers_.emplace_back([=, this] {
        if (const QString value = qt(choices_.shared.*setting); !box->hasFocus()) {
            box->setCurrentIndex(box->findData(value));
            box->setEditText(box->currentIndex() >= 0 ? box->itemText(box->currentIndex()) : value);
        }
    });
    QLabel* label = plainLabel(title, "muted");
    form_->addRow(label, box);
    label->setBuddy(box);
    return box;
}

QWidget* FileSettings::addSwitch(const QString& id, const QString& text, bool Mapping::* setting) {
    auto* box = new QCheckBox(text);
    box->setObjectName(id);
    connect(box, &QCheckBox::clicked, this, [=, this](bool isChecked) {
        choices_.setShared(setting, isChecked);
        Q_EMIT edited(false);
    });
    refreshers_.emplace_back([=, this] { box->setChecked(choices_.shared.*setting); });
    form_->addRow(box);
    return box;
}

void FileSettings::showFor(const std::string& fileName, const TablesPreview& preview) {
    std::ranges::for_each(refreshers_, &std::function<void()>::operator());
    const bool isText = !isWorkbookName(fileName);
    const bool isPo = isPoName(fileName);
    const bool isJson = preview.file && !isPo && preview.file->tables.front().entries;
    form_->setRowVisible(encoding_, isText);
    form_->setRowVisible(delimiter_, isText && !isPo && !isJson);
    for (QWidget* control : ofRecords_) {
        form_->setRowVisible(control, !isPo);
    }
}

} // namespace playbench::editor::ui
