#include "editor/exchange/json/castle_tables.h"

#include "editor/exchange/json/json_tables.h"
#include "runtime/base/wording.h"

#include <QString>

#include <set>

namespace playbench::editor {
namespace {

/// Turns the lines of one sheet into the values that Playbench stores.
class LineReader {
public:
    LineReader(const CastleModel& model, std::string fileName, std::string sheet)
        : model_(model), fileName_(std::move(fileName)), sheet_(std::move(sheet)) {}

    /// A failure's message starts with the column.
    Result<Json> groupOf(const CastleColumns& columns, const Json& line) {
        if (!line.is_object()) {
            return Error{inQuotes(line.dump()) + " is not a group of values."};
        }
        Json group = Json::object();
        for (const auto& member : line.items()) {
            const auto column = std::ranges::find(columns, member.key(), &CastleColumn::name);
            if (column == columns.end()) {
                note("left-out", inQuotes(member.key()) + " is no column, so it is left out.");
            } else if (const Status put = putInto(group, *column, member.value()); !put) {
                return put.error();
            }
        }
        return group;
    }

    void note(const std::string& code, const std::string& message) {
        if (noted_.insert(message).second) {
            notes_.push_back(leftOutOf(fileName_, "Sheet " + inQuotes(sheet_) + ": " + message));
            notes_.back().code = code;
        }
    }

    const std::vector<Diagnostic>& notes() const { return notes_; }

private:
    Status putInto(Json& group, const CastleColumn& column, const Json& written) {
        // CastleDB starts a reference as an empty text.
        const bool isName = column.kind == CastleKind::Reference || column.kind == CastleKind::Id;
        if (written.is_null() || (isName && written == Json(""))) {
            return Done{};
        }
        auto value = valueOf(column, written);
        if (!value) {
            return Error{inQuotes(column.name) + ": " + value.error().message};
        }
        group[column.key] = std::move(*value);
        return Done{};
    }

    Result<Json> valueOf(const CastleColumn& column, const Json& written) {
        switch (column.kind) {
        case CastleKind::Enumeration:
            return choiceOf(column, written);
        case CastleKind::Flags:
            return flagsOf(column, written);
        case CastleKind::Color:
            return colorOf(written);
        case CastleKind::List:
            return entriesOf(model_.sheets.at(column.target), written);
        case CastleKind::Properties:
        case CastleKind::Polymorph:
            return groupOf(model_.sheets.at(column.target), written);
        case CastleKind::Custom:
            return variantOf(column.target, written);
        case CastleKind::Image:
        case CastleKind::Layer:
        case CastleKind::TileLayer:
        case CastleKind::Unknown:
            note("kept-unused", "The column " + inQuotes(column.name) +
                                    " is kept as CastleDB stores it. Playbench cannot show it.");
            return written;
        default:
            return written;
        }
    }

    static Result<Json> choiceOf(const CastleColumn& column, const Json& written) {
        if (written.is_string()) {
            return written;
        }
        if (!written.is_number_unsigned() ||
            written.get<std::uint64_t>() >= column.choices.size()) {
            return Error{inQuotes(written.dump()) + " is the number of none of its " +
                         countOf(column.choices.size(), "value") + "."};
        }
        return Json(column.choices[written.get<std::size_t>()]);
    }

    static Result<Json> flagsOf(const CastleColumn& column, const Json& written) {
        // They are the bits of a signed 32-bit number.
        auto bits = written.is_number_integer() ? written.get<std::uint32_t>() : 0U;
        Json names = Json::array();
        for (const std::string& name : column.choices) {
            if ((bits & 1U) != 0) {
                names.push_back(name);
            }
            bits >>= 1U;
        }
        if (!written.is_number_integer() || bits != 0) {
            return Error{inQuotes(written.dump()) + " is no combination of its " +
                         countOf(column.choices.size(), "flag") + "."};
        }
        return names;
    }

    Result<Json> colorOf(const Json& written) {
        constexpr std::uint32_t opaque = 0xFF000000;
        if (!written.is_number_integer()) {
            return Error{inQuotes(written.dump()) + " is not the number of a color."};
        }
        const auto bits = written.get<std::uint32_t>();
        if ((bits & opaque) != 0 && (bits & opaque) != opaque) {
            note("left-out", "The transparency of colors is left out.");
        }
        return Json(QString::asprintf("#%06x", bits & ~opaque).toStdString());
    }

    Result<Json> entriesOf(const CastleColumns& columns, const Json& written) {
        if (!written.is_array()) {
            return Error{inQuotes(written.dump()) + " is not a list."};
        }
        Json entries = Json::array();
        for (const Json& line : written) {
            auto entry = groupOf(columns, line);
            if (!entry) {
                return entry;
            }
            entries.push_back(std::move(*entry));
        }
        return entries;
    }

    /// It is written as a list: the number of its case, and then the case's arguments.
    Result<Json> variantOf(const std::string& type, const Json& written) {
        const std::vector<CastleCase>& cases = model_.customTypes.at(type);
        const bool hasCase = written.is_array() && !written.empty() &&
                             written.front().is_number_unsigned() &&
                             written.front().get<std::uint64_t>() < cases.size();
        const CastleCase* chosen = hasCase ? &cases[written.front().get<std::size_t>()] : nullptr;
        if (chosen == nullptr || written.size() - 1 > chosen->arguments.size()) {
            return Error{inQuotes(written.dump()) + " is no case of " + inQuotes(type) + "."};
        }
        Json variant = {{"kind", chosen->name}};
        for (std::size_t index = 1; index < written.size(); ++index) {
            if (const Status put = putInto(variant, chosen->arguments[index - 1], written[index]);
                !put) {
                return put.error();
            }
        }
        return variant;
    }

    const CastleModel& model_;
    std::string fileName_;
    std::string sheet_;
    std::set<std::string> noted_;
    std::vector<Diagnostic> notes_;
};

Result<Table> tableOfCastleSheet(const std::string& fileName, const Json& sheet,
                                 const CastleModel& model, const Progress& progress) {
    const std::string name = textOf(sheet, "name");
    const CastleColumns& columns = model.sheets.at(name);
    const Json& lines = listIn(sheet, "lines");
    LineReader reader(model, fileName, name);
    if (const Json* files = findValue(sheet, "/props/dataFiles");
        files != nullptr && files->is_string()) {
        reader.note("left-out", "Its lines are in other files, so they are left out.");
    }
    std::vector<std::pair<int, Json>> objects;
    for (const Json& line : lines) {
        const int number = static_cast<int>(objects.size()) + 1;
        if (const Status goesOn = progress.report("Reading the file", number, lines.size());
            !goesOn) {
            return goesOn.error();
        }
        auto object = reader.groupOf(columns, line);
        if (!object) {
            return Error{"Sheet " + inQuotes(name) + ", line " + std::to_string(number) + ", " +
                         object.error().message};
        }
        objects.emplace_back(number, std::move(*object));
    }
    std::vector<std::string> headers(columns.size());
    std::ranges::transform(columns, headers.begin(), &CastleColumn::key);
    return tableOfObjects(fileName, name, std::move(headers), std::move(objects), reader.notes());
}

} // namespace

bool isCastleFile(const Json& file) {
    return file.contains("sheets") && (file.contains("customTypes") ||
                                       findValue(file, "/sheets/0/columns/0/typeStr") != nullptr);
}

Result<std::vector<Table>> readCastleTables(const std::string& fileName, const Json& file,
                                            const CastleModel& model, const Progress& progress) {
    constexpr std::size_t mostSheets = 1000;
    std::vector<Table> tables;
    for (const Json& sheet : listIn(file, "sheets")) {
        if (textOf(sheet, "name").find('@') != std::string::npos) {
            continue;
        }
        auto table = tables.size() < mostSheets
                         ? tableOfCastleSheet(fileName, sheet, model, progress)
                         : Error{"It has more than the limit of 1,000 tables."};
        if (!table) {
            return table.error();
        }
        tables.push_back(std::move(*table));
    }
    return tables;
}

} // namespace playbench::editor
