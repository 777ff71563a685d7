#pragma once

#include <QWidget>

class QLineEdit;

namespace playbench::editor::ui {

class ChangeList;
struct TablesPreview;

/// What an import creates and changes, value by value. A list that is too long can be searched.
class PlannedChanges : public QWidget {
public:
    PlannedChanges();

    void showChanges(std::shared_ptr<const TablesPreview> preview);

private:
    void refresh();

    std::shared_ptr<const TablesPreview> preview_;
    ChangeList* list_;
    QLineEdit* filter_;
};

} // namespace playbench::editor::ui
