#pragma once

#include "editor/ui/base/document/document.h"

class QWidget;

namespace playbench::editor::ui {

/// Stands for a field in which the selected rows differ.
constexpr auto mixedText = "Several values";

/// The widget that suits a field's schema, for forms and table cells alike. It applies every
/// keystroke to all selected rows, follows the document's changes, and takes its own back on
/// Escape.
QWidget* makeFieldEditor(Document& document, const Location& field, bool oneLine = false);

/// What Escape does, for a view that takes the key before the editor sees it.
void takeBackTyping(Document& document, const QWidget* editor);

/// Picks the `kind` of the variant at `field`.
QWidget* makeKindEditor(Document& document, const Location& field);

/// Renames the map entry at `entry`.
QWidget* makeKeyEditor(Document& document, const Location& entry);

} // namespace playbench::editor::ui
