#include "editor/project/text/syntax_error.h"

#include "runtime/base/wording.h"

#include <algorithm>
#include <array>

namespace playbench::editor {
namespace {

struct Explanation {
    std::size_t offset = 0;
    std::string message;
};

/// The text around the place where parsing stopped.
struct Scene {
    std::string_view text;
    Outline::Break failure;
    /// The comma or colon that rightly follows the last good token, if one does.
    std::optional<std::size_t> separator;
    /// The first thing that makes no sense.
    std::size_t offset = 0;

    std::string_view rest() const { return text.substr(offset); }
    bool inObject() const { return failure.bracket && text[*failure.bracket] == '{'; }
    bool atFirstEntry() const { return failure.bracket && *failure.bracket + 1 == failure.after; }
    bool causeHas(std::string_view part) const {
        return failure.cause.find(part) != std::string::npos;
    }
    std::string word() const {
        return std::string(rest().substr(0, rest().find_first_of(" \t\r\n,:]}", 1)));
    }
};

Scene sceneOf(std::string_view text, const Outline::Break& failure) {
    const auto skipSpace = [&](std::size_t from) {
        return std::min(text.find_first_not_of(" \t\r\n", from), text.size());
    };
    Scene scene{text, failure, std::nullopt, skipSpace(failure.after)};
    if (failure.bracket && !scene.atFirstEntry() &&
        scene.rest().starts_with(failure.afterKey ? ':' : ',')) {
        scene.separator = scene.offset;
        scene.offset = skipSpace(scene.offset + 1);
    }
    return scene;
}

/// Things that other formats allow, or that tools leave behind, by how they start.
std::optional<std::string> explainForeignText(std::string_view rest) {
    constexpr std::string_view conflict =
        "The file has an unresolved merge conflict. Keep one side and remove the marker lines, or "
        "choose a side in the editor or with 'playbench resolve'.";
    constexpr std::string_view comment =
        "JSON has no comments. Move this one into the record's \"notes\" field.";
    constexpr std::string_view curly = "This quote is curly. Use straight double quotes (\").";
    using Known = std::pair<std::string_view, std::string_view>;
    constexpr std::array known = {
        Known{"<<<<<<<", conflict},
        Known{"=======", conflict},
        Known{">>>>>>>", conflict},
        Known{"//", comment},
        Known{"/*", comment},
        Known{"# ", comment},
        Known{"'", "Text needs double quotes (\"), not single ones."},
        Known{"“", curly},
        Known{"”", curly},
        Known{"„", curly},
        Known{"‘", curly},
        Known{"\u00A0", "This is a no-break space. Replace it with an ordinary space."},
        Known{"\uFEFF", "There is an invisible byte order mark here. Delete it."},
        Known{"\u200B", "There is an invisible zero-width space here. Delete it."},
        Known{"−", "This is a typographic minus. Use the hyphen (-)."},
    };
    for (const auto& [start, message] : known) {
        if (rest.starts_with(start)) {
            return std::string(message);
        }
    }
    return std::nullopt;
}

std::string explainBadValue(const Scene& scene) {
    const std::string word = scene.word();
    const std::string lower = lowerCase(word);
    if (scene.causeHas("number overflow")) {
        return "The number " + inQuotes(word) + " is too large.";
    }
    if (lower == "true" || lower == "false" || lower == "null") {
        return "Write " + lower + " in lower case.";
    }
    if (word.find_first_of(",]}") == 0) {
        return "A value is missing before this " + inQuotes(word.substr(0, 1)) + ".";
    }
    if (word.find_first_of("+-.0123456789") == 0) {
        return inQuotes(word) + " is not a valid number. Write numbers as 2, -3 or 0.5.";
    }
    return "Expected a value, but found " + inQuotes(word) + ". Text needs double quotes (\").";
}

std::string explainBadString(const Scene& scene) {
    if (scene.causeHas("U+0009")) {
        return "This text holds a tab. Write it as \\t.";
    }
    if (scene.causeHas("backslash") || scene.causeHas("'\\u'") || scene.causeHas("surrogate")) {
        return R"(This text has a backslash that starts no valid escape. Write \\ for one.)";
    }
    return "This text has no closing quote (\") on its line.";
}

Explanation explainMissingSeparator(const Scene& scene) {
    const std::string closer = scene.inObject() ? "'}'" : "']'";
    if (scene.failure.afterKey) {
        return {scene.failure.after, "A colon (:) is missing after this field's name."};
    }
    if (scene.rest().find_first_of("]}") == 0) {
        return {scene.offset, "Expected " + closer + " here, to match the opening bracket."};
    }
    if (scene.rest().find_first_of("\"{[") == 0) {
        return {scene.failure.after, "A comma is missing after this value."};
    }
    return {scene.offset, "Expected a comma or " + closer + ", but found " +
                              inQuotes(scene.word()) + ". Formulas and text need double quotes."};
}

Explanation explainWithinBrackets(const Scene& scene) {
    const bool afterComma = scene.separator && !scene.failure.afterKey;
    if (!scene.separator && !scene.atFirstEntry()) {
        return explainMissingSeparator(scene);
    }
    if (afterComma && scene.rest().find_first_of("]}") == 0) {
        return {*scene.separator, "Remove this comma: the last entry takes none."};
    }
    if (scene.rest().starts_with('"')) {
        return {scene.offset, explainBadString(scene)};
    }
    if (!scene.inObject() || scene.failure.afterKey) {
        return {scene.offset, explainBadValue(scene)};
    }
    if (afterComma && scene.offset == scene.failure.after + 1 &&
        scene.rest().find_first_of("0123456789") == 0) {
        return {*scene.separator, "Numbers take a decimal point, not a comma: 2.5."};
    }
    return {scene.offset, "Expected a field's name in double quotes (\"), but found " +
                              inQuotes(scene.word()) + "."};
}

Explanation explain(const Outline& outline) {
    const std::string& text = outline.text();
    const auto& failure = outline.failure();
    if (const std::size_t zero = text.find('\0'); !failure || zero != std::string::npos) {
        return {std::min(zero, text.size()), "The file holds a zero byte. Save it as UTF-8 text."};
    }
    const Scene scene = sceneOf(text, *failure);
    if (scene.rest().empty()) {
        if (!failure->bracket) {
            return {0, "The file is empty. A record is a group of fields in { }."};
        }
        return {*failure->bracket, "The file ends before this bracket is closed."};
    }
    if (const auto foreign = explainForeignText(scene.rest())) {
        return {scene.offset, *foreign};
    }
    if (failure->bracket) {
        return explainWithinBrackets(scene);
    }
    return {scene.offset, failure->after == 0 ? "A record is a group of fields in { }."
                                              : "The record has ended, but more text follows."};
}

} // namespace

Diagnostic explainSyntaxError(const Outline& outline) {
    if (const auto& failure = outline.failure(); failure && failure->cause == "too deep") {
        return {.code = "limit",
                .message = "The brackets nest deeper than the limit of 64 levels.",
                .position = outline.positionAt(failure->after - 1)};
    }
    const auto [offset, message] = explain(outline);
    return {.code = "syntax", .message = message, .position = outline.positionAt(offset)};
}

} // namespace playbench::editor
