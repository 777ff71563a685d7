#pragma once

#include "editor/project/compare/difference.h"

#include <QTreeWidget>

namespace playbench::editor::ui {

QIcon iconOfKind(RecordDifference::Kind kind);

/// Differences by record and field, for previews and the Changes panel.
class ChangeList : public QTreeWidget {
    Q_OBJECT

public:
    static constexpr std::size_t mostRecords = 500;

    ChangeList();

    /// `project` gives the fields their names. A long list is cut short, and says so. `more`
    /// counts patches that the caller has left out already.
    void showChanges(const Project& project, const std::vector<Patch>& patches,
                     std::size_t more = 0);
    /// Records that are new then come after all others.
    void listNewRecordsLast() { listsNewLast_ = true; }
    /// Stands in the middle while there is nothing to list.
    void setPlaceholder(const QString& text);

    /// Those of the current line; null if it is none.
    const RecordDifference* currentRecord() const;
    const FieldDifference* currentField() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<RecordDifference> differences_;
    QString placeholder_;
    bool listsNewLast_ = false;
};

} // namespace playbench::editor::ui
