#include "runtime/base/wording.h"
#include "runtime/library/bundle_data.h"

#include <nlohmann/json.hpp>

namespace playbench {
namespace {

std::vector<std::string> keysIn(const Json& value) {
    std::vector<std::string> keys;
    if (value.is_structured()) {
        for (const auto& member : value.items()) {
            keys.push_back(member.key());
        }
    }
    return keys;
}

Error isNo(std::string_view path, const char* kind) {
    return {inQuotes(path) + " is no " + kind + ".", Fault::Usage};
}

} // namespace

Result<const Json*> Bundle::Data::find(std::string_view path) const {
    const Json* value = tree.get();
    for (const std::string& step : pointerSteps(path.empty() ? "" : "/" + std::string(path))) {
        const Json* inner = findChild(*value, step);
        if (inner == nullptr) {
            return Error{"The bundle has no " + inQuotes(step) + " in " + inQuotes(path) + "." +
                             didYouMean(step, keysIn(*value)),
                         Fault::Usage};
        }
        value = inner;
    }
    return value;
}

Result<Bundle> Bundle::open(const std::filesystem::path& file) {
    auto opened = bundle::read(file);
    if (!opened) {
        return opened.error();
    }
    const auto tree = std::make_shared<Json>(Json::object());
    for (content::ResolvedRecord& record : opened->records) {
        record.value = JsonPtr(tree, &((*tree)[record.type][record.id] = *record.value));
    }
    Bundle bundle;
    bundle.data_ = std::make_shared<const Data>(Data{std::move(*opened), tree});
    return bundle;
}

const std::string& Bundle::name() const {
    return data_->opened.name;
}

const std::string& Bundle::contentHash() const {
    return data_->opened.contentHash;
}

Result<std::vector<std::string>> Bundle::keys(std::string_view path) const {
    const auto value = data_->find(path);
    if (!value || !(*value)->is_structured()) {
        return value ? isNo(path, "object or list") : value.error();
    }
    return keysIn(**value);
}

Result<double> Bundle::number(std::string_view path, const Facts& facts) const {
    const auto value = data_->find(path);
    if (!value || (*value)->is_structured() || (*value)->is_null()) {
        return value ? isNo(path, "number or formula") : value.error();
    }
    if (!(*value)->is_string()) {
        return (*value)->is_boolean() ? ((*value)->get<bool>() ? 1.0 : 0.0)
                                      : (*value)->get<double>();
    }
    const auto formula = Formula::parse((*value)->get_ref<const std::string&>());
    const auto number = formula ? formula->evaluate(facts) : formula.error();
    return number ? number
                  : Error{std::string(path) + ": " + number.error().message, number.error().fault};
}

Result<std::string> Bundle::text(std::string_view path) const {
    const auto value = data_->find(path);
    if (!value || !(*value)->is_string()) {
        return value ? isNo(path, "text") : value.error();
    }
    return (*value)->get<std::string>();
}

Result<std::string> Bundle::json(std::string_view path) const {
    const auto value = data_->find(path);
    return value ? Result<std::string>((*value)->dump()) : value.error();
}

Result<std::string_view> Bundle::file(const std::string& entry) const {
    const auto found = data_->opened.entries.find(entry);
    if (found == data_->opened.entries.end()) {
        return Error{"The bundle has no file " + inQuotes(entry) + ".", Fault::Usage};
    }
    return std::string_view(found->second);
}

} // namespace playbench
