#include "editor/ui/dialogs/map_dialog.h"

#include "editor/exchange/maps/map_import.h"
#include "editor/ui/dialogs/dialog.h"
#include "editor/ui/look/icons.h"
#include "editor/ui/look/text.h"

#include <QLabel>
#include <QListWidget>
#include <QVBoxLayout>

namespace playbench::editor::ui {

namespace {

QListWidget* makeList(const char* name) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setWordWrap(true);
    list->setSpacing(2);
    list->setIconSize({14, 14});
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

bool confirm(QWidget* parent, const QString& name, const MapPlan& plan) {
    Dialog dialog(parent, "Import " + name, "Import");
    dialog.resize(680, plan.diagnostics.empty() ? 320 : 520);
    QListWidget* files = makeList("files");
    const auto addFile = [&](const std::string& file, bool isNew) {
        new QListWidgetItem(isNew ? icon("plus-circle", &Theme::good)
                                  : icon("pencil", &Theme::accent),
                            qt(file + (isNew ? "" : "  (updated)")), files);
    };
    for (const Patch& patch : plan.changes.patches) {
        addFile(patch.key.file(), !patch.before);
    }
    for (const FileChange& image : plan.images) {
        addFile(image.file, !image.before);
    }
    dialog.body()->addWidget(paragraph(
        qt(plan.summary() + ".") +
        (plan.images.empty() ? "" : " Images are copied at once, and Undo leaves them.")));
    dialog.body()->addWidget(files, 1);
    if (!plan.diagnostics.empty()) {
        QListWidget* notes = makeList("notes");
        for (const Diagnostic& note : plan.diagnostics) {
            new QListWidgetItem(iconOf(note.severity), qt(note.message), notes);
        }
        dialog.body()->addWidget(paragraph("Not carried over in full:"));
        dialog.body()->addWidget(notes, 1);
    }
    dialog.setObjection(files->count() == 0 ? "The project has all of this already." : "");
    return dialog.exec() == QDialog::Accepted;
}

} // namespace

void askToImportMap(QWidget* parent, Document& document, const std::filesystem::path& file) {
    document.settle();
    const auto plan = planMapImport(document.project(), file);
    if (plan && !confirm(parent, qt(file.filename().string()), *plan)) {
        return;
    }
    if (const Status copied = plan ? commitFiles(document.folder(), plan->images) : plan.error();
        !copied) {
        showError(parent, "The map cannot be imported.", qt(copied.error().message));
    } else if (document.apply(plan->changes) && !plan->changes.patches.empty()) {
        document.select({plan->changes.patches.front().key});
        Q_EMIT document.notified(qt("Imported: " + plan->summary() + "."));
    }
}

} // namespace playbench::editor::ui
