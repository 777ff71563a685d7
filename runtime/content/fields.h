#pragma once

#include "runtime/base/walk.h"
#include "runtime/content/tiles.h"
#include "runtime/script/script.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// The types that the fields of generated definitions have.
namespace playbench::content {

/// A record's place in the loaded content. It names the same id for a whole run.
template <class Def>
struct Ref {
    int slot = -1;
    PLAYBENCH_STATE(slot)

    explicit operator bool() const { return slot >= 0; }
    friend bool operator==(Ref, Ref) = default;
};

template <class Def, class Number = double>
struct NumberById {
    Ref<Def> record;
    Number number = {};
};

/// A map from record to number or formula, in the order of the ids.
template <class Def, class Number = double>
using NumbersById = std::vector<NumberById<Def, Number>>;

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend bool operator==(Color, Color) = default;
};

/// A number or formula field.
struct Formula {
    script::Expression expression;
    double lowest = 0;
    double highest = 0;

    /// Always finite and in the field's range, even in states that no check could foresee.
    double operator()(const script::Context& context) const {
        const double value = expression.evaluate(context);
        return value >= lowest ? (value <= highest ? value : highest) : lowest;
    }
};

/// Where a dialogue goes on: a line's id, or else its position.
struct Jump {
    std::string id;
    int position = -1;
};

struct Condition {
    script::Expression expression;
    bool isEmpty = true;

    /// An empty condition holds.
    bool operator()(const script::Context& context) const {
        return isEmpty || expression.evaluate(context) != 0;
    }
};

} // namespace playbench::content
