#include "editor/ui/shell/workspace.h"

#include "editor/ui/look/elided_label.h"
#include "editor/ui/look/text.h"
#include "editor/ui/panels/table/table_view.h"

#include <QBoxLayout>

namespace playbench::editor::ui {

Workspace::Workspace(Document& document, const QList<QAction*>& recordActions) {
    setObjectName("page");
    setAttribute(Qt::WA_StyledBackground);
    QLabel* title = plainLabel({}, "heading");
    auto* description = new ElidedLabel({}, "muted");
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(10, 7, 10, 7);
    heading->setSpacing(10);
    heading->addWidget(title);
    heading->addWidget(description, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(new TableView(document, recordActions));
    connect(&document, &Document::selectionChanged, this, [&document, title, description] {
        if (const schema::Node* type =
                document.project().catalog().find(document.selection().key.type)) {
            title->setText(qt(type->title));
            description->setText(qt(type->description));
        }
    });
}

} // namespace playbench::editor::ui
