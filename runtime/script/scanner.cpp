#include "runtime/script/scanner.h"

#include "runtime/base/id.h"
#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace playbench::script {
namespace {

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isNameCharacter(char character) {
    return isIdCharacter(character) && character != '-';
}

bool isBeyondAscii(char character) {
    return static_cast<unsigned char>(character) >= 0x80;
}

} // namespace

Scanner::Scanner(std::string_view text) : text_(text) {
    if (characterCount(text) > limits::scriptCharacters) {
        fail("This script is longer than the limit of 4,096 characters.", 0);
    }
    advance(0);
}

bool Scanner::seesNumber() const {
    const std::size_t first = offset_ + (sees(".") ? 1 : 0);
    return first < text_.size() && isDigit(text_[first]);
}

bool Scanner::seesOptions() const {
    Scanner ahead = *this;
    return ahead.take("(") && !ahead.takeName().empty() && ahead.sees("=") && !ahead.sees("==");
}

bool Scanner::take(std::string_view symbol) {
    if (!sees(symbol)) {
        return false;
    }
    advance(symbol.size());
    return true;
}

bool Scanner::takeKeyword(std::string_view keyword) {
    return nextToken() == keyword && take(keyword);
}

std::string_view Scanner::takeName() {
    return takeWhile(isNameCharacter);
}

std::string_view Scanner::takeId() {
    return takeWhile(isIdCharacter);
}

double Scanner::takeNumber() {
    double value = 0;
    const char* start = &text_[offset_];
    const auto [end, failure] = std::from_chars(start, std::to_address(text_.end()), value);
    if (failure != std::errc()) {
        fail("This number is too large or too small to work with.", offset());
        return 0;
    }
    advance(end - start);
    return value;
}

void Scanner::fail(std::string message, int offset) {
    if (!error_) {
        error_ = SyntaxError{std::move(message), offset};
    }
    offset_ = text_.size();
}

void Scanner::failExpecting(std::string_view what) {
    const std::string_view token = nextToken();
    const std::string found = atEnd() ? "the text ends" : "found " + inQuotes(token);
    fail("Expected " + std::string(what) + ", but " + found + "." + hintFor(token), offset());
}

std::string_view Scanner::takeWhile(bool (*belongs)(char)) {
    const std::string_view rest = text_.substr(offset_);
    const std::string_view taken(rest.begin(), std::ranges::find_if_not(rest, belongs));
    advance(taken.size());
    return taken;
}

void Scanner::advance(std::size_t count) {
    offset_ += count;
    // Text pasted from a document or a sheet often has no-break spaces.
    constexpr std::string_view noBreakSpace = "\u00A0";
    while (sees(" ") || sees("\t") || sees("\n") || sees("\r") || sees(noBreakSpace)) {
        offset_ += sees(noBreakSpace) ? noBreakSpace.size() : 1;
    }
}

std::string_view Scanner::nextToken() const {
    const std::string_view rest = text_.substr(offset_);
    for (const auto belongs : {isNameCharacter, isBeyondAscii}) {
        if (!rest.empty() && belongs(rest.front())) {
            return {rest.begin(), std::ranges::find_if_not(rest, belongs)};
        }
    }
    return rest.substr(0, 1);
}

std::string Scanner::hintFor(std::string_view token) const {
    static const std::map<std::string_view, std::string_view> hints = {
        {"^", " Write pow(a, b) for a power."},
        {"%", " Write a percentage as a fraction, such as 0.15."},
        {"=", " Write '==' to compare."},
        {"&", " Write 'and'."},
        {"|", " Write 'or'."},
        {"!", " Write 'not'."},
        {"x", " Write '*' to multiply."},
        {"\u00D7", " Write '*' to multiply."},
        {"\u2212", " Write a plain '-' to subtract."},
        {"\u2013", " Write a plain '-' to subtract."},
    };
    if (offset_ == 0) {
        return token == "=" ? " Leave out the '=' at the start." : "";
    }
    if (const auto hint = hints.find(token); hint != hints.end()) {
        return std::string(hint->second);
    }
    if (token.empty() || !isDigit(text_[offset_ - 1])) {
        return "";
    }
    if (token == ",") {
        return " Write decimals with a point, such as 1.5.";
    }
    return isNameCharacter(token.front()) || token == "(" ? " Write '*' to multiply." : "";
}

} // namespace playbench::script
