#include "editor/ui/features/importing/tables/table_settings.h"

#include "editor/project/strings.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/page/import_widgets.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace playbench::editor::ui {
namespace {

void setUpCount(QSpinBox* box, const QString& id, const QString& zeroText) {
    box->setObjectName(id);
    box->setMaximum(999'999);
    box->setSpecialValueText(zeroText);
}

} // namespace

TableSettings::TableSettings(const Project& project)
    : type_(new QComboBox), range_(new QLineEdit), records_(new QComboBox), header_(new QSpinBox),
      skipped_(new QSpinBox) {
    type_->setObjectName("type");
    type_->setEditable(true);
    type_->setInsertPolicy(QComboBox::NoInsert);
    type_->setCompleter(nullptr);
    for (const std::string& type : schema::keysOf(project.catalog().types())) {
        type_->addItem(qt(type));
    }
    type_->addItem(qt(stringsName));
    type_->setCurrentIndex(-1);
    type_->lineEdit()->setPlaceholderText("Choose a type, or name a new one");
    type_->setToolTip("A name that the project lacks makes a new type. For the waves of one table, "
                      "write wave_tables/ID, and for translations strings.");
    range_->setObjectName("range");
    range_->setPlaceholderText("Automatic");
    range_->setToolTip("Such as B3:F20. B3:F goes on to the last row. Empty it to have the sheet's "
                       "tables found again.");
    records_->setObjectName("records");
    records_->addItem("Automatic", "");
    records_->addItem("In rows", "rows");
    records_->addItem("In columns", "columns");
    setUpCount(header_, "headerRow", "Automatic");
    setUpCount(skipped_, "skipRows", "None");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addWidget(titledPane("Import &as", type_), 3);
    layout->addWidget(titledPane("C&ells", range_, "muted"), 2);
    layout->addWidget(titledPane("&Records", records_, "muted"), 2);
    layout->addWidget(titledPane("&Header", header_, "muted"), 2);
    layout->addWidget(titledPane("S&kip after header", skipped_, "muted"), 2);
    layout->addStretch(0);
    connect(type_, &QComboBox::activated, this, &TableSettings::takeType);
    connect(type_->lineEdit(), &QLineEdit::editingFinished, this, &TableSettings::takeType);
    connect(range_, &QLineEdit::editingFinished, this, &TableSettings::takeRange);
    connect(records_, &QComboBox::activated, this, &TableSettings::takeReading);
    connect(header_, &QSpinBox::valueChanged, this, &TableSettings::takeReading);
    connect(skipped_, &QSpinBox::valueChanged, this, &TableSettings::takeReading);
}

void TableSettings::showEntry(const TableEntry& entry, const Table* table, const ImportPlan* plan,
                              bool isAnother) {
    const QSignalBlocker quiet(this);
    const Mapping& mapping = entry.mapping;
    if (std::exchange(knownType_, qt(mapping.type)) != knownType_ || isAnother) {
        type_->setCurrentIndex(type_->findText(knownType_));
        type_->setEditText(knownType_);
    }
    if (std::exchange(knownRange_, qt(mapping.range)) != knownRange_ || isAnother) {
        range_->setText(knownRange_);
    }
    const bool wasRead = plan != nullptr && !plan->reading.headerLines.empty();
    const bool isTransposed = wasRead ? plan->reading.isTransposed : mapping.records == "columns";
    const QString found = isTransposed ? "Automatic: in columns" : "Automatic: in rows";
    records_->setItemText(0, wasRead && mapping.records.empty() ? found : "Automatic");
    records_->setCurrentIndex(records_->findData(qt(mapping.records)));
    if (const QString prefix = isTransposed ? "Column " : "Row "; header_->prefix() != prefix) {
        header_->setPrefix(prefix);
    }
    header_->setValue(mapping.headerRow);
    skipped_->setValue(mapping.skipRows);
    const bool hasCells = table != nullptr && table->worksheet;
    for (const QWidget* control : QWidgetList{range_, records_, header_, skipped_}) {
        control->parentWidget()->setVisible(hasCells);
    }
    static_cast<QHBoxLayout*>(layout())->setStretch(layout()->count() - 1, hasCells ? 0 : 8);
}

void TableSettings::takeType() {
    const QString typed = type_->currentText().trimmed();
    if (std::exchange(knownType_, typed) != typed) {
        Q_EMIT typeChosen(typed.toStdString());
    }
}

void TableSettings::takeRange() {
    const QString typed = range_->text().trimmed();
    if (std::exchange(knownRange_, typed) != typed) {
        Q_EMIT rangeTyped(typed.toStdString());
    }
}

void TableSettings::takeReading() {
    Q_EMIT readingChosen({.records = records_->currentData().toString().toStdString(),
                          .headerRow = header_->value(),
                          .skipRows = skipped_->value()});
}

} // namespace playbench::editor::ui
