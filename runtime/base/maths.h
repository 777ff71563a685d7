#pragma once

#include "runtime/base/walk.h"

#include <cmath>
#include <numbers>

/// Maths that gives the same bits on every CPU and compiler. The C library's sin, pow and exp do
/// not, so the simulation uses only these, sqrt, and exact functions such as floor.
namespace playbench {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

/// Compiles a function for wide vectors too, and picks at run time. AVX2 has no fused multiply-add,
/// so the bits are the same. The thread sanitizer cannot start with such functions.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define PLAYBENCH_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define PLAYBENCH_WIDE
#endif

/// The sine of an angle in turns, within 3e-7 while |turns| < 2^22. Has no branch, so it
/// vectorises.
inline float sineOfTurns(float turns) {
    // Adding and subtracting 1.5 * 2^23 rounds to a whole number without a library call.
    constexpr float rounder = 12582912.0F;
    const float centred = turns - ((turns + rounder) - rounder);
    const float folded = std::copysign(0.25F - std::fabs(std::fabs(centred) - 0.25F), centred);
    const float angle = folded * fullTurn;
    const float square = angle * angle;
    float series = -1.0F / 39916800;
    series = series * square + 1.0F / 362880;
    series = series * square - 1.0F / 5040;
    series = series * square + 1.0F / 120;
    series = series * square - 1.0F / 6;
    return angle + angle * square * series;
}

/// As std::pow, within 1e-12 of the true value relative to its size.
double power(double base, double exponent);

/// Rounds down, but forgives 1e-9: 45 * (1 + 0.12 * 15) is a hair under 126 in doubles.
inline double forgivingFloor(double value) {
    return std::floor(value + 1e-9);
}

/// A count from a formula's result, which must fit an int.
inline int wholePart(double value) {
    return static_cast<int>(forgivingFloor(value));
}

/// A position or a direction in pixels; y points down.
struct Vec2 {
    float x = 0;
    float y = 0;
    PLAYBENCH_STATE(x, y)

    friend bool operator==(Vec2, Vec2) = default;
    friend Vec2 operator+(Vec2 left, Vec2 right) { return {left.x + right.x, left.y + right.y}; }
    friend Vec2 operator-(Vec2 left, Vec2 right) { return {left.x - right.x, left.y - right.y}; }
    friend Vec2 operator*(Vec2 vector, float factor) {
        return {vector.x * factor, vector.y * factor};
    }
    Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

inline float dot(Vec2 left, Vec2 right) {
    return left.x * right.x + left.y * right.y;
}

inline float lengthSquared(Vec2 vector) {
    return dot(vector, vector);
}

inline float length(Vec2 vector) {
    return std::sqrt(lengthSquared(vector));
}

/// Of length one, or `otherwise` for a vector too short to have a direction.
inline Vec2 normalised(Vec2 vector, Vec2 otherwise = {}) {
    const float size = length(vector);
    return size > 1e-6F ? vector * (1 / size) : otherwise;
}

/// Shortened to `longest` if it is longer.
inline Vec2 capped(Vec2 vector, float longest) {
    const float size = length(vector);
    return size > longest ? vector * (longest / size) : vector;
}

inline Vec2 directionOfTurns(float turns) {
    return {sineOfTurns(turns + 0.25F), sineOfTurns(turns)};
}

inline Vec2 rotated(Vec2 vector, float radians) {
    const Vec2 turn = directionOfTurns(radians / fullTurn);
    return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

} // namespace playbench
