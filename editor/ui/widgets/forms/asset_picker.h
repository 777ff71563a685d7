#pragma once

#include "editor/ui/base/document/document.h"

#include <functional>

class QLineEdit;

namespace playbench::editor::ui {

/// Gives a line edit a list of the project's images or sounds, and a button that copies a file
/// into the project. `onPicked` gets the asset's path.
void attachAssetPicker(Document& document, QLineEdit* line, const std::string& kind,
                       const std::function<void(const QString&)>& onPicked);

/// Asks for a file, copies it into the project if it lies outside, and returns its path there.
std::optional<QString> askForAsset(QWidget* window, const Document& document,
                                   const std::string& kind);

} // namespace playbench::editor::ui
