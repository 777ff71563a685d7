#pragma once

#include "editor/exchange/sheets/sheet.h"
#include "editor/project/cells/number_text.h"
#include "editor/schema/node.h"

/// What "15%" means in a field, and what 15 means under a header that says "%".
namespace playbench::editor {

/// What a field's numbers are, as far as its schema tells.
enum class Quantity : std::uint8_t {
    /// 1 is all of it, as in a chance or a factor.
    Share,
    /// 100 is all of it.
    Percent,
    /// It counts only in proportion to others, so either will do.
    Weight,
    /// Pixels, seconds, health or a count, which have no percentage.
    Amount,
    Unknown,
};

/// `pointer` is the field's own, whose keys may tell what its schema does not.
Quantity quantityOf(const schema::Node& node, const std::string& pointer);

/// What a column says about percentages.
struct PercentColumn {
    bool isInHeader = false;
    /// In a row of units below the header.
    bool isInUnits = false;
    bool hasPercentages = false;
    /// Of its numbers that have no percent sign.
    bool hasPlainNumbers = false;
    bool hasNumberAboveOne = false;
    bool hasFraction = false;

    /// Whether a plain 15 in it is certain to mean 15%.
    bool holdsHundredths() const {
        return (isInHeader && hasPlainNumbers && !hasFraction) ||
               ((isInHeader || isInUnits) && hasNumberAboveOne);
    }
};

PercentColumn percentColumnOf(const Sheet& sheet, std::size_t column);

} // namespace playbench::editor
