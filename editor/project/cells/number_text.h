#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

/// Numbers as people and spreadsheets write them: "1,234.5", "1.234,5", "1 234", "15%", "(5)".
namespace playbench::editor {

enum class NumberStyle : std::uint8_t {
    /// The decimal mark is known, and the other mark groups thousands.
    Point,
    Comma,
    /// A point is decimal, and a comma without one is in doubt.
    PointOnly,
    /// Either mark, as long as the text has only one reading.
    Either,
};

/// What a text is as a number, by decimal mark.
struct NumberReadings {
    std::optional<double> withPoint;
    std::optional<double> withComma;
};

NumberReadings readingsOf(std::string_view text);

struct NumberCell {
    std::optional<double> value;
    /// Without a value: whether knowing the decimal mark could give it one.
    bool isInDoubt = false;
};

NumberCell readNumber(std::string_view text, NumberStyle style);

} // namespace playbench::editor
