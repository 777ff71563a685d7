#pragma once

#include "runtime/content/fields.h"

#include <QColor>

namespace playbench::editor::ui {

inline QColor colorOf(content::Color color) {
    return {color.red, color.green, color.blue};
}

} // namespace playbench::editor::ui
