#pragma once

#include "editor/exchange/sheets/mapping.h"

#include <QString>

#include <optional>

class QWidget;

/// Asking where a mapping is kept. A failure is shown to the user.
namespace playbench::editor::ui {

std::optional<Mapping> askToLoadMapping(QWidget* parent, const QString& folder);
/// `name` is offered for the file, without its extension.
void askToSaveMapping(QWidget* parent, const QString& folder, const QString& name,
                      const Mapping& mapping);

} // namespace playbench::editor::ui
