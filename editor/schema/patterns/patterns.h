#pragma once

#include "runtime/base/result.h"

#include <QRegularExpression>

#include <cstdint>
#include <string>
#include <string_view>

/// The regular expressions of `pattern` and `patternProperties`: ECMA-262, with the Unicode flag.
namespace playbench::schema {

struct Pattern {
    std::string text;
    QRegularExpression expression;
};

Result<Pattern> compilePattern(const std::string& text);

enum class Match : std::uint8_t {
    No,
    Yes,
    /// The search was given up at its limit of steps.
    Unknown,
};

Match matchPattern(const Pattern& pattern, std::string_view text);

} // namespace playbench::schema
