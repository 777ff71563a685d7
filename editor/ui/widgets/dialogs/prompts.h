#pragma once

#include "runtime/base/result.h"

#include <QString>

#include <functional>
#include <optional>
#include <vector>

class QWidget;

/// The small questions that the editor asks.
namespace playbench::editor::ui {

/// Shows what `check` objects to while one types, and cannot be accepted until it has nothing.
std::optional<QString> askForName(QWidget* parent, const QString& title, const QString& question,
                                  const QString& suggestion,
                                  const std::function<Status(const QString&)>& check);

/// Asks before something that affects `items`. `verb` labels the button that goes ahead.
bool confirm(QWidget* parent, const QString& question, const std::vector<std::string>& items,
             const QString& verb);

} // namespace playbench::editor::ui
