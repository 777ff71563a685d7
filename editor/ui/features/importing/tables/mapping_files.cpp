#include "editor/ui/features/importing/tables/mapping_files.h"

#include "editor/ui/base/look/text.h"

#include <QFileDialog>

namespace playbench::editor::ui {
namespace {

constexpr auto mappingFilter = "Mappings (*.json)";

} // namespace

std::optional<Mapping> askToLoadMapping(QWidget* parent, const QString& folder) {
    const QString file =
        QFileDialog::getOpenFileName(parent, "Load a mapping", folder, mappingFilter);
    if (file.isEmpty()) {
        return std::nullopt;
    }
    auto loaded = loadMapping(QFileInfo(file).filesystemFilePath());
    if (!loaded) {
        showError(parent, "The mapping cannot be loaded.", qt(loaded.error().message));
        return std::nullopt;
    }
    return std::move(*loaded);
}

void askToSaveMapping(QWidget* parent, const QString& folder, const QString& name,
                      const Mapping& mapping) {
    QDir().mkpath(folder);
    const QString file = QFileDialog::getSaveFileName(parent, "Save the mapping",
                                                      folder + "/" + name + ".json", mappingFilter);
    if (const Status saved =
            file.isEmpty() ? Done{} : saveMapping(QFileInfo(file).filesystemFilePath(), mapping);
        !saved) {
        showError(parent, "The mapping was not saved.", qt(saved.error().message));
    }
    // Succeeds only if nothing was put there.
    QDir().rmdir(folder);
}

} // namespace playbench::editor::ui
