#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace playbench {

/// Who has to act on an error. The command line turns this into its exit status.
enum class Fault : std::uint8_t {
    Content, ///< The content, file or expectation is wrong.
    Usage,   ///< The request makes no sense.
    Io,      ///< The system refused to read or write.
};

/// An expected failure. The message is a full sentence that names the place and the cause.
struct Error {
    std::string message;
    Fault fault = Fault::Content;
};

/// A value, or the reason why there is none.
template <class Value, class Failure = Error>
class [[nodiscard]] Result {
public:
    Result(Value value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Failure failure) : state_(std::in_place_index<1>, std::move(failure)) {}

    explicit operator bool() const { return state_.index() == 0; }
    Value& operator*() { return std::get<0>(state_); }
    const Value& operator*() const { return std::get<0>(state_); }
    Value* operator->() { return &**this; }
    const Value* operator->() const { return &**this; }
    const Failure& error() const { return std::get<1>(state_); }

private:
    std::variant<Value, Failure> state_;
};

/// The value of an operation that only succeeds or fails.
struct Done {};
using Status = Result<Done>;

} // namespace playbench
