#pragma once

#include "runtime/content/images/aseprite.h"

namespace playbench::content::aseprite {

/// Reads the format's little-endian values in turn. Past the end it gives zeros and remembers that,
/// so a caller asks once, after a run of values.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : rest_(bytes) {}

    bool ranOut() const { return ranOut_; }
    std::size_t left() const { return rest_.size(); }

    std::string_view take(std::size_t count);
    void skip(std::size_t count) { take(count); }

    /// Of up to 8 bytes.
    std::uint64_t number(std::size_t bytes);
    std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }
    int word() { return static_cast<int>(number(2)); }
    int signedWord() { return static_cast<std::int16_t>(number(2)); }
    std::uint32_t dword() { return static_cast<std::uint32_t>(number(4)); }
    int signedDword() { return static_cast<std::int32_t>(number(4)); }

    /// What is not UTF-8 becomes the replacement character.
    std::string text();
    Pixel pixel() { return {byte(), byte(), byte(), byte()}; }
    Point point() { return {signedDword(), signedDword()}; }
    Rectangle rectangle() { return {signedDword(), signedDword(), signedDword(), signedDword()}; }

private:
    std::string_view rest_;
    bool ranOut_ = false;
};

/// Counts what a file holds against `mostParts`.
class PartCount {
public:
    Status add(std::size_t parts);

private:
    std::size_t count_ = 0;
};

} // namespace playbench::content::aseprite
