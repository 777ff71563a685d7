#include "editor/project/cells/range_edits.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/editing/dependents.h"
#include "editor/project/editing/draft.h"
#include "editor/project/editing/number_edits.h"
#include "editor/project/resolve.h"
#include "runtime/base/wording.h"

#include <cmath>

namespace playbench::editor {
namespace {

/// Without the noise of binary fractions: 10 * 1.1 is 11.
Json numberFor(const schema::Node& node, double value) {
    const double tidy = QString::fromStdString(formatNumber(value)).toDouble();
    return numberJson(node.types == schema::types::integer ? std::round(tidy) : tidy);
}

Error failureAt(const Location& cell, const std::string& message) {
    return {cell.key.name() + ", " + pathOfPointer(cell.pointer) + ": " + message};
}

Result<Json> calculated(const schema::Node& node, const Json& value, Arithmetic arithmetic) {
    const auto [sign, operand] = arithmetic;
    const bool adds = sign == '+' || sign == '-';
    const double term = sign == '-' ? -operand : operand;
    if (value.is_string()) {
        return adds ? shifted(value, term)
                    : Json("(" + value.get<std::string>() + ") " + sign + " " +
                           formatNumber(operand));
    }
    const double old = value.get<double>();
    const double scaled = sign == '*' ? old * operand : old / operand;
    const double result = adds ? old + term : scaled;
    return std::isfinite(result) ? Result<Json>(numberFor(node, result))
                                 : Error{"The result is no finite number."};
}

std::optional<Json> valueOf(const Project& project, const Location& cell) {
    const auto record = editableRecord(project, cell.key);
    if (!record) {
        return std::nullopt;
    }
    const Draft draft(project, *record);
    const Json* value = draft.valueAt(cell.pointer);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

/// The value for each cell of a column; empty where there is none to give.
Result<std::vector<std::optional<Json>>> valuesFor(const Project& project,
                                                   const std::vector<Location>& column, Fill how) {
    const auto first = valueOf(project, column.front());
    std::vector<std::optional<Json>> values(column.size(), first);
    if (how == Fill::Down) {
        return values;
    }
    const std::size_t other = how == Fill::Series ? 1 : column.size() - 1;
    const auto second = valueOf(project, column[other]);
    if (!first || !second || !first->is_number() || !second->is_number()) {
        return failureAt(column[first && first->is_number() ? other : 0],
                         "A series needs a number here.");
    }
    const double step = (second->get<double>() - first->get<double>()) / static_cast<double>(other);
    // Even steps are rarely round, and nobody wants 2.3333333333333.
    const double precision = how == Fill::Between ? 1e4 : 1e10;
    for (std::size_t index = 1; index < column.size(); ++index) {
        const double value = first->get<double>() + step * static_cast<double>(index);
        values[index] = index == other ? *second : Json(std::round(value * precision) / precision);
    }
    return values;
}

Edit editCells(const Project& project, const std::vector<Location>& cells, const std::string& label,
               const std::function<Status(Draft&, std::size_t)>& change) {
    return followValues(project, editPlaces(project, cells, label, change), cells);
}

} // namespace

std::optional<Arithmetic> readArithmetic(std::string_view text) {
    const std::string typed = trimmed(text);
    if (typed.find_first_of("*/+") != 0 && !typed.starts_with("-=")) {
        return std::nullopt;
    }
    const char sign = typed.front();
    const std::string rest = trimmed(typed.substr(typed.substr(1).starts_with('=') ? 2 : 1));
    const NumberReadings readings = readingsOf(rest);
    const auto operand = readings.withPoint ? readings.withPoint : readings.withComma;
    if (operand && rest.ends_with('%') && (sign == '+' || sign == '-')) {
        return Arithmetic{'*', sign == '+' ? 1 + *operand : 1 - *operand};
    }
    return operand ? std::optional(Arithmetic{sign, *operand}) : std::nullopt;
}

Edit calculate(const Project& project, const std::vector<Location>& cells, Arithmetic arithmetic) {
    if (arithmetic.sign == '/' && arithmetic.operand == 0) {
        return Error{"Nothing can be divided by zero."};
    }
    const std::string label =
        arithmetic.sign + formatNumber(arithmetic.operand) + " on " + countOf(cells.size(), "cell");
    return editCells(project, cells, label, [&](Draft& draft, std::size_t index) -> Status {
        const std::string& pointer = cells[index].pointer;
        const schema::Node* node = draft.nodeAt(pointer);
        const Json* value = draft.valueAt(pointer);
        if (node == nullptr || value == nullptr || node->choices ||
            !(value->is_number() || (value->is_string() && node->formula))) {
            return Done{};
        }
        Result<Json> result = calculated(*node, *value, arithmetic);
        if (!result) {
            return failureAt(cells[index], result.error().message);
        }
        if (*result != *value) {
            draft.set(pointer, std::move(*result));
        }
        return Done{};
    });
}

Edit enterTexts(const Project& project, const std::vector<Location>& cells,
                const std::vector<std::string>& texts, NumberStyle style,
                const std::string& label) {
    return editCells(project, cells, label, [&](Draft& draft, std::size_t index) -> Status {
        const std::string& pointer = cells[index].pointer;
        const std::string text = trimmed(texts[index]);
        const Json* present = draft.valueAt(pointer);
        // A cell that comes back as it was copied stays inherited, or left to its default.
        if (present != nullptr ? text == cellText(draft.nodeAt(pointer), *present) : text.empty()) {
            return Done{};
        }
        if (text.empty()) {
            const schema::Node* around = draft.nodeAt(parentPointer(pointer));
            const bool isKind =
                around != nullptr && !around->variants.empty() && lastStep(pointer) == "kind";
            draft.remove(isKind ? parentPointer(pointer) : pointer);
            return Done{};
        }
        const Status entered = setCell(draft, pointer, text, style);
        return entered ? entered : failureAt(cells[index], entered.error().message);
    });
}

Edit fill(const Project& project, const std::vector<std::vector<Location>>& columns, Fill how) {
    std::vector<Location> cells;
    std::vector<std::optional<Json>> values;
    for (const std::vector<Location>& column : columns) {
        if (column.size() < (how == Fill::Down ? 2U : 3U)) {
            return Error{std::string("Select at least ") + (how == Fill::Down ? "two" : "three") +
                         " cells, one below the other."};
        }
        const auto own = valuesFor(project, column, how);
        if (!own) {
            return own.error();
        }
        cells.insert(cells.end(), column.begin() + 1, column.end());
        values.insert(values.end(), own->begin() + 1, own->end());
    }
    return editCells(project, cells, "fill " + countOf(cells.size(), "cell"),
                     [&](Draft& draft, std::size_t index) -> Status {
                         const std::string& pointer = cells[index].pointer;
                         const schema::Node* node = draft.nodeAt(pointer);
                         const Json* present = draft.valueAt(pointer);
                         std::optional<Json> value = values[index];
                         if (node != nullptr && value && how != Fill::Down) {
                             value = numberFor(*node, value->get<double>());
                         }
                         if (!value && present != nullptr) {
                             draft.remove(pointer);
                         } else if (value && (node != nullptr || lastStep(pointer) == "kind") &&
                                    (present == nullptr || *present != *value)) {
                             draft.set(pointer, *value);
                         }
                         return Done{};
                     });
}

} // namespace playbench::editor
