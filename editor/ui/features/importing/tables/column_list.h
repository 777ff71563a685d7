#pragma once

#include "editor/exchange/sheets/import_plan.h"

#include <QTreeWidget>

class QComboBox;

namespace playbench::editor::ui {

/// A table's columns, each with a choice of the field that it goes to.
class ColumnList : public QTreeWidget {
    Q_OBJECT

public:
    ColumnList();

    /// Null empties it.
    void showColumns(const ImportPlan* plan);

Q_SIGNALS:
    /// An empty field leaves the column out.
    void fieldChosen(const std::string& header, const std::string& field);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QComboBox* choiceIn(int row) const;
    void addChoicesInSight();
    void showField(int row);

    std::vector<ImportPlan::Column> columns_;
    std::vector<std::string> fields_;
};

} // namespace playbench::editor::ui
