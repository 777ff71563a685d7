#pragma once

#include "editor/ui/base/document/document.h"

/// Edits to a field of the current row that reach the same field in every selected row.
namespace playbench::editor::ui {

/// The field itself, and its like in the other selected rows that can have one.
std::vector<Location> fieldsLike(const Document& document, const Location& field);

/// Whether the selected rows show different values there.
bool isMixed(const Document& document, const Location& field);

/// Without a value, removes it.
Edit setInSelection(const Document& document, const Location& field,
                    const std::optional<Json>& value);

Edit editInSelection(const Document& document, const Location& field,
                     const std::function<Edit(const Project&, const Location&)>& edit);

} // namespace playbench::editor::ui
