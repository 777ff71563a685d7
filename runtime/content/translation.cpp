#include "runtime/content/translation.h"

#include <nlohmann/json.hpp>

namespace playbench::content {

namespace {

std::string stepTo(const Json& entry, const std::string& position) {
    const std::string id = textOf(entry, "id");
    return id.empty() ? position : id;
}

void translate(Json& value, const std::string& key, const Json& strings) {
    if (value.is_structured()) {
        for (const auto& child : value.items()) {
            translate(child.value(),
                      childPointer(key, value.is_array() ? stepTo(child.value(), child.key())
                                                         : child.key()),
                      strings);
        }
    } else if (const auto text = strings.find(key);
               value.is_string() && text != strings.end() && text->is_string()) {
        value = *text;
    }
}

} // namespace

std::string stringKey(const ResolvedRecord& record, const std::string& pointer) {
    std::string key = record.type + "/" + record.id;
    const Json* value = record.value.get();
    for (const std::string& step : pointerSteps(pointer)) {
        const Json* child = findChild(*value, step);
        key = childPointer(key, value->is_array() ? stepTo(*child, step) : step);
        value = child;
    }
    return key;
}

std::vector<ResolvedRecord> translated(std::vector<ResolvedRecord> records, const Json& strings,
                                       const std::string& font) {
    for (ResolvedRecord& record : records) {
        if (record.value) {
            auto value = std::make_shared<Json>(*record.value);
            translate(*value, record.type + "/" + record.id, strings);
            if (record.type == projectRecordName && !font.empty()) {
                (*value)["font"] = font;
            }
            record.value = std::move(value);
        }
    }
    return records;
}

} // namespace playbench::content
