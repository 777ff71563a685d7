#include "editor/project/text/record_text.h"

#include "editor/project/text/lfs_pointer.h"
#include "editor/project/text/syntax_error.h"
#include "editor/schema/compiling/composition.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

std::vector<Diagnostic> faultsOf(const UnicodeText& decoded, const ParsedJson& parsed) {
    const Outline outline(decoded.text);
    if (!decoded.isValid) {
        const std::size_t offset = std::min(decoded.text.find("\uFFFD"), decoded.text.size());
        return {{.code = "encoding",
                 .message = "This character is not valid UTF-8. Save the file as UTF-8.",
                 .position = outline.positionAt(offset)}};
    }
    if (isLfsPointer(decoded.text)) {
        return {{.code = "syntax", .message = lfsPointerFault, .position = outline.positionAt(0)}};
    }
    if (!parsed.value) {
        return {explainSyntaxError(outline)};
    }
    std::vector<Diagnostic> faults;
    faults.reserve(parsed.duplicateKeys.size());
    for (const std::string& pointer : parsed.duplicateKeys) {
        faults.push_back(
            {.code = "duplicate-key",
             .message = inQuotes(lastStep(pointer)) + " appears twice here. Remove one of the two.",
             .pointer = pointer,
             .inKey = true,
             .position = outline.positionOf(pointer, true)});
    }
    return faults;
}

std::vector<std::string> keysInOrder(const schema::Node* node, const Json& object) {
    static const std::vector<schema::Property> none;
    const auto& declared =
        node != nullptr ? schema::layoutOf(schema::branchOf(*node, object)).properties : none;
    std::vector<std::string> keys;
    for (const schema::Property& property : declared) {
        if (object.contains(property.key)) {
            keys.push_back(property.key);
        }
    }
    for (const auto& member : object.items()) {
        if (schema::findProperty(declared, member.key()) == nullptr) {
            keys.push_back(member.key());
        }
    }
    return keys;
}

void write(std::string& text, const schema::Node* node, const Json& value, std::size_t indent) {
    const auto isPlain = [](char one) {
        return one >= ' ' && one <= '~' && one != '"' && one != '\\';
    };
    if (value.is_string() && std::ranges::all_of(value.get_ref<const std::string&>(), isPlain)) {
        // A level has megabytes of these, which dump() would decode byte by byte.
        text.append("\"").append(value.get_ref<const std::string&>()).append("\"");
        return;
    }
    if (!value.is_structured() || value.empty()) {
        text += value.dump();
        return;
    }
    node = node != nullptr ? &schema::layoutOf(*node) : nullptr;
    const bool isObject = value.is_object();
    const auto keys = isObject ? keysInOrder(node, value) : std::vector<std::string>();
    text += isObject ? '{' : '[';
    for (std::size_t index = 0; index < value.size(); ++index) {
        const std::string step = isObject ? keys[index] : std::to_string(index);
        text.append(index == 0 ? "\n" : ",\n").append(indent + 2, ' ');
        text += isObject ? Json(step).dump() + ": " : "";
        write(text, node != nullptr ? schema::childOf(*node, value, step) : nullptr,
              *findChild(value, step), indent + 2);
    }
    text.append("\n").append(indent, ' ').append(isObject ? "}" : "]");
}

} // namespace

RecordPtr readRecord(const RecordKey& key, std::string bytes) {
    const UnicodeText decoded = decodeUnicode(bytes);
    const ParsedJson parsed = decoded.isValid ? parseJson(decoded.text) : ParsedJson();
    Record record{key, parsed.value, std::move(bytes)};
    if (!parsed.value || !parsed.duplicateKeys.empty()) {
        record.faults = faultsOf(decoded, parsed);
    }
    for (Diagnostic& fault : record.faults) {
        fault.record = key;
        fault.file = key.file();
    }
    return std::make_shared<const Record>(std::move(record));
}

RecordPtr makeRecord(const RecordKey& key, const schema::Node& schema, Json value) {
    std::string bytes = canonicalText(schema, value);
    return std::make_shared<const Record>(
        Record{key, std::make_shared<const Json>(std::move(value)), std::move(bytes)});
}

std::string canonicalText(const schema::Node& schema, const Json& value) {
    std::string text;
    write(text, &schema, value, 0);
    return text + "\n";
}

} // namespace playbench::editor
