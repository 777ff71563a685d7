#include "editor/project/field_values.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

const Json* valueAt(const Json* value, std::string_view pointer) {
    return value != nullptr ? findValue(*value, pointer) : nullptr;
}

bool hasText(const Json& list, const std::string& text) {
    return std::ranges::any_of(list, [&](const Json& entry) { return entry == text; });
}

} // namespace

double numberAt(const Json* value, std::string_view pointer, double otherwise) {
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_number() ? found->get<double>() : otherwise;
}

bool isSetAt(const Json* value, std::string_view pointer) {
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_boolean() && found->get<bool>();
}

std::string textAt(const Json* value, std::string_view pointer) {
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_string() ? found->get<std::string>() : "";
}

const Json& listAt(const Json* value, std::string_view pointer) {
    static const Json none = Json::array();
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_array() ? *found : none;
}

bool poolHolds(const Json* owner, std::string_view pointer, const std::string& id) {
    return owner != nullptr &&
           (listAt(owner, pointer).empty() || hasText(listAt(owner, pointer), id));
}

const Json& membersAt(const Json* value, std::string_view pointer) {
    static const Json none = Json::object();
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_object() ? *found : none;
}

} // namespace playbench::editor
