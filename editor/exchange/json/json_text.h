#pragma once

#include "editor/exchange/progress.h"
#include "runtime/content/json.h"

#include <map>

/// JSON as games keep it: with comments and trailing commas, or with a value on each line.
namespace playbench::editor {

/// The order in which a text has its objects' keys, which a `Json` forgets. The entries of a list
/// share one order.
struct KeyOrder {
    std::vector<std::string> keys;
    /// For each key, the order inside its value.
    std::map<std::string, std::unique_ptr<KeyOrder>> inner;

    /// One without keys if there is no such key.
    const KeyOrder& of(const std::string& key) const;
};

struct JsonText {
    JsonPtr value;
    KeyOrder order;
};

/// A text whose first line is a whole object, and which goes on, is taken for JSON Lines.
Result<JsonText> parseJsonText(std::string text, const Progress& progress);

/// A list with an entry for each line, which is null for a blank one.
Result<JsonText> parseJsonLines(std::string text, const Progress& progress);

} // namespace playbench::editor
