#pragma once

#include "editor/project/resolved_project.h"

#include <QString>

#include <set>

namespace playbench::editor::dialogue {

struct Completion {
    /// It replaces the word before the cursor.
    QString text;
    QString help;
};

struct Completions {
    /// Where that word starts.
    qsizetype start = 0;
    std::vector<Completion> list;
};

/// What can follow `before`, the part of a condition or action up to the cursor: words of the
/// language, or after a colon ids, objectives and `flags`. Those that start with the word come
/// first.
Completions completeScript(const ResolvedProject& project, const QString& before, bool isAction,
                           const std::set<std::string>& flags);

} // namespace playbench::editor::dialogue
