#include "editor/schema/patterns/pcre.h"

#include <QString>

#include <algorithm>
#include <map>
#include <set>

namespace playbench::schema::patterns {
namespace {

using Kind = Term::Kind;

constexpr std::size_t mostRepeats = 65'535;
constexpr auto anyCharacter = R"([\s\S])";

/// How many characters a term can match.
struct Width {
    std::size_t fewest = 0;
    std::size_t most = 0;
};

Width widthOf(const Term& term) {
    // Wide enough to count as unbounded, and too narrow for a product to overflow.
    constexpr std::size_t cap = std::size_t{1} << 30U;
    if (term.kind == Kind::Character || term.kind == Kind::Backreference) {
        return term.kind == Kind::Character ? Width{1, 1} : Width{0, cap};
    }
    if (term.kind == Kind::Lookahead || term.kind == Kind::Lookbehind) {
        return {};
    }
    const bool isChoice = term.kind == Kind::Alternatives;
    Width all = {isChoice ? cap : 0, 0};
    for (const Term& part : term.parts) {
        const Width one = widthOf(part);
        all = isChoice ? Width{std::min(all.fewest, one.fewest), std::max(all.most, one.most)}
                       : Width{all.fewest + one.fewest, all.most + one.most};
    }
    if (term.kind == Kind::Repeat) {
        all = {all.fewest * term.fewest, all.most * std::min(term.most, cap)};
    }
    return {std::min(all.fewest, cap), std::min(all.most, cap)};
}

template <class Test>
std::size_t countWithin(const Term& term, const Test& test) {
    std::size_t count = test(term) ? 1 : 0;
    for (const Term& part : term.parts) {
        count += countWithin(part, test);
    }
    return count;
}

std::string pcreOfCharacter(char32_t character) {
    return "\\x{" + QString::number(character, 16).toStdString() + "}";
}

std::string pcreOfSet(const CharacterSet& set) {
    std::string members = set.properties;
    for (auto [first, last] : set.ranges) {
        // No text holds half of a surrogate pair, and PCRE refuses to name one.
        first = QChar::isSurrogate(first) ? 0xE000 : first;
        last = QChar::isSurrogate(last) ? 0xD7FF : last;
        if (first <= last) {
            members += pcreOfCharacter(first) + (first < last ? "-" + pcreOfCharacter(last) : "");
        }
    }
    if (members.empty()) {
        return set.isNegated ? anyCharacter : R"([^\s\S])";
    }
    return (set.isNegated ? "[^" : "[") + members + "]";
}

InvalidPattern unsupported(const std::string& what) {
    return InvalidPattern{"Playbench cannot apply a back-reference " + what};
}

/// In ECMA-262 a group that took no part in the match, or in the latest round of a repetition,
/// matches the empty text. In PCRE it fails, or keeps its text of an earlier round. So only groups
/// that are referred to capture here, and each way around such a group sets it to the empty text.
class Writer {
public:
    std::string writeAll(const Term& pattern) {
        findReferences(pattern);
        for (auto& [group, number] : numbers_) {
            number = ++groups_;
        }
        std::string text = write(pattern, false);
        for (const auto& [number, helper] : helpers_) {
            text += "(?(DEFINE)" + helper + ")";
        }
        return text;
    }

private:
    /// Notes the back-references that can find their group set: it has ended before them, and not
    /// inside a negative assertion that has ended too.
    void findReferences(const Term& term) {
        if (term.kind == Kind::Backreference && ended_.contains(term.group)) {
            numbers_[term.group] = 0;
            live_.insert(&term);
        }
        if (term.kind == Kind::Lookbehind) {
            refuseReferencesWithin(term);
        }
        const std::size_t before = endings_.size();
        for (const Term& part : term.parts) {
            findReferences(part);
        }
        for (; term.isNegated && endings_.size() > before; endings_.pop_back()) {
            ended_.erase(endings_.back());
        }
        if (term.kind == Kind::Capture) {
            ended_.insert(endings_.emplace_back(term.group));
        }
    }

    /// ECMA-262 matches a lookbehind from right to left, and PCRE from left to right.
    static void refuseReferencesWithin(const Term& lookbehind) {
        std::set<std::size_t> own;
        countWithin(lookbehind, [&](const Term& one) {
            return one.kind == Kind::Capture && own.insert(one.group).second;
        });
        if (countWithin(lookbehind, [&](const Term& one) {
                return one.kind == Kind::Backreference && own.contains(one.group);
            }) != 0) {
            throw unsupported("to a group of the same lookbehind");
        }
    }

    std::size_t capturesIn(const Term& term) const {
        return numbers_.empty() ? 0 : countWithin(term, [&](const Term& one) {
            return one.kind == Kind::Capture && numbers_.contains(one.group);
        });
    }

    static std::string emptyGroups(std::size_t count) {
        return QString("()").repeated(static_cast<qsizetype>(count)).toStdString();
    }

    /// `keepsFirstMatch` says that the term lies in an assertion whose captures are used.
    std::string write(const Term& term, bool keepsFirstMatch) {
        switch (term.kind) {
        case Kind::Character:
            return pcreOfSet(term.set);
        case Kind::Anchor:
            return term.text;
        case Kind::Backreference:
            return live_.contains(&term) ? "\\g{" + std::to_string(numbers_.at(term.group)) + "}"
                                         : "(?:)";
        case Kind::Alternatives:
            return writeAlternatives(term, keepsFirstMatch);
        case Kind::Capture:
            return (numbers_.contains(term.group) ? "(" : "(?:") +
                   write(term.parts[0], keepsFirstMatch) + ")";
        case Kind::Lookahead:
            return (term.isNegated ? "(?!" : "(?=") +
                   write(term.parts[0], !term.isNegated && capturesIn(term) != 0) + ")";
        case Kind::Lookbehind:
            return writeLookbehind(term);
        case Kind::Repeat:
            return writeRepeat(term, keepsFirstMatch);
        case Kind::Sequence:
            break;
        }
        std::string text;
        for (const Term& part : term.parts) {
            text += write(part, keepsFirstMatch);
        }
        return text;
    }

    std::string writeAlternatives(const Term& term, bool keepsFirstMatch) {
        if (term.parts.size() == 1) {
            return write(term.parts[0], keepsFirstMatch);
        }
        // Within (?|...), each alternative numbers its groups from the same start.
        std::string text = "(?";
        std::size_t before = 0;
        const std::size_t all = capturesIn(term);
        for (const Term& part : term.parts) {
            text += "|" + emptyGroups(before) + write(part, keepsFirstMatch);
            before += capturesIn(part);
            text += emptyGroups(all - before);
        }
        return text + ")";
    }

    std::string writeRepeat(const Term& term, bool keepsFirstMatch) {
        if (term.fewest > mostRepeats || (term.most > mostRepeats && term.most != unbounded)) {
            throw InvalidPattern("a count is past the limit of 65,535. Use maxLength for that");
        }
        const Term& part = term.parts[0];
        const std::size_t captures = capturesIn(part);
        const bool looksAround =
            countWithin(part, [&](const Term& one) {
                return one.kind == Kind::Lookahead || one.kind == Kind::Lookbehind;
            }) != 0;
        // ECMA-262 rejects an optional round that matches nothing, and PCRE takes it.
        if (term.fewest < term.most && widthOf(part).fewest == 0 &&
            (keepsFirstMatch || (captures != 0 && (term.most > 1 || looksAround)))) {
            throw unsupported("that depends on a repetition of something that may be empty");
        }
        const std::string one = write(part, keepsFirstMatch);
        const auto repeated = [&](std::size_t fewest) {
            return (part.kind == Kind::Character ? one : "(?:" + one + ")") + "{" +
                   std::to_string(fewest) + "," +
                   (term.most == unbounded ? "" : std::to_string(term.most)) +
                   (term.isLazy ? "}?" : "}");
        };
        std::string none = emptyGroups(captures);
        if (term.most == 0) {
            return none;
        }
        if (captures == 0 || term.fewest > 0) {
            return repeated(term.fewest);
        }
        return "(?|" + (term.isLazy ? none + "|" + repeated(1) : repeated(1) + "|" + none) + ")";
    }

    std::string writeLookbehind(const Term& term) {
        const Term& body = term.parts[0];
        const Width width = widthOf(body);
        const bool isFixed = width.fewest == width.most && width.most <= mostRepeats &&
                             countWithin(body, [](const Term& one) {
                                 return one.kind == Kind::Repeat && one.fewest != one.most;
                             }) == 0;
        if (capturesIn(body) != 0 && (!isFixed || countWithin(body, [&](const Term& one) {
                                                      return one.kind == Kind::Repeat &&
                                                             capturesIn(one) != 0;
                                                  }) != 0)) {
            throw unsupported("into a lookbehind that repeats or whose length varies");
        }
        if (isFixed) {
            return (term.isNegated ? "(?<!" : "(?<=") + write(body, capturesIn(body) != 0) + ")";
        }
        // PCRE looks behind only by a fixed length. So one helper group notes the rest of the text,
        // and another steps back a character at a time until the body ends where that rest begins.
        const std::size_t first = groups_ + 1;
        groups_ += 3;
        const std::string rest = std::to_string(first + 1);
        const std::string search = std::to_string(first + 2);
        const std::string inner = write(body, false);
        helpers_[first] = std::string("((?=(") + anyCharacter + "*+))(" + inner + "\\g{" + rest +
                          "}\\z|(?<=(?=(?" + search + "))" + anyCharacter + ")))";
        return (term.isNegated ? "(?!(?" : "(?=(?") + std::to_string(first) + "))";
    }

    /// By the number in the pattern, that in the translation.
    std::map<std::size_t, std::size_t> numbers_;
    std::set<const Term*> live_;
    std::set<std::size_t> ended_;
    /// The same, in the order in which they ended.
    std::vector<std::size_t> endings_;
    std::size_t groups_ = 0;
    /// By the number of its first group.
    std::map<std::size_t, std::string> helpers_;
};

} // namespace

std::string pcreOf(const Term& pattern) {
    // PCRE 10.42 misjudges where a match can start after a lookahead: (?=b)a?b misses "aab".
    const bool looksAhead =
        countWithin(pattern, [](const Term& one) { return one.kind == Kind::Lookahead; }) != 0;
    return (looksAhead ? "(*NO_START_OPT)" : "") + Writer().writeAll(pattern);
}

} // namespace playbench::schema::patterns
