#pragma once

#include "editor/project/resolved_project.h"

#include <map>
#include <string>
#include <vector>

namespace playbench::editor {

/// The texts that players read, and their translations.

/// Stands for them where a type is asked for.
constexpr std::string_view stringsName = "strings";

struct SourceString {
    std::string key;
    std::string text;
    /// Empty for a key that only the game's own code uses.
    Location place = {};
};

/// Whether a key names a field, as "quests/hunt/title" does. "KEY_HELLO" and "Menu/Play" are keys
/// of the game's own code.
bool namesAField(const schema::Catalog& catalog, std::string_view key);

/// The record that such a key is about.
RecordKey recordOfString(std::string_view key);

/// The `x-localized` fields of a resolved record that are not empty.
std::vector<SourceString> stringsOf(const schema::Node& schema, const RecordKey& key,
                                    const Json& value);

/// Those of all records, then the keys of the game's own that languages hold. Such a key has the
/// text that the source language's record gives it, or else the one that it was translated from.
std::vector<SourceString> sourceStrings(const ResolvedProject& project);

struct Translation {
    /// What was translated. The translation is stale if the text is another by now.
    std::string source;
    std::string text;
    /// A guess or a draft, which players do not see.
    bool isFuzzy = false;

    friend bool operator==(const Translation&, const Translation&) = default;
};

/// By key.
using Translations = std::map<std::string, Translation>;
Translations translationsOf(const ResolvedProject& project, const std::string& language);

/// What a game shows in a language, by key. Stale translations count; fuzzy ones and those of no
/// text do not. A speaker's name needs translating only once.
Json stringsIn(const ResolvedProject& project, const std::string& language);

/// The code of the language that the project is written in.
std::string sourceLanguageOf(const ResolvedProject& project);

} // namespace playbench::editor
