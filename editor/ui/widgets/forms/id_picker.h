#pragma once

#include "editor/ui/base/document/document.h"

#include <functional>

class QLineEdit;

namespace playbench::editor::ui {

/// What the keys of a map may be; empty if they are free.
QStringList keysFor(const Project& project, const schema::Node& map);

/// The ids of a type that can be referred to, sorted.
QStringList idsOf(const Project& project, const std::string& type);

/// Gives a line edit a list to pick from, which narrows while one types. `onPicked` runs after a
/// pick has been put into the line.
void attachPicker(QLineEdit* line, const std::function<QStringList()>& choices,
                  const std::function<void()>& onPicked);

} // namespace playbench::editor::ui
