#pragma once

#include "runtime/base/result.h"
#include "runtime/content/json.h"

#include <cstdint>
#include <functional>
#include <stdexcept>

/// The drafts of JSON Schema, and which keywords each has. docs/schemas.md has the rules.
namespace playbench::schema {

/// Keeps the order of `properties`, which is the order of forms and files.
using Source = nlohmann::ordered_json;

/// Unwinds the compiler, which turns it into an Error.
class InvalidSchema : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Draft-06 is read as draft-07, which only adds to it.
enum class Draft : std::uint8_t { Three, Four, Seven, Of2019, Of2020 };

/// Whether `draft` is `oldest`, or was published after it.
bool isAtLeast(Draft draft, Draft oldest);

/// Whether the keywords beside a `$ref` have no effect.
bool ignoresRefSiblings(Draft draft);

/// The draft that a file's `$schema` names. Without one it is 2020-12 if the file uses a keyword
/// that draft-07 lacks, and draft-07 if not. Throws for a draft that we do not know.
Draft draftOfFile(const Source& root);

/// A schema with an id of its own may name another draft than the one `around` it.
Draft draftWithin(const Source& schema, Draft around);

/// The keyword's value; null if the schema lacks it, or its draft is older than the keyword.
const Source* findKeyword(const Source& schema, const char* keyword, Draft draft);

/// Whether the keyword limits values, unlike `title` or `$defs`.
bool isRule(std::string_view keyword);

/// Visits the schemas directly inside this one, each with the JSON Pointer that leads to it.
void forEachSubschema(const Source& schema,
                      const std::function<void(const Source&, const std::string&)>& visit);

/// A keyword that looks like a rule, and is none in its draft.
struct IgnoredKeyword {
    std::string pointer;
    std::string message;
    /// Whether its author may well know that.
    bool isHarmless = false;
};

/// Of a file as the team wrote it. Fails for a draft that we do not know.
Result<std::vector<IgnoredKeyword>> ignoredKeywords(const Json& file);

} // namespace playbench::schema
