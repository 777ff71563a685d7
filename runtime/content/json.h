#pragma once

#include "runtime/base/limits.h"

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playbench {

using Json = nlohmann::json;
using JsonPtr = std::shared_ptr<const Json>;

/// What became of some JSON text.
struct ParsedJson {
    /// Null if the text does not parse or nests too deeply.
    JsonPtr value;
    bool tooDeep = false;
    /// The pointers of keys that appear twice in their object. The value holds the last.
    std::vector<std::string> duplicateKeys;
};

ParsedJson parseJson(std::string_view text, int deepest = limits::nesting);

/// A JSON Pointer one step longer: "/waves" and "0" give "/waves/0".
std::string childPointer(std::string_view pointer, std::string_view key);
std::string childPointer(std::string_view pointer, std::size_t index);

/// The keys of a JSON Pointer, unescaped.
std::vector<std::string> pointerSteps(std::string_view pointer);

/// "/waves/0" gives "0"; the empty pointer gives "".
std::string lastStep(std::string_view pointer);

/// "/waves/0" gives "/waves".
std::string parentPointer(std::string_view pointer);

/// Whether `pointer` is `outer` or lies inside it.
bool pointerIsWithin(std::string_view pointer, std::string_view outer);

/// The list position that a pointer's step spells, if it does.
std::optional<std::size_t> stepIndex(std::string_view step);

/// An object's member or a list's entry; null if there is none.
const Json* findChild(const Json& value, std::string_view step);
const Json* findValue(const Json& root, std::string_view pointer);

/// A text member of an object; empty if there is none.
std::string textOf(const Json& object, std::string_view key);

/// A whole number is stored as an integer, so that it is written "2" and not "2.0".
Json numberJson(double value);

/// Null for null.
JsonPtr sharedCopyOf(const Json* value);

} // namespace playbench
