#pragma once

#include "editor/exchange/progress.h"

#include <optional>
#include <string>
#include <vector>

/// The text of gettext's PO files.
namespace playbench::editor {

/// Is known by its context and its source together.
struct PoEntry {
    std::string context = {};
    std::string source = {};
    /// With plural forms, the first.
    std::string text = {};
    /// Comments for the translator.
    std::vector<std::string> notes = {};
    std::string file = {};
    bool isFuzzy = false;
    /// Such as "c-format", which has gettext's tools check the placeholders. It is only written.
    std::string format = {};
    /// What a fuzzy entry was a translation of.
    std::optional<std::string> formerSource = {};
    bool hasPlural = false;
    /// Where its msgid is, from 1.
    int line = 0;

    bool isHeader() const { return context.empty() && source.empty(); }
};

/// Reads the bytes in `encoding` or, if that is empty, in the charset that the header declares.
/// Obsolete entries are left out. A failure's message starts with the line.
Result<std::vector<PoEntry>> readPo(const std::string& bytes, const std::string& encoding,
                                    const Progress& progress = {});

/// The value of one of the header's fields, such as "Language"; empty if there is none.
std::string poHeaderField(const std::vector<PoEntry>& entries, const std::string& name);

std::string poText(const std::vector<PoEntry>& entries);

} // namespace playbench::editor
