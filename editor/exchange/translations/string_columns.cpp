#include "editor/exchange/translations/string_columns.h"

#include "editor/exchange/translations/language_names.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <algorithm>

namespace playbench::editor {
namespace {

using ColumnRole = StringColumn::Role;
using Texts = std::vector<std::string>;

bool namesNotes(const std::string& header) {
    static const QRegularExpression words(
        R"(\A(type|desc|description|context|category|section|status|speaker|maxlength|maxchars|)"
        R"(.*comments?|.*notes?)\z)");
    return header.starts_with('_') ||
           words.match(QString::fromStdString(folded(header))).hasMatch();
}

bool holdsWords(const Grid& rows, std::size_t column) {
    static const QRegularExpression number(R"(\A[-+\d\s.,%]*(E\+\d+)?\z)");
    return std::ranges::any_of(rows, [&](const Texts& row) {
        return column < row.size() && !number.match(QString::fromStdString(row[column])).hasMatch();
    });
}

bool holdsAnything(const Grid& rows, std::size_t column) {
    return std::ranges::any_of(
        rows, [&](const Texts& row) { return column < row.size() && !row[column].empty(); });
}

/// Godot's is the first, whatever its header. Empty columns may come before the table.
std::size_t unnamedKeyColumn(const Texts& headers, const Grid& below,
                             const std::vector<StringColumn>& columns) {
    std::size_t index = 0;
    for (; index + 1 < headers.size(); ++index) {
        const StringColumn& next = columns[index + 1];
        const bool isLastChance = next.role == ColumnRole::Language && next.language != "id";
        if (isLastChance || !headers[index].empty() || holdsAnything(below, index)) {
            break;
        }
    }
    return index;
}

} // namespace

bool namesKeys(const std::string& header) {
    return folded(header) == "keys" || folded(header) == "key";
}

StringColumn stringColumnNamed(const std::string& header, const Mapping& mapping) {
    const auto mapped = mapping.columns.find(header);
    const std::string& name = mapped != mapping.columns.end() ? mapped->second : header;
    if (namesKeys(name)) {
        return {ColumnRole::Key};
    }
    if (lowerCase(name) == staleHeader) {
        return {ColumnRole::Stale};
    }
    if (lowerCase(name) == checksumsHeader) {
        return {ColumnRole::Checksums};
    }
    if (name == "?context" || name == "?plural") {
        return {name == "?context" ? ColumnRole::Context : ColumnRole::Plural};
    }
    if (namesNotes(name) || (name.empty() && mapped != mapping.columns.end())) {
        return {ColumnRole::Note};
    }
    const std::string code = languageCodeIn(name);
    return {code.empty() ? ColumnRole::Unknown : ColumnRole::Language, code};
}

std::vector<StringColumn> stringColumnsOf(const Texts& headers, const Grid& below,
                                          const Mapping& mapping) {
    std::vector<StringColumn> columns;
    columns.reserve(headers.size());
    bool hasKeys = false;
    for (std::size_t index = 0; index < headers.size(); ++index) {
        StringColumn& column = columns.emplace_back(stringColumnNamed(headers[index], mapping));
        if (column.role == ColumnRole::Key && std::exchange(hasKeys, true)) {
            column.role = ColumnRole::Unknown;
        }
        // Unity numbers its keys under "Id", which is also the code of Indonesian.
        const bool isCounter = column.language == "id" || column.language == "no";
        if (isCounter && !mapping.columns.contains(headers[index]) && !holdsWords(below, index) &&
            (holdsAnything(below, index) || headers[index] != column.language)) {
            column = {ColumnRole::Note};
        }
    }
    if (!hasKeys && !columns.empty()) {
        columns[unnamedKeyColumn(headers, below, columns)].role = StringColumn::Role::Key;
    }
    return columns;
}

bool isStringHeader(const Texts& headers, const Grid& below, const Mapping& mapping) {
    const std::vector<StringColumn> columns = stringColumnsOf(headers, below, mapping);
    std::string keyHeader;
    std::size_t languages = 0;
    bool hasEnglish = false;
    bool hasStranger = false;
    bool startsWithStranger = false;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const StringColumn& column = columns[index];
        const bool isNumeric = holdsAnything(below, index) && !holdsWords(below, index);
        if (column.role == ColumnRole::Key) {
            keyHeader = headers[index];
            hasEnglish = hasEnglish || column.language == "en";
        } else if (column.role == ColumnRole::Language && column.language != "id" && !isNumeric) {
            ++languages;
            hasEnglish = hasEnglish || baseLanguageOf(column.language) == "en";
        } else if ((column.role == ColumnRole::Unknown && !headers[index].empty()) ||
                   (column.role == ColumnRole::Language && isNumeric)) {
            hasStranger = true;
            startsWithStranger = startsWithStranger || languages == 0;
        }
    }
    if (keyHeader.empty() || namesKeys(keyHeader)) {
        return languages > 0 && (!startsWithStranger || hasEnglish);
    }
    return languages > 0 && !hasStranger && (hasEnglish || languages > 1);
}

} // namespace playbench::editor
