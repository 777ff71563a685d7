#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

/// The syntax of an ECMA-262 regular expression, as it is read with the Unicode flag.
namespace playbench::schema::patterns {

constexpr char32_t lastCodePoint = 0x10FFFF;
/// The count of a repetition without a maximum, and the length of what it can match.
constexpr std::size_t unbounded = SIZE_MAX;

/// Says what is wrong with a pattern, as the end of a sentence.
class InvalidPattern : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What one character may be.
struct CharacterSet {
    /// Both ends are included.
    std::vector<std::pair<char32_t, char32_t>> ranges = {};
    /// Unicode properties, as PCRE spells them within a class.
    std::string properties = {};
    bool isNegated = false;
};

/// A part of a pattern.
struct Term {
    enum class Kind : std::uint8_t {
        Character,
        /// `text` is the PCRE for it.
        Anchor,
        Sequence,
        Alternatives,
        Capture,
        Lookahead,
        Lookbehind,
        Repeat,
        Backreference,
    };

    Kind kind = Kind::Sequence;
    /// Each kind from Capture to Repeat has exactly one.
    std::vector<Term> parts = {};
    CharacterSet set = {};
    /// Of a back-reference: the group's name, if it is given by name.
    std::string text = {};
    /// Of a capture or a back-reference: the group's number.
    std::size_t group = 0;
    std::size_t fewest = 0;
    std::size_t most = 0;
    bool isLazy = false;
    bool isNegated = false;
};

/// Also takes what Annex B of the standard allows and no other dialect reads differently, such as
/// `\_` or a lone `}`. Throws InvalidPattern.
Term parsePattern(const std::u32string& text);

/// The set of `\d`, `\s`, `\w` or one of their capitals, by its letter.
CharacterSet setOfClassEscape(char32_t letter);

/// The set of `\p{name}`, or of `\P{name}`. Throws InvalidPattern.
CharacterSet setOfProperty(const std::string& name, bool isNegated);

} // namespace playbench::schema::patterns
