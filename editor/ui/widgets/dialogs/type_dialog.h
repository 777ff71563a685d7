#pragma once

#include "editor/project/refactor/migration.h"
#include "editor/ui/widgets/dialogs/dialog.h"

class QListWidget;

namespace playbench::editor::ui {

class FieldPage;

/// Makes or changes a type, or a team's fields on a built-in one, without JSON Schema. Before it
/// is accepted, it shows what would become of the records.
class TypeDialog : public Dialog {
    Q_OBJECT

public:
    TypeDialog(QWidget* parent, Project project, TypeOutline outline);

    /// Valid once it is accepted.
    const ChangeSet& changes() const { return changes_; }

    void accept() override;

private:
    QLayout* makeNames();
    QLayout* makeFieldList();
    void addField();
    void removeField();
    void moveField(int direction);
    void showFields(int current);
    void check();
    bool confirm(const Migration& migration);

    Project project_;
    TypeOutline outline_;
    ChangeSet changes_;
    QListWidget* fields_;
    FieldPage* page_;
};

} // namespace playbench::editor::ui
