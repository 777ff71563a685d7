#include "editor/ui/base/look/icons.h"
#include "editor/ui/features/importing/import_dialog.h"
#include "editor/ui/features/importing/links/linked_files.h"
#include "editor/ui/shell/feature_host.h"

#include <QAction>

namespace playbench::editor::ui {

/// The import dialog, and the files that stay linked after an import.
extern void addImporting(FeatureHost& host) {
    Document& document = host.document();
    QWidget& window = host.mainWindow();
    QAction* action = makeAction(&window, "import", "&Import sheet or map…",
                                 icon("box-arrow-in-down"), Qt::CTRL | Qt::Key_I);
    action->setIconText("Import");
    action->setEnabled(false);
    QObject::connect(action, &QAction::triggered, action,
                     [&window, &document] { askToImport(&window, document); });
    QObject::connect(&document, &Document::replaced, action,
                     [action, &document] { action->setEnabled(document.isOpen()); });
    host.addActions({ActionList::FileMenu, 10, 10}, {action});
    host.addActions({ActionList::TableBar, 10, 20}, {action});

    const auto* links = new LinkedFiles(document, window);
    host.addActions({ActionList::FileMenu, 10, 30}, {links->action()});
    host.addStatusWidget(10, links->notice());
}

} // namespace playbench::editor::ui
