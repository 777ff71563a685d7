#include "editor/exchange/maps/map_fields.h"

#include "runtime/base/wording.h"

namespace playbench::editor {

Fields::Fields(const Json& object, std::string place) : object_(object), place_(std::move(place)) {
    if (!object.is_object()) {
        fail("A group of fields was expected.");
    }
}

void Fields::fail(const std::string& cause) const {
    throw BadMap("In " + place_ + ": " + cause);
}

const Json* Fields::take(const std::string& key) {
    taken_.insert(key);
    const Json* value = findChild(object_, key);
    return value != nullptr && !value->is_null() ? value : nullptr;
}

void Fields::skip(std::initializer_list<const char*> keys) {
    taken_.insert(keys.begin(), keys.end());
}

double Fields::number(const std::string& key, std::optional<double> otherwise) {
    const Json* value = take(key);
    if (value == nullptr ? !otherwise : !value->is_number()) {
        fail(inQuotes(key) +
             (value == nullptr
                  ? " is missing."
                  : " must be a number, but is " +
                        inQuotes(value->is_string() ? value->get<std::string>() : value->dump()) +
                        "."));
    }
    return value != nullptr ? value->get<double>() : *otherwise;
}

int Fields::whole(const std::string& key, std::optional<int> otherwise) {
    const double value = number(key, otherwise);
    if (value != std::floor(value) || std::fabs(value) > 1e9) {
        fail(inQuotes(key) + " must be a whole number below a billion, but is " +
             formatNumber(value) + ".");
    }
    return static_cast<int>(value);
}

std::string Fields::text(const std::string& key) {
    const Json* value = take(key);
    if (value != nullptr && !value->is_string()) {
        fail(inQuotes(key) + " must be text.");
    }
    return value != nullptr ? value->get<std::string>() : "";
}

bool Fields::flag(const std::string& key, bool otherwise) {
    const Json* value = take(key);
    if (value != nullptr && !value->is_boolean() && *value != 0 && *value != 1) {
        fail(inQuotes(key) + " must be true or false.");
    }
    return value != nullptr ? *value == true || *value == 1 : otherwise;
}

const Json& Fields::list(const std::string& key) {
    static const Json none = Json::array();
    const Json* value = take(key);
    if (value != nullptr && !value->is_array()) {
        fail(inQuotes(key) + " must be a list.");
    }
    return value != nullptr ? *value : none;
}

Fields Fields::group(const std::string& key) {
    static const Json none = Json::object();
    const Json* value = take(key);
    return {value != nullptr ? *value : none, inQuotes(key) + " of " + place_};
}

Json Fields::rest() const {
    Json rest = Json::object();
    for (const auto& member : object_.items()) {
        if (!taken_.contains(member.key()) && !member.value().is_null()) {
            rest[member.key()] = member.value();
        }
    }
    return rest;
}

} // namespace playbench::editor
