#include "editor/exchange/json/json_text.h"

#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

constexpr std::string_view jsonSpace = " \t\r\n";

/// Fills a `KeyOrder`, to the depth at which tables and their columns are looked for.
class KeyRecorder final : public Json::json_sax_t {
public:
    explicit KeyRecorder(KeyOrder& root) : next_(&root) {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(std::int64_t /*value*/) override { return true; }
    bool number_unsigned(std::uint64_t /*value*/) override { return true; }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool string(std::string& /*value*/) override { return true; }
    bool binary(Json::binary_t& /*value*/) override { return true; }
    bool start_array(std::size_t /*size*/) override { return true; }
    bool end_array() override { return true; }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

    bool start_object(std::size_t /*size*/) override {
        open_.push_back(next_);
        return true;
    }

    bool end_object() override {
        next_ = open_.back();
        open_.pop_back();
        return true;
    }

    bool key(std::string& name) override {
        constexpr std::size_t deepest = 4;
        next_ = nullptr;
        if (open_.size() <= deepest) {
            std::unique_ptr<KeyOrder>& inner = open_.back()->inner[name];
            if (!inner) {
                inner = std::make_unique<KeyOrder>();
                open_.back()->keys.push_back(name);
            }
            next_ = inner.get();
        }
        return true;
    }

private:
    /// Where the keys of the next object go.
    KeyOrder* next_;
    std::vector<KeyOrder*> open_;
};

/// The offset of the quote that ends the string which starts at `start`, or of its line's end.
std::size_t endOfString(const std::string& text, std::size_t start) {
    std::size_t index = start + 1;
    while (index < text.size() && text[index] != '"' && text[index] != '\n') {
        index += text[index] == '\\' ? 2 : 1;
    }
    return index;
}

/// The offset after the comment that starts at `start`; `start` itself if none does, or if it is
/// never closed.
std::size_t endOfComment(const std::string& text, std::size_t start) {
    if (text.compare(start, 2, "//") == 0) {
        return std::min(text.find_first_of("\r\n", start), text.size());
    }
    const std::size_t end =
        text.compare(start, 2, "/*") == 0 ? text.find("*/", start + 2) : std::string::npos;
    return end == std::string::npos ? start : end + 2;
}

/// Turns comments and trailing commas into spaces, so that all else keeps its line.
void blankComments(std::string& text) {
    std::optional<std::size_t> comma;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char character = text[index];
        if (character == '/') {
            const std::size_t end = endOfComment(text, index);
            if (end == index) {
                return; // The parser stops here too, and says why.
            }
            const std::span comment = std::span(text).subspan(index, end - index);
            std::ranges::replace_if(comment, [](char one) { return one != '\n'; }, ' ');
            index = end - 1;
        } else if (jsonSpace.find(character) == std::string_view::npos) {
            if (comma && (character == ']' || character == '}')) {
                text[*comma] = ' ';
            }
            comma = character == ',' ? std::optional(index) : std::nullopt;
            index = character == '"' ? endOfString(text, index) : index;
        }
    }
}

/// `linesBefore` is the number of the file's lines above the text.
Result<JsonPtr> parseValue(std::string_view text, std::size_t linesBefore, KeyOrder& order) {
    const ParsedJson parsed = parseJson(text);
    if (!parsed.value || !parsed.duplicateKeys.empty()) {
        const RecordPtr explained = readRecord({}, std::string(text));
        const Diagnostic fault = explained->faults.empty()
                                     ? Diagnostic{.code = "", .message = "This is not JSON."}
                                     : explained->faults.front();
        const bool isOpenComment = fault.message.starts_with("JSON has no comments");
        return Error{"Line " + std::to_string(linesBefore + fault.position.line) + ", column " +
                     std::to_string(fault.position.column) + ": " +
                     (isOpenComment ? "A comment starts with //, or lies between /* and */."
                                    : fault.message)};
    }
    KeyRecorder recorder(order);
    Json::sax_parse(text, &recorder);
    return parsed.value;
}

bool startsLikeJsonLines(std::string_view text) {
    const std::size_t start = text.find_first_not_of(jsonSpace);
    const std::size_t end = text.find_first_of("\r\n", start);
    return end != std::string_view::npos && text[start] == '{' &&
           text.find_first_not_of(jsonSpace, end) != std::string_view::npos &&
           Json::accept(text.substr(start, end - start));
}

} // namespace

const KeyOrder& KeyOrder::of(const std::string& key) const {
    static const KeyOrder none;
    const auto found = inner.find(key);
    return found != inner.end() ? *found->second : none;
}

Result<JsonText> parseJsonText(std::string text, const Progress& progress) {
    blankComments(text);
    if (text.find_first_not_of(jsonSpace) == std::string::npos) {
        return Error{"It is empty."};
    }
    if (startsLikeJsonLines(text)) {
        return parseJsonLines(std::move(text), progress);
    }
    KeyOrder order;
    const Status goesOn = progress.report("Reading the file", 0, 0);
    const auto value = goesOn ? parseValue(text, 0, order) : goesOn.error();
    if (!value) {
        return value.error();
    }
    return JsonText{*value, std::move(order)};
}

Result<JsonText> parseJsonLines(std::string text, const Progress& progress) {
    blankComments(text);
    if (const std::size_t first = text.find_first_not_of(jsonSpace);
        first == std::string::npos || text[first] == '[') {
        return parseJsonText(std::move(text), progress);
    }
    KeyOrder order;
    auto lines = std::make_shared<Json>(Json::array());
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        std::string_view line = std::string_view(text).substr(start, end - start);
        // Lines that were cut out of a list still end in its commas.
        line = line.substr(0, line.find_last_not_of(" \t,") + 1);
        const Status goesOn = progress.report("Reading the file", start, text.size());
        const auto value = !goesOn        ? goesOn.error()
                           : line.empty() ? Result<JsonPtr>(std::make_shared<Json>())
                                          : parseValue(line, lines->size(), order);
        if (!value) {
            return value.error();
        }
        if (!(*value)->is_object() && !(*value)->is_null()) {
            return Error{"Line " + std::to_string(lines->size() + 1) +
                         " is not a group of fields in { }."};
        }
        if (lines->size() == 2 * limits::records) {
            return Error{"It has more than the limit of 200,000 rows."};
        }
        lines->push_back(**value);
        start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    return JsonText{std::move(lines), std::move(order)};
}

} // namespace playbench::editor
