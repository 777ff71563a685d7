#pragma once

#include "runtime/content/json.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace playbench::editor {

constexpr std::string_view schemaFolder = "schemas";

/// Names one record. project.json is the record project/project.
struct RecordKey {
    std::string type;
    std::string id;

    static RecordKey project();
    /// The team's schema for a type. Each file of schemas/ is a record, such as "factions.schema".
    static RecordKey schemaFor(std::string_view type);
    /// From "enemies/walker" or "project".
    static RecordKey parse(std::string_view name);

    bool isSchema() const { return type == schemaFolder; }

    /// "enemies/walker"
    std::string name() const;
    /// "enemies/walker.json", relative to the project.
    std::string file() const;

    friend auto operator<=>(const RecordKey&, const RecordKey&) = default;
};

struct RecordKeyHash {
    std::size_t operator()(const RecordKey& key) const {
        return std::hash<std::string>()(key.id) * 31 + std::hash<std::string>()(key.type);
    }
};

/// A type, a record or a field. With an empty id it is the type alone.
struct Location {
    RecordKey key;
    std::string pointer = {};

    friend auto operator<=>(const Location&, const Location&) = default;
};

enum class Severity : std::uint8_t { Error, Warning, Advice };

std::string_view nameOf(Severity severity);

/// Sorts errors before warnings, and those before advice.
constexpr bool isMoreSevere(Severity one, Severity other) {
    return one != other && (one == Severity::Error || other == Severity::Advice);
}

/// From 1. Columns count characters.
struct Position {
    int line = 1;
    int column = 1;

    friend auto operator<=>(Position, Position) = default;
};

/// The one obvious way to settle a diagnostic. It is data, so that diagnostics stay values.
struct Fix {
    enum class Kind : std::uint8_t {
        Set,
        Append,
        Rename,
        Remove,
        CreateRecord,
        DeleteRecord,
        AssignIds
    };

    std::string label;
    Kind kind = Kind::Set;
    RecordKey record;
    std::string pointer = {};
    /// The value as JSON, or the new key.
    std::string text = {};

    friend bool operator==(const Fix&, const Fix&) = default;
};

struct Diagnostic {
    std::string code;
    Severity severity = Severity::Error;
    std::string message;
    /// Empty for a file that is no record.
    RecordKey record = {};
    /// Relative to the project.
    std::string file = {};
    std::string pointer = {};
    /// Whether the fault is in the key at `pointer`, not in its value.
    bool inKey = false;
    Position position = {};
    std::optional<Fix> fix = {};

    friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// "file:line:column: severity: message [code]"
std::string describe(const Diagnostic& diagnostic);

/// One file of a project, as it was authored. Immutable.
struct Record {
    RecordKey key;
    /// Null if the file cannot be read or does not parse.
    JsonPtr value;
    /// What the file holds, or will hold once saved. Empty if it cannot be read.
    std::optional<std::string> bytes;
    /// What is wrong with the text itself.
    std::vector<Diagnostic> faults = {};

    /// Whether its fields can be edited: writing it back would lose nothing.
    bool isEditable() const;
};

using RecordPtr = std::shared_ptr<const Record>;

struct UnicodeText {
    /// UTF-8, with U+FFFD for each invalid character.
    std::string text;
    bool isValid = true;
};

/// Reads the bytes as UTF-8, unless a byte order mark names another encoding.
UnicodeText decodeUnicode(const std::string& bytes);

/// The file's text in UTF-8. Empty if the bytes are in no Unicode encoding.
std::optional<std::string> fileTextOf(const Record& record);

/// As JSON on one line, cut short if it is long; "nothing" for null.
std::string briefly(const JsonPtr& value);

} // namespace playbench::editor
