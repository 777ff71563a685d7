#pragma once

#include "editor/exchange/sheets/worksheet.h"

#include <QString>

/// From what XLSX and ODS store of a cell to its text in a `Worksheet`.
namespace playbench::editor {

struct StoredCell {
    CellKind kind = CellKind::Text;
    /// Empty for a blank one.
    std::string text = {};

    friend bool operator==(const StoredCell&, const StoredCell&) = default;
};

StoredCell truthCell(bool truth);

/// Of a number as XML writes it. Nothing if it is none. A whole number keeps every digit, and any
/// other has the 15 that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
std::optional<StoredCell> numberCell(QStringView stored);

/// Whether a number is formatted into an id, as 7 is into "007" or "ENM_007".
bool isShownAsCode(const QString& shown, const std::string& number);

/// Of a length of time, or a time of day: "01:30:00", "30:00:00" or "00:00:01.500".
StoredCell durationCell(double seconds);

/// Of a date or time in ISO 8601, without a time of day that is midnight.
StoredCell isoDateCell(QStringView stored);

/// What an XLSX number format says about the numbers that have it.
class NumberFormat {
public:
    NumberFormat() = default;
    /// Of a code such as "0.0%" or "[$-409]d\-mmm;@".
    explicit NumberFormat(const QString& code);
    static NumberFormat builtIn(int id);

    std::optional<StoredCell> cellOf(QStringView stored, bool countsFrom1904) const;

private:
    enum class Meaning : std::uint8_t { Plain, Percentage, Date, Time, Truth, Code };

    Meaning meaning_ = Meaning::Plain;
    /// Of a code.
    QString prefix_;
    qsizetype digits_ = 0;
};

} // namespace playbench::editor
