#pragma once

#include "runtime/script/parser.h"

#include <optional>
#include <string>
#include <string_view>

namespace playbench::script {

/// A cursor over a script that skips spaces. It keeps the first error and then acts as if the text
/// had ended, so the parser unwinds without checking after every step.
class Scanner {
public:
    explicit Scanner(std::string_view text);

    int offset() const { return static_cast<int>(offset_); }
    bool atEnd() const { return offset_ == text_.size(); }
    bool sees(std::string_view symbol) const { return text_.substr(offset_).starts_with(symbol); }
    bool seesNumber() const;
    /// Whether `(name=` comes next, which starts an action's options.
    bool seesOptions() const;

    bool take(std::string_view symbol);
    bool takeKeyword(std::string_view keyword);
    /// Letters, digits and '_'; empty if none comes next.
    std::string_view takeName();
    /// As a name, and '-' too.
    std::string_view takeId();
    double takeNumber();

    void fail(std::string message, int offset);
    /// Fails with "Expected <what>, but found <what comes next>."
    void failExpecting(std::string_view what);
    const std::optional<SyntaxError>& error() const { return error_; }

private:
    std::string_view takeWhile(bool (*belongs)(char));
    void advance(std::size_t count);
    std::string_view nextToken() const;
    std::string hintFor(std::string_view token) const;

    std::string_view text_;
    std::size_t offset_ = 0;
    std::optional<SyntaxError> error_;
};

} // namespace playbench::script
