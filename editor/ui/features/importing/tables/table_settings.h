#pragma once

#include "editor/exchange/files/import.h"
#include "editor/ui/features/importing/tables/table_choices.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace playbench::editor::ui {

/// What one table is imported as, and how its cells are read.
class TableSettings : public QWidget {
    Q_OBJECT

public:
    explicit TableSettings(const Project& project);

    /// `table` and `plan` may be null. What is being typed stays, unless the entry is `isAnother`.
    void showEntry(const TableEntry& entry, const Table* table, const ImportPlan* plan,
                   bool isAnother);

Q_SIGNALS:
    void typeChosen(const std::string& type);
    void rangeTyped(const std::string& range);
    /// Of the mapping, only `records`, `headerRow` and `skipRows` count.
    void readingChosen(const playbench::editor::Mapping& reading);

private:
    void takeType();
    void takeRange();
    void takeReading();

    QComboBox* type_;
    QLineEdit* range_;
    QComboBox* records_;
    QSpinBox* header_;
    QSpinBox* skipped_;
    /// As they were last shown or sent.
    QString knownType_;
    QString knownRange_;
};

} // namespace playbench::editor::ui
