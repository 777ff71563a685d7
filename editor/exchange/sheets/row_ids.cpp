#include "editor/exchange/sheets/row_ids.h"

#include "editor/project/cells/cell_text.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <set>

namespace playbench::editor {
namespace {

std::string textIn(const Json& cell) {
    return cell.is_string()   ? trimmed(cell.get_ref<const std::string&>())
           : cell.is_number() ? cell.dump()
                              : "";
}

/// From the first text in the row, which is usually its name.
std::string madeUpId(const Sheet::Row& row, std::size_t ordinal) {
    constexpr std::size_t longestName = 40;
    for (const Json& cell : row.cells) {
        const std::string text = textIn(cell);
        if (std::string id = idFromText(text); !id.empty() && id.size() <= longestName &&
                                               !readingsOf(text).withPoint &&
                                               !readingsOf(text).withComma && !readTruth(text)) {
            return id;
        }
    }
    return "row_" + std::to_string(ordinal + 1);
}

} // namespace

std::string idFromText(std::string_view text) {
    static const QRegularExpression accents(R"(\p{M}|['\x{2019}])");
    static const QRegularExpression others("[^A-Za-z0-9_-]+");
    static const QRegularExpression ends("^[-_]+|_+$");
    constexpr qsizetype roomForASuffix = 10;
    if (isValidId(text)) {
        return std::string(text);
    }
    return QString::fromUtf8(QByteArrayView(text))
        .normalized(QString::NormalizationForm_KD)
        .remove(accents)
        .replace(others, "_")
        .remove(ends)
        .left(limits::idCharacters - roomForASuffix)
        .toStdString();
}

std::vector<std::string> idsOfRows(const Project& project, const std::string& type,
                                   const Sheet& sheet, std::size_t column,
                                   std::vector<Diagnostic>& warnings) {
    std::vector<std::string> ids;
    std::set<std::string> written;
    for (const Sheet::Row& row : sheet.rows) {
        written.insert(lowerCase(ids.emplace_back(idFromText(textIn(row.cells[column])))));
    }
    std::set<std::string> given;
    std::map<std::string, int> suffixes;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const Sheet::Row& row = sheet.rows[index];
        std::string& id = ids[index];
        if (const bool isBlank = id.empty(); isBlank || given.contains(lowerCase(id))) {
            const std::string stem = isBlank ? madeUpId(row, index) : id;
            for (id = stem; !written.insert(lowerCase(id)).second;) {
                id = stem + "_" + std::to_string(++suffixes.try_emplace(stem, 1).first->second);
            }
            warnings.push_back(sheet.about(
                row.number, column, Severity::Warning, isBlank ? "blank-id" : "repeated-id",
                (isBlank ? "This row has no id" : "An earlier row has the id " + inQuotes(stem)) +
                    ", so it gets " + inQuotes(id) + "."));
        }
        given.insert(lowerCase(id));
        if (const auto known = project.namesakes({type, id});
            !known.empty() && !project.find({type, id})) {
            id = known.front()->key.id;
        }
    }
    return ids;
}

} // namespace playbench::editor
