#include "editor/exchange/sheets/records/row_identifier.h"

#include "editor/exchange/sheets/records/repeated_ids.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/cells/cell_text.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace playbench::editor {
namespace {

bool isAllDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isWordy(const Json& cell) {
    const std::string text = cell.is_string() ? cell.get<std::string>() : "";
    const NumberReadings readings = readingsOf(text);
    return !text.empty() && !readings.withPoint && !readings.withComma && !readTruth(text);
}

/// From the first text in the row, which is usually its name. Empty if there is none.
std::string madeUpId(const Sheet::Row& row) {
    constexpr std::size_t longestName = 40;
    for (const Json& cell : row.cells) {
        if (std::string id = isWordy(cell) ? idInCell(cell) : "";
            !id.empty() && id.size() <= longestName) {
            return id;
        }
    }
    return "";
}

class RowIdentifier {
public:
    RowIdentifier(const Matching& matching, const Sheet& sheet, const std::string& type,
                  std::vector<Diagnostic>& diagnostics)
        : matching_(matching), project_(matching.project), sheet_(sheet), type_(type),
          column_(*matching.idColumn), diagnostics_(diagnostics), rows_(sheet.rows.size()) {}

    std::vector<RecordRows> identify() {
        deriveIds();
        matchRepeatedIds();
        for (const auto step : {&RowIdentifier::keepWrittenId, &RowIdentifier::keepIdWithSameName,
                                &RowIdentifier::findByName, &RowIdentifier::settleRest,
                                &RowIdentifier::warnOfLookalike, &RowIdentifier::warnOfStranger}) {
            for (std::size_t index = 0; index < rows_.size(); ++index) {
                (this->*step)(sheet_.rows[index], rows_[index]);
            }
        }
        std::vector<RecordRows> records;
        records.reserve(rows_.size());
        for (Identity& row : rows_) {
            records.push_back({std::move(row.id), {records.size()}});
        }
        return records;
    }

private:
    struct Identity {
        std::string id;
        /// What its cell gives; empty if nothing.
        std::string written;
        /// Whether the id depends on where the row stands, and not only on what it holds.
        bool isByOrder = false;
        /// Whether other texts than its cell's give that id too, as "Tank+" and "Tank" do.
        bool isLossy = false;
        bool isSettled = false;
        /// The column whose value tells which record it is, when its id cannot.
        std::optional<std::size_t> nameColumn = {};
    };

    /// A column's texts, in lower case.
    struct NameIndex {
        std::unordered_map<std::string, std::vector<std::string>> records;
        std::unordered_map<std::string, std::size_t> rows;
    };

    std::string freeId(const std::string& stem, bool avoidsRecords) {
        std::string id = stem;
        while ((avoidsRecords && !project_.namesakes({type_, id}).empty()) ||
               !used_.insert(lowerCase(id)).second) {
            id = stem + "_" + std::to_string(++suffixes_.try_emplace(stem, 1).first->second);
        }
        return id;
    }

    /// What the sheet alone gives.
    void deriveIds() {
        std::unordered_set<std::string> exact;
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            Identity& row = rows_[index];
            const Json& cell = sheet_.rows[index].cells[column_];
            row.written = idInCell(cell);
            row.isLossy = !row.written.empty() && idLosesMeaning(textOfCell(cell));
            used_.insert(lowerCase(row.written));
            if (!row.isLossy) {
                exact.insert(lowerCase(row.written));
            }
        }
        std::unordered_set<std::string> given;
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            Identity& row = rows_[index];
            row.id = row.written;
            if (row.id.empty() || given.contains(lowerCase(row.id)) ||
                (row.isLossy && exact.contains(lowerCase(row.id)))) {
                const std::string stem = row.id.empty() ? madeUpId(sheet_.rows[index]) : row.id;
                row.id = freeId(stem.empty() ? "row_" + std::to_string(index + 1) : stem, false);
                row.isByOrder = row.id != stem;
            }
            given.insert(lowerCase(row.id));
            if (const auto known = project_.namesakes({type_, row.id});
                !known.empty() && !project_.find({type_, row.id})) {
                row.id = known.front()->key.id;
            }
            row.nameColumn = nameColumnOf(sheet_.rows[index], row);
        }
    }

    void matchRepeatedIds() {
        std::unordered_map<std::string, std::vector<std::size_t>> repeats;
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            if (!rows_[index].written.empty()) {
                repeats[lowerCase(trimmed(textOfCell(sheet_.rows[index].cells[column_])))]
                    .push_back(index);
            }
        }
        std::erase_if(repeats, [](const auto& entry) { return entry.second.size() < 2; });
        for (const auto& [written, rows] : repeats) {
            std::vector<std::string> ids(rows.size());
            std::ranges::transform(rows, ids.begin(), [&](auto row) { return rows_[row].id; });
            ids = dealRepeatedIds(matching_, sheet_, type_, rows, std::move(ids));
            for (std::size_t index = 0; index < rows.size(); ++index) {
                Identity& row = rows_[rows[index]];
                row.id = std::move(ids[index]);
                row.isByOrder = lowerCase(row.id) != lowerCase(row.written);
            }
        }
    }

    bool holdsText(std::size_t column) const {
        const SheetLayout::Target& target = matching_.targets[column];
        return target.node != nullptr && schema::shapeOf(*target.node) == schema::Shape::Text;
    }

    std::optional<std::size_t> nameColumnOf(const Sheet::Row& row, const Identity& identity) const {
        if (holdsText(column_) && !row.cells[column_].is_null()) {
            return column_;
        }
        if (!identity.written.empty()) {
            return std::nullopt;
        }
        if (const auto names = matching_.nameColumn(); names && !row.cells[*names].is_null()) {
            return names;
        }
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (holdsText(column) && isWordy(row.cells[column])) {
                return column;
            }
        }
        return std::nullopt;
    }

    std::string nameIn(const Sheet::Row& row, std::size_t column) const {
        const std::string text = textOfCell(row.cells[column]);
        const auto value = text.starts_with('\'') && !sheet_.isJson()
                               ? readCell(matching_.targets[column].node, text, matching_.style)
                               : Json(text);
        return lowerCase(value ? textOfCell(*value) : text);
    }

    std::string nameOf(const RecordPtr& record, std::size_t column) const {
        const Json* name = record && record->value
                               ? findValue(*record->value, matching_.targets[column].pointer)
                               : nullptr;
        return name != nullptr ? lowerCase(textOfCell(*name)) : "";
    }

    NameIndex& indexOf(std::size_t column) {
        const auto [place, isNew] = indices_.try_emplace(column);
        if (isNew) {
            for (const RecordPtr& record : project_.records(type_)) {
                place->second.records[nameOf(record, column)].push_back(record->key.id);
            }
            for (const Sheet::Row& row : sheet_.rows) {
                ++place->second.rows[nameIn(row, column)];
            }
        }
        return place->second;
    }

    /// Up to two records that have the row's name, and that no row has taken.
    std::vector<std::string> freeNamesakes(const Sheet::Row& row, std::size_t column) {
        std::vector<std::string>& ids = indexOf(column).records[nameIn(row, column)];
        std::vector<std::string> free;
        while (!ids.empty() && free.size() < 2) {
            if (!taken_.contains(lowerCase(ids.back()))) {
                free.push_back(ids.back());
            }
            ids.pop_back();
        }
        ids.insert(ids.end(), free.rbegin(), free.rend());
        return free;
    }

    void settle(Identity& identity, std::string id) {
        taken_.insert(lowerCase(id));
        identity.id = std::move(id);
        identity.isSettled = true;
    }

    void say(const Sheet::Row& row, Severity severity, const char* code,
             const std::string& message) {
        diagnostics_.push_back(sheet_.about(row.number, column_, severity, code, message));
    }

    void keepWrittenId(const Sheet::Row& row, Identity& identity) {
        if (std::ranges::count(row.mergedDown, column_) != 0) {
            say(row, Severity::Error, "repeated-id",
                "The id is merged with the cell above, and this row has values of its own. Give "
                "each record one row.");
        }
        if (!identity.nameColumn) {
            settleRest(row, identity);
        }
    }

    void keepIdWithSameName(const Sheet::Row& row, Identity& identity) {
        if (!identity.isSettled && !taken_.contains(lowerCase(identity.id)) &&
            nameOf(project_.find({type_, identity.id}), *identity.nameColumn) ==
                nameIn(row, *identity.nameColumn)) {
            settleRest(row, identity);
        }
    }

    void findByName(const Sheet::Row& row, Identity& identity) {
        if (identity.isSettled) {
            return;
        }
        const std::size_t column = *identity.nameColumn;
        // A text that several rows share, and that is no name, is rather a category.
        if (column != matching_.nameColumn() && indexOf(column).rows[nameIn(row, column)] > 1) {
            return;
        }
        const std::vector<std::string> ids = freeNamesakes(row, column);
        if (ids.size() == 1) {
            settle(identity, ids.front());
        } else if (!ids.empty()) {
            say(row, Severity::Error, "same-name",
                "The row has no id, and both " + inQuotes(ids[1]) + " and " + inQuotes(ids[0]) +
                    " have " + inQuotes(textOfCell(row.cells[column])) +
                    ". Say which it is in a column 'id'.");
        }
    }

    void settleRest(const Sheet::Row& row, Identity& identity) {
        if (identity.isSettled) {
            return;
        }
        const std::string present =
            identity.nameColumn ? nameOf(project_.find({type_, identity.id}), *identity.nameColumn)
                                : "";
        const bool hasOtherName = !present.empty() && present != nameIn(row, *identity.nameColumn);
        // Otherwise the record's name was changed in the project since it got its id.
        const bool onlySharesId =
            hasOtherName && (identity.isLossy || (idLosesMeaning(present) &&
                                                  idFromText(present) == lowerCase(identity.id)));
        const bool isAnothers = taken_.contains(lowerCase(identity.id)) || onlySharesId ||
                                (identity.isByOrder && hasOtherName);
        const std::string stem = identity.written.empty() ? identity.id : identity.written;
        settle(identity, isAnothers ? freeId(stem, true) : identity.id);
        if (identity.written.empty()) {
            say(row, Severity::Warning, "blank-id",
                "This row has no id, so it gets " + inQuotes(identity.id) + ".");
        } else if (identity.isByOrder) {
            say(row, Severity::Warning, "repeated-id",
                "Another row has the id " + inQuotes(stem) + ", so it gets " +
                    inQuotes(identity.id) + ".");
        } else if (onlySharesId) {
            say(row, Severity::Warning, "repeated-id",
                "The record " + inQuotes(stem) + " has another name, so this row gets " +
                    inQuotes(identity.id) + ". If they are the same, say so in a column 'id'.");
        }
    }

    /// A record whose name the row changes may be another one, unless the row has its very id.
    void warnOfStranger(const Sheet::Row& row, Identity& identity) {
        const bool hasIds = matching_.columnOf(SheetLayout::Target::Role::RecordId).has_value();
        const auto names = matching_.nameColumn();
        if (hasIds ? !identity.isLossy : names == column_ || identity.written.empty()) {
            return;
        }
        const RecordPtr record = project_.find({type_, identity.id});
        const std::string present =
            names && !row.cells[*names].is_null() ? nameOf(record, *names) : "";
        const std::string cell = inQuotes(textOfCell(row.cells[column_]));
        if (!present.empty() && present != nameIn(row, *names)) {
            say(row, hasIds ? Severity::Error : Severity::Warning, "repeated-id",
                cell + " gives the id " + inQuotes(identity.id) +
                    ", and that record has another name than this row. " +
                    (hasIds ? "Write that id if they are the same, and another if not."
                            : "It is renamed. To keep them apart, add a column 'id'."));
        } else if (hasIds && present.empty() && !identity.isByOrder) {
            say(row, Severity::Warning, "unclear-cell",
                "An id has only Latin letters, digits, _ and -, so " + cell + " is read as " +
                    inQuotes(identity.id) + ".");
        }
    }

    /// A new record may be one that was renamed, or whose id has lost its zeros in a spreadsheet.
    void warnOfLookalike(const Sheet::Row& row, Identity& identity) {
        if (project_.records(type_).empty() || project_.find({type_, identity.id})) {
            return;
        }
        constexpr std::size_t mostDigits = 10;
        const bool mayLackZeros = !sheet_.isJson() && isAllDigits(textOfCell(row.cells[column_]));
        for (std::string id = "0" + identity.id; mayLackZeros && id.size() <= mostDigits;
             id.insert(0, "0")) {
            if (project_.find({type_, id}) && !taken_.contains(id)) {
                say(row, Severity::Error, "invalid-cell",
                    "It may be " + inQuotes(id) +
                        ", whose zeros a spreadsheet has taken off. Type the id with ' in front.");
            }
        }
        const auto names = matching_.nameColumn();
        if (names && !identity.nameColumn && !row.cells[*names].is_null()) {
            if (const auto ids = freeNamesakes(row, *names); !ids.empty()) {
                say(row, Severity::Warning, "same-name",
                    inQuotes(identity.id) + " is a new record, and " + inQuotes(ids.front()) +
                        " has its name already. If that one was renamed, change the id here too.");
            }
        }
    }

    const Matching& matching_;
    const Project& project_;
    const Sheet& sheet_;
    const std::string& type_;
    std::size_t column_;
    std::vector<Diagnostic>& diagnostics_;
    std::vector<Identity> rows_;
    /// In lower case: the ids that the sheet gives, and those that rows have settled on.
    std::unordered_set<std::string> used_;
    std::unordered_set<std::string> taken_;
    std::map<std::string, int> suffixes_;
    std::map<std::size_t, NameIndex> indices_;
};

} // namespace

std::string idInCell(const Json& cell) {
    const std::string text = cell.is_string() || cell.is_number() ? trimmed(textOfCell(cell)) : "";
    // A spreadsheet's format may write the id 7 as "7.0".
    const std::string_view whole = std::string_view(text).substr(0, text.find('.'));
    const bool hasNeedlessPoint = isAllDigits(whole) && (text.substr(whole.size()) == ".0" ||
                                                         text.substr(whole.size()) == ".00");
    return idFromText(hasNeedlessPoint ? whole : text);
}

std::vector<RecordRows> identifyRows(const Matching& matching, const Sheet& sheet,
                                     const std::string& type,
                                     std::vector<Diagnostic>& diagnostics) {
    return RowIdentifier(matching, sheet, type, diagnostics).identify();
}

} // namespace playbench::editor
