#pragma once

#include "runtime/base/result.h"
#include "runtime/content/json.h"

#include <filesystem>
#include <map>
#include <set>
#include <vector>

namespace playbench::editor {

/// How a sheet is to be read. Whatever is empty or 0 is worked out from the sheet.
struct Mapping {
    /// Pointers, by the TYPE/ID of their record.
    using Places = std::map<std::string, std::set<std::string>>;

    /// "enemies", or "wave_tables/main" for the rows of one record.
    std::string type = {};
    /// The field of each header that does not name its own. An empty one leaves the column out.
    std::map<std::string, std::string> columns = {};
    std::string encoding = {};
    /// "comma", "semicolon", "tab" or the character itself.
    std::string delimiter = {};
    /// "point" or "comma".
    std::string decimal = {};
    /// Which sheet of a workbook, or list of a JSON file, holds the rows.
    std::string table = {};
    /// The cells that hold the table, such as "A5:D20".
    std::string range = {};
    /// Whether the records are "rows" or "columns".
    std::string records = {};
    /// The row's number in the sheet, from 1. Where records are columns, that of a column.
    int headerRow = 0;
    /// Below the header.
    int skipRows = 0;
    /// Whether a blank cell removes the value that a record has.
    bool clearBlanks = false;
    /// Whether a new record gets a starting value for a required field that the sheet lacks.
    bool fillRequired = false;
    /// Whether the records that the sheet refers to and that do not exist are made too.
    bool createMissing = false;
    /// The tables to import together. Each takes the settings above that it does not give itself.
    std::vector<Mapping> tables = {};
    /// Where a linked file had a value the last time, so that a blank cell now removes it. It may
    /// be null, and is never saved.
    std::shared_ptr<const Places> formerlyFilled = {};

    /// Whether a blank cell removes the value at this place of the record TYPE/ID.
    bool clears(const std::string& record, const std::string& pointer) const;

    friend bool operator==(const Mapping&, const Mapping&) = default;
};

/// The settings that differ from their defaults, under the names that a file has for them.
Json mappingAsJson(const Mapping& mapping);
Result<Mapping> mappingFromJson(const Json& settings);

/// Also takes a file that holds only an object from header to field.
Result<Mapping> loadMapping(const std::filesystem::path& file);
Status saveMapping(const std::filesystem::path& file, const Mapping& mapping);

/// `base`, with what `over` sets.
Mapping combined(Mapping base, const Mapping& over);

} // namespace playbench::editor
