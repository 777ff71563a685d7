#include "runtime/content/json.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace playbench {
namespace {

/// Builds the value as nlohmann does, and also sees depth and repeated keys.
class Builder final : public Json::json_sax_t {
public:
    Builder(Json& root, ParsedJson& parsed, int deepest)
        : root_(root), parsed_(parsed), deepest_(deepest) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override { return add(value); }
    bool number_float(double value, const std::string& /*text*/) override {
        return add(numberJson(value));
    }
    bool string(std::string& value) override { return add(value); }
    bool binary(Json::binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

    bool key(std::string& name) override {
        Open& inner = open_.back();
        const auto [member, isNew] = inner.value->get_ref<Json::object_t&>().emplace(name, nullptr);
        inner.member = &*member;
        // A file that repeats one key a million times should not cost a million messages.
        if (!isNew && parsed_.duplicateKeys.size() < 100) {
            parsed_.duplicateKeys.push_back(pointer());
        }
        return true;
    }

private:
    struct Open {
        Json* value = nullptr;
        Json::object_t::value_type* member = nullptr;
    };

    Json& place() {
        if (open_.empty()) {
            return root_;
        }
        const Open& inner = open_.back();
        return inner.value->is_array() ? inner.value->emplace_back() : inner.member->second;
    }

    bool add(Json value) {
        place() = std::move(value);
        return true;
    }

    bool open(Json container) {
        open_.push_back({&(place() = std::move(container))});
        parsed_.tooDeep = std::cmp_greater(open_.size(), deepest_);
        return !parsed_.tooDeep;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string pointer() const {
        std::string path;
        for (const Open& level : open_) {
            path = level.value->is_array() ? childPointer(path, level.value->size() - 1)
                                           : childPointer(path, level.member->first);
        }
        return path;
    }

    Json& root_;
    ParsedJson& parsed_;
    int deepest_;
    std::vector<Open> open_;
};

} // namespace

ParsedJson parseJson(std::string_view text, int deepest) {
    ParsedJson parsed;
    auto value = std::make_shared<Json>();
    Builder builder(*value, parsed, deepest);
    // nlohmann takes a zero byte for the end, and would ignore whatever follows it.
    if (text.find('\0') == std::string_view::npos && Json::sax_parse(text, &builder)) {
        parsed.value = std::move(value);
    }
    return parsed;
}

std::string childPointer(std::string_view pointer, std::string_view key) {
    std::string child(pointer);
    child += '/';
    for (const char character : key) {
        if (character == '~' || character == '/') {
            child += character == '~' ? "~0" : "~1";
        } else {
            child += character;
        }
    }
    return child;
}

std::string childPointer(std::string_view pointer, std::size_t index) {
    return childPointer(pointer, std::to_string(index));
}

std::vector<std::string> pointerSteps(std::string_view pointer) {
    std::vector<std::string> steps;
    for (std::size_t index = 0; index < pointer.size(); ++index) {
        if (pointer[index] == '/' || steps.empty()) {
            steps.emplace_back();
        } else if (pointer[index] == '~' && index + 1 < pointer.size()) {
            steps.back() += pointer[++index] == '0' ? '~' : '/';
        } else {
            steps.back() += pointer[index];
        }
    }
    return steps;
}

std::string lastStep(std::string_view pointer) {
    return pointer.empty() ? "" : pointerSteps(pointer).back();
}

std::string parentPointer(std::string_view pointer) {
    return std::string(pointer.substr(0, pointer.rfind('/')));
}

bool pointerIsWithin(std::string_view pointer, std::string_view outer) {
    return pointer.starts_with(outer) &&
           (pointer.size() == outer.size() || pointer[outer.size()] == '/');
}

std::optional<std::size_t> stepIndex(std::string_view step) {
    std::size_t index = 0;
    const auto [end, failure] = std::from_chars(step.begin(), step.end(), index);
    return failure == std::errc() && end == step.end() ? std::optional(index) : std::nullopt;
}

const Json* findChild(const Json& value, std::string_view step) {
    if (value.is_array()) {
        const auto index = stepIndex(step);
        return index && *index < value.size() ? &value[*index] : nullptr;
    }
    const auto member = value.find(step);
    return member == value.end() ? nullptr : &*member;
}

const Json* findValue(const Json& root, std::string_view pointer) {
    const Json* value = &root;
    // Few pointers have escapes, and the others need no copy of their steps.
    if (pointer.starts_with('/') && pointer.find('~') == std::string_view::npos) {
        while (value != nullptr && !pointer.empty()) {
            const std::string_view step = pointer.substr(1, pointer.find('/', 1) - 1);
            value = findChild(*value, step);
            pointer.remove_prefix(step.size() + 1);
        }
        return value;
    }
    for (const std::string& step : pointerSteps(pointer)) {
        value = value != nullptr ? findChild(*value, step) : nullptr;
    }
    return value;
}

std::string textOf(const Json& object, std::string_view key) {
    const Json* member = findChild(object, key);
    return member != nullptr && member->is_string() ? member->get<std::string>() : "";
}

Json numberJson(double value) {
    const bool whole = value == std::floor(value) && std::fabs(value) < 0x1p53;
    return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

JsonPtr sharedCopyOf(const Json* value) {
    return value != nullptr ? std::make_shared<const Json>(*value) : nullptr;
}

} // namespace playbench
