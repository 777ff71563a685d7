#pragma once

#include "editor/project/compare/difference.h"
#include "editor/project/compare/merge.h"

#include <QString>

namespace playbench::editor::ui {

/// On one line, or "Not there".
QString briefValue(const JsonPtr& value);

/// A change that only their side made, as a line in the review of a merge.
struct TakenLine {
    RecordDifference::Kind kind;
    Conflict values;
    QString field;
    QString outcome;
};

/// One for each field that changes, or one for the whole record.
std::vector<TakenLine> takenLines(const Project& project, const RecordDifference& difference);

} // namespace playbench::editor::ui
