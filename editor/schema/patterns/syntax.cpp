#include "editor/schema/patterns/syntax.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <optional>

namespace playbench::schema::patterns {
namespace {

using Kind = Term::Kind;

std::string utf8Of(std::u32string_view text) {
    return QString::fromStdU32String(std::u32string(text)).toStdString();
}

bool isOneOf(char32_t character, std::u32string_view choices) {
    return choices.find(character) != std::u32string_view::npos;
}

bool isAsciiLetter(char32_t character) {
    return character < 128 && QChar::isLetter(character);
}

CharacterSet only(char32_t character) {
    return {{{character, character}}};
}

bool isSingle(const CharacterSet& set) {
    return set.ranges.size() == 1 && set.ranges.front().first == set.ranges.front().second;
}

Term around(Kind kind, Term part) {
    Term term = {kind};
    term.parts.push_back(std::move(part));
    return term;
}

class Parser {
public:
    explicit Parser(std::u32string_view text) : rest_(text) {}

    Term parse() {
        Term whole = alternatives(0);
        if (!rest_.empty()) {
            throw InvalidPattern("a ')' closes no group");
        }
        numberReferences(whole);
        return whole;
    }

private:
    bool take(std::u32string_view start) {
        const bool isThere = rest_.starts_with(start);
        rest_.remove_prefix(isThere ? start.size() : 0);
        return isThere;
    }

    char32_t next(const char* ifAtEnd) {
        if (rest_.empty()) {
            throw InvalidPattern(ifAtEnd);
        }
        return std::exchange(rest_, rest_.substr(1)).front();
    }

    std::string takeUpTo(char32_t end) {
        const std::size_t length = rest_.find(end);
        if (length == std::u32string_view::npos) {
            throw InvalidPattern("a '" + utf8Of({&end, 1}) + "' is missing");
        }
        return utf8Of(std::exchange(rest_, rest_.substr(length + 1)).substr(0, length));
    }

    /// Takes nothing unless there are enough digits. A huge number comes out as a billion.
    std::optional<std::size_t> number(int base, std::size_t fewestDigits = 1,
                                      std::size_t mostDigits = unbounded) {
        const std::u32string_view digits =
            std::u32string_view(U"0123456789abcdefABCDEF").substr(0, base == 16 ? 22 : base);
        std::size_t value = 0;
        std::size_t count = 0;
        for (; count < std::min(mostDigits, rest_.size()) && isOneOf(rest_[count], digits);
             ++count) {
            const std::size_t digit = digits.find(rest_[count]);
            value = std::min<std::size_t>(value * base + (digit < 16 ? digit : digit - 6),
                                          1'000'000'000);
        }
        if (count < fewestDigits) {
            return std::nullopt;
        }
        rest_.remove_prefix(count);
        return value;
    }

    Term alternatives(int depth) {
        if (depth > limits::nesting) {
            throw InvalidPattern("its groups nest deeper than the limit of 64");
        }
        Term all = {Kind::Alternatives};
        do {
            Term& sequence = all.parts.emplace_back(Term{Kind::Sequence});
            while (!rest_.empty() && !isOneOf(rest_.front(), U"|)")) {
                sequence.parts.push_back(repeatedAtom(depth));
            }
        } while (take(U"|"));
        return all;
    }

    std::optional<std::pair<std::size_t, std::size_t>> quantifier() {
        if (!rest_.empty() && isOneOf(rest_.front(), U"*+?")) {
            const char32_t sign = next("");
            return std::pair(sign == '+' ? 1 : 0, sign == '?' ? 1 : unbounded);
        }
        const std::u32string_view start = rest_;
        if (take(U"{")) {
            const auto fewest = number(10);
            const auto most = take(U",") ? number(10).value_or(unbounded) : fewest;
            if (most && (fewest || *most != unbounded) && take(U"}")) {
                if (!fewest) {
                    throw InvalidPattern("a count needs its minimum, as in {0,5}");
                }
                if (*fewest > *most) {
                    throw InvalidPattern("the numbers of a count are out of order");
                }
                return std::pair(*fewest, *most);
            }
        }
        rest_ = start;
        return std::nullopt;
    }

    Term repeatedAtom(int depth) {
        if (quantifier()) {
            throw InvalidPattern("a quantifier has nothing to repeat, or follows another");
        }
        Term term = atom(depth);
        const bool isAssertion = term.kind == Kind::Anchor || term.kind == Kind::Lookbehind;
        if (const auto counts = isAssertion ? std::nullopt : quantifier()) {
            term = around(Kind::Repeat, std::move(term));
            std::tie(term.fewest, term.most) = *counts;
            term.isLazy = take(U"?");
        }
        return term;
    }

    Term atom(int depth) {
        for (const auto& [written, pcre] :
             {std::pair{U"^", "\\A"}, {U"$", "\\z"}, {U"\\b", "\\b"}, {U"\\B", "\\B"}}) {
            if (take(written)) {
                return {.kind = Kind::Anchor, .text = pcre};
            }
        }
        if (take(U"(")) {
            return group(depth + 1);
        }
        if (take(U"\\k<")) {
            return {.kind = Kind::Backreference, .text = takeUpTo('>')};
        }
        if (rest_.size() > 1 && rest_[0] == '\\' && isOneOf(rest_[1], U"123456789")) {
            rest_.remove_prefix(1);
            return {.kind = Kind::Backreference, .group = *number(10)};
        }
        if (take(U".")) {
            return {.kind = Kind::Character,
                    .set = {{{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}}, "", true}};
        }
        return {.kind = Kind::Character, .set = take(U"[") ? characterClass() : character("")};
    }

    Term group(int depth) {
        Term term = {Kind::Capture};
        if (take(U"?:")) {
            term.kind = Kind::Sequence;
        } else if (const bool notAhead = take(U"?!"); notAhead || take(U"?=")) {
            term.kind = Kind::Lookahead;
            term.isNegated = notAhead;
        } else if (const bool notBehind = take(U"?<!"); notBehind || take(U"?<=")) {
            term.kind = Kind::Lookbehind;
            term.isNegated = notBehind;
        } else {
            term.group = ++groups_;
            if (take(U"?<")) {
                nameGroup(takeUpTo('>'));
            } else if (!rest_.empty() && isOneOf(rest_.front(), U"?*")) {
                throw notOfThisDialect("(" + utf8Of(rest_.substr(0, 2)));
            }
        }
        term.parts.push_back(alternatives(depth));
        next("a ')' is missing");
        return term;
    }

    void nameGroup(const std::string& name) {
        static const QRegularExpression identifier(
            R"(\A[\p{L}\p{Nl}$_][\p{L}\p{Nl}\p{M}\p{Nd}\p{Pc}$]*\z)");
        if (!identifier.match(QString::fromStdString(name)).hasMatch()) {
            throw InvalidPattern(inQuotes(name) + " cannot name a group");
        }
        if (!names_.emplace(name, groups_).second) {
            throw InvalidPattern("two groups are named " + inQuotes(name));
        }
    }

    CharacterSet characterClass() {
        constexpr auto unclosed = "a ']' is missing";
        CharacterSet set = {.isNegated = take(U"^")};
        const auto add = [&](const CharacterSet& part) {
            set.ranges.insert(set.ranges.end(), part.ranges.begin(), part.ranges.end());
            set.properties += part.properties;
        };
        while (!take(U"]")) {
            refusePosixClass();
            const CharacterSet first = character(unclosed);
            if (rest_.starts_with(U"-]") || !take(U"-")) {
                add(first);
                continue;
            }
            const CharacterSet last = character(unclosed);
            if (!isSingle(first) || !isSingle(last)) {
                // As in [\w-.], where the dash is one more character.
                std::ranges::for_each(std::array{first, only('-'), last}, add);
            } else if (first.ranges[0].first > last.ranges[0].first) {
                throw InvalidPattern("a range of characters is out of order");
            } else {
                set.ranges.emplace_back(first.ranges[0].first, last.ranges[0].first);
            }
        }
        return set;
    }

    void refusePosixClass() const {
        static const QRegularExpression posix(R"(\A\[:\^?[a-z]{4,6}:\](?=.*\]))");
        if (rest_.starts_with(U"[:")) {
            const auto match = posix.match(QString::fromStdString(utf8Of(rest_.substr(0, 200))));
            if (match.hasMatch()) {
                throw notOfThisDialect(match.captured().toStdString());
            }
        }
    }

    /// A character or an escape, inside a class or outside.
    CharacterSet character(const char* ifAtEnd) {
        if (const char32_t plain = next(ifAtEnd); plain != '\\') {
            return only(plain);
        }
        if (const auto octal = number(8, 1, rest_ < U"4" ? 3 : 2)) {
            return only(*octal);
        }
        const char32_t letter = next("it ends in a backslash");
        if (isOneOf(letter, U"dDsSwW")) {
            return setOfClassEscape(letter);
        }
        if (isOneOf(letter, U"pP") && take(U"{")) {
            return setOfProperty(takeUpTo('}'), letter == 'P');
        }
        if (const auto meant = escapedCharacter(letter)) {
            return only(*meant);
        }
        // With Annex B it would be the letter itself, which nobody who writes \A or \h means.
        throw notOfThisDialect("\\" + utf8Of({&letter, 1}) +
                               (isOneOf(letter, U"cpPux") ? utf8Of(rest_.substr(0, 4)) : ""));
    }

    std::optional<std::size_t> escapedCharacter(char32_t letter) {
        if (const std::size_t place = std::u32string_view(U"btnvfr").find(letter); place < 6) {
            return '\b' + place;
        }
        if (letter == 'c' && !rest_.empty() && isAsciiLetter(rest_.front())) {
            return next("") % 32;
        }
        if (letter == 'x') {
            return number(16, 2, 2);
        }
        if (letter == 'u') {
            return codePoint();
        }
        return isAsciiLetter(letter) ? std::nullopt : std::optional<std::size_t>(letter);
    }

    /// What follows a `\u`.
    std::optional<std::size_t> codePoint() {
        if (take(U"{")) {
            const auto value = number(16);
            return value && *value <= lastCodePoint && take(U"}") ? value : std::nullopt;
        }
        const auto unit = number(16, 4, 4);
        const std::u32string_view after = rest_;
        if (unit && QChar::isHighSurrogate(*unit) && take(U"\\u")) {
            if (const auto low = number(16, 4, 4); low && QChar::isLowSurrogate(*low)) {
                return QChar::surrogateToUcs4(static_cast<char16_t>(*unit),
                                              static_cast<char16_t>(*low));
            }
        }
        rest_ = after;
        return unit;
    }

    static InvalidPattern notOfThisDialect(const std::string& syntax) {
        return InvalidPattern{inQuotes(syntax) +
                              " is not in ECMA-262, the dialect of JSON Schema and JavaScript"};
    }

    void numberReferences(Term& term) const {
        if (term.kind == Kind::Backreference) {
            const auto named = names_.find(term.text);
            term.group = named != names_.end() ? named->second : term.group;
            if (term.group == 0 || term.group > groups_) {
                throw InvalidPattern("there is no group " + (term.group == 0
                                                                 ? inQuotes(term.text)
                                                                 : std::to_string(term.group)));
            }
        }
        for (Term& part : term.parts) {
            numberReferences(part);
        }
    }

    std::u32string_view rest_;
    std::size_t groups_ = 0;
    std::map<std::string, std::size_t> names_;
};

} // namespace

Term parsePattern(const std::u32string& text) {
    return Parser(text).parse();
}

} // namespace playbench::schema::patterns
