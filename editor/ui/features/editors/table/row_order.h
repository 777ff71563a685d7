#pragma once

#include "editor/project/cells/columns.h"
#include "editor/ui/base/document/document.h"

/// Which rows a table shows, and in which order.
namespace playbench::editor::ui {

/// A cell as a number: its own, or what its formula comes to at wave and level 1. NaN otherwise.
double numberOfCell(const Document& document, const Location& cell);

/// Keeps the rows that meet every term of the filter. A term is a word, which the id or any cell
/// may hold, or a comparison such as `max_health>50` or `tier=rare`.
Status filterRows(const Document& document, const schema::Node& row, const QString& filter,
                  std::vector<Location>& rows);

/// By the field at `pointer`: numbers, then texts, then blanks.
void sortRows(const Document& document, const std::string& pointer, Qt::SortOrder order,
              std::vector<Location>& rows);

} // namespace playbench::editor::ui
