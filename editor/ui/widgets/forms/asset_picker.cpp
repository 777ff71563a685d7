#include "editor/ui/widgets/forms/asset_picker.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/forms/id_picker.h"
#include "runtime/base/files.h"

#include <QAction>
#include <QDirIterator>
#include <QFileDialog>
#include <QLineEdit>

namespace playbench::editor::ui {
namespace {

QStringList patternsOf(const std::string& kind) {
    if (kind == "font") {
        return {"*.ttf", "*.otf", "*.ttc"};
    }
    return kind == "image" ? QStringList{"*.png", "*.jpg", "*.jpeg", "*.aseprite", "*.ase"}
                           : QStringList{"*.wav", "*.ogg", "*.flac", "*.mp3"};
}

QStringList assetsIn(const QDir& project, const QStringList& patterns) {
    QStringList paths;
    for (QDirIterator files(project.filePath("assets"), patterns, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        paths += project.relativeFilePath(files.next());
    }
    paths.sort();
    return paths;
}

/// The path that the file has in the project, after copying it if it lies outside. Another file
/// of the same name is never replaced.
Result<QString> bringIn(const QDir& project, const QFileInfo& file) {
    if (QString inside = project.relativeFilePath(file.canonicalFilePath());
        inside.startsWith("assets/")) {
        return inside;
    }
    const auto bytes = readFile(file.filesystemFilePath());
    if (!bytes) {
        return bytes.error();
    }
    QString path = "assets/" + file.fileName();
    for (int number = 2; project.exists(path); ++number) {
        if (const auto present = readFile(QFileInfo(project, path).filesystemFilePath());
            present && *present == *bytes) {
            return path;
        }
        path = "assets/" + file.completeBaseName() + "_" + QString::number(number) + "." +
               file.suffix();
    }
    const Status written =
        writeFileAtomically(QFileInfo(project, path).filesystemFilePath(), *bytes);
    return written ? Result<QString>(path) : written.error();
}

} // namespace

void attachAssetPicker(Document& document, QLineEdit* line, const std::string& kind,
                       const std::function<void(const QString&)>& onPicked) {
    const QStringList patterns = patternsOf(kind);
    const QDir project(document.folder());
    attachPicker(
        line, [project, patterns] { return assetsIn(project, patterns); },
        [line, onPicked] { onPicked(line->text()); });
    QAction* browse =
        line->addAction(icon("folder2-open", &Theme::muted), QLineEdit::TrailingPosition);
    browse->setObjectName("browse");
    browse->setToolTip("Copy a file into the project, and use it");
    QObject::connect(browse, &QAction::triggered, line, [&document, line, kind, onPicked] {
        if (const auto path = askForAsset(line->window(), document, kind)) {
            onPicked(*path);
        }
    });
}

std::optional<QString> askForAsset(QWidget* window, const Document& document,
                                   const std::string& kind) {
    const QString file = QFileDialog::getOpenFileName(window, "Choose a file", {},
                                                      "Files (" + patternsOf(kind).join(' ') + ")");
    if (file.isEmpty()) {
        return std::nullopt;
    }
    const auto path = bringIn(QDir(document.folder()), QFileInfo(file));
    if (!path) {
        showError(window, "The file was not copied.", qt(path.error().message));
    }
    return path ? std::optional(*path) : std::nullopt;
}

} // namespace playbench::editor::ui
