#pragma once

#include "runtime/base/result.h"

#include <optional>
#include <string>
#include <vector>

namespace playbench::editor {

/// The text of gettext's PO files.

struct PoEntry {
    std::string context = {};
    std::string source = {};
    std::string text = {};
    /// Comments for the translator.
    std::vector<std::string> notes = {};
    std::string file = {};
    bool isFuzzy = false;
    /// What a fuzzy entry was a translation of.
    std::optional<std::string> formerSource = {};
    bool hasPlural = false;
    /// Where its msgid is, from 1.
    int line = 0;
};

/// Obsolete entries are left out. A failure's message starts with the line.
Result<std::vector<PoEntry>> parsePo(const std::string& text);

std::string poText(const std::vector<PoEntry>& entries);

} // namespace playbench::editor
