#include "editor/ui/features/editors/table/row_order.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/evaluate.h"
#include "editor/project/parallel.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"

#include <QCollator>

#include <nlohmann/json.hpp>

#include <cmath>

namespace playbench::editor::ui {
namespace {

struct Term {
    /// Empty for a word.
    std::string pointer;
    QString sign;
    QString text;
    std::optional<double> number;
};

QString sortTextOf(const Document& document, const Location& cell) {
    const Json* value = document.resolved(cell);
    return value != nullptr ? summaryOf(document.nodeAt(cell), *value) : QString();
}

bool holdsWord(const Json& value, const QString& word) {
    if (!value.is_structured()) {
        return qt(value.is_string() ? value.get<std::string>() : value.dump())
            .contains(word, Qt::CaseInsensitive);
    }
    return std::ranges::any_of(value, [&](const Json& inner) { return holdsWord(inner, word); });
}

bool meets(const Document& document, const Location& row, const Term& term) {
    if (term.sign.isEmpty()) {
        const Json* value = document.resolved(row);
        const auto isKey = [&](const Json& field) {
            return field.is_object() &&
                   std::ranges::any_of(
                       field.get_ref<const Json::object_t&>(), [&](const auto& entry) {
                           return qt(entry.first).compare(term.text, Qt::CaseInsensitive) == 0;
                       });
        };
        return (row.pointer.empty() && qt(row.key.id).contains(term.text, Qt::CaseInsensitive)) ||
               (value != nullptr &&
                (holdsWord(*value, term.text) || std::ranges::any_of(*value, isKey)));
    }
    const Location cell = {row.key, row.pointer + term.pointer};
    const double number = term.number ? numberOfCell(document, cell) : NAN;
    const bool isEqual = std::isnan(number) ? folded(sortTextOf(document, cell).toStdString()) ==
                                                  folded(term.text.toStdString())
                                            : number == term.number;
    if (term.sign == "=" || term.sign == "!=") {
        return isEqual == (term.sign == "=");
    }
    return (isEqual && term.sign.endsWith('=')) ||
           (term.sign.startsWith('<') ? number < term.number : number > term.number);
}

Result<Term> comparisonOf(const schema::Node& row, const QRegularExpressionMatch& match) {
    std::vector<std::string> paths;
    const std::string name = match.captured(1).toStdString();
    Term term = {"", match.captured(2), match.captured(3),
                 readNumber(match.captured(3).toStdString(), NumberStyle::PointOnly).value};
    for (const bool nested : {false, true}) {
        for (const Column& column :
             columnsOf(row, {[=](const std::string& /*pointer*/) { return nested; },
                             [] { return std::vector<const Json*>(); }})) {
            const std::string& path = paths.emplace_back(pathOfPointer(column.pointer));
            if (folded(path) == folded(name) || folded(column.title) == folded(name)) {
                term.pointer = column.pointer;
                return term;
            }
            if (schema::shapeOf(*column.node) == schema::Shape::Map &&
                name.starts_with(path + ".")) {
                term.pointer = pointerOfPath(name);
                return term;
            }
        }
    }
    return Error{"There is no field " + inQuotes(name) + "." + didYouMean(name, paths)};
}

} // namespace

double numberOfCell(const Document& document, const Location& cell) {
    const Json* value = document.resolved(cell);
    if (value == nullptr || !value->is_string()) {
        return value != nullptr && value->is_number() ? value->get<double>() : NAN;
    }
    const schema::Node* node = document.nodeAt(cell);
    const auto result =
        node != nullptr && node->formula
            ? evaluateField(document.analysis().resolved(), cell.key, cell.pointer, {})
            : Error();
    return result && result->is_number() ? result->get<double>() : NAN;
}

Status filterRows(const Document& document, const schema::Node& row, const QString& filter,
                  std::vector<Location>& rows) {
    static const QRegularExpression token(R"(([^\s<>=!]+)\s*(<=|>=|!=|<|>|=)\s*(\S*)|\S+)");
    std::vector<Term> terms;
    for (const QRegularExpressionMatch& match : token.globalMatch(filter)) {
        const auto term =
            match.hasCaptured(2) ? comparisonOf(row, match) : Term{"", "", match.captured(), {}};
        if (!term) {
            return term.error();
        }
        terms.push_back(*term);
    }
    if (terms.empty()) {
        return Done{};
    }
    std::vector<char> isKept(rows.size());
    forEachIndexInParallel(rows.size(), [&](std::size_t index) {
        isKept[index] =
            std::ranges::all_of(
                terms, [&](const Term& term) { return meets(document, rows[index], term); })
                ? 1
                : 0;
    });
    std::vector<Location> kept;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (isKept[index] != 0) {
            kept.push_back(std::move(rows[index]));
        }
    }
    rows = std::move(kept);
    return Done{};
}

void sortRows(const Document& document, const std::string& pointer, Qt::SortOrder order,
              std::vector<Location>& rows) {
    struct Key {
        double number = 0;
        QString text;
        Location row;
    };
    std::vector<Key> keys(rows.size());
    forEachIndexInParallel(rows.size(), [&](std::size_t index) {
        const Location cell = {rows[index].key, rows[index].pointer + pointer};
        const double number = numberOfCell(document, cell);
        keys[index] = {number, std::isnan(number) ? sortTextOf(document, cell) : "",
                       std::move(rows[index])};
    });
    // "Wave 10" comes after "Wave 9".
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    const auto groupOf = [](const Key& key) {
        return !std::isnan(key.number) ? 0 : key.text.isEmpty() ? 2 : 1;
    };
    std::ranges::stable_sort(keys, [&](const Key& left, const Key& right) {
        if (groupOf(left) != groupOf(right)) {
            return groupOf(left) < groupOf(right);
        }
        const Key& first = order == Qt::AscendingOrder ? left : right;
        const Key& second = order == Qt::AscendingOrder ? right : left;
        return groupOf(left) == 0 ? first.number < second.number
                                  : collator.compare(first.text, second.text) < 0;
    });
    std::ranges::transform(keys, rows.begin(), [](Key& key) { return std::move(key.row); });
}

} // namespace playbench::editor::ui
