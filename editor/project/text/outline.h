#pragma once

#include "editor/project/record.h"

#include <map>

namespace playbench::editor {

/// Where the values of a JSON text are, and where it stops being JSON. It costs a second parse,
/// so it is made only for files that have diagnostics.
class Outline {
public:
    /// What the parser had read when it gave up. Offsets are in bytes.
    struct Break {
        /// The end of the last good token.
        std::size_t after = 0;
        /// The innermost bracket that is still open.
        std::optional<std::size_t> bracket;
        /// Whether the last good token was a key.
        bool afterKey = false;
        /// nlohmann's own account.
        std::string cause;
    };

    explicit Outline(std::string text);

    const std::string& text() const { return text_; }
    const std::optional<Break>& failure() const { return failure_; }

    Position positionAt(std::size_t offset) const;

    /// Of the value or its key; of the nearest enclosing value if the text has none there.
    Position positionOf(std::string pointer, bool inKey) const;

private:
    class Reader;

    struct Offsets {
        std::size_t key = 0;
        std::size_t value = 0;
    };

    std::string text_;
    std::map<std::string, Offsets> offsets_;
    /// Known positions by offset: the start of each line, and steps along a long one.
    std::map<std::size_t, Position> landmarks_;
    std::optional<Break> failure_;
};

} // namespace playbench::editor
