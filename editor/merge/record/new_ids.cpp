#include "editor/merge/record/new_ids.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// As those of newEntryId.
bool looksMadeUp(std::string_view id) {
    return id.size() == 6 &&
           id.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

/// Whether two keys differ only by made-up ids where the base's has positions.
bool differOnlyInNewIds(const Versions& key) {
    const auto stepsOf = [](const Json* text) {
        return pointerSteps("/" + text->get<std::string>());
    };
    const auto base = stepsOf(key.base);
    const auto ours = stepsOf(key.ours);
    const auto theirs = stepsOf(key.theirs);
    bool isSame = base.size() == ours.size() && base.size() == theirs.size();
    for (std::size_t step = 0; isSame && step < base.size(); ++step) {
        isSame = ours[step] == theirs[step] ||
                 (stepIndex(base[step]) && looksMadeUp(ours[step]) && looksMadeUp(theirs[step]));
    }
    return isSame;
}

} // namespace

const Json* eitherNewId(const Versions& value, std::string_view pointer) {
    const auto isText = [](const Json* one) { return one != nullptr && one->is_string(); };
    if (!isText(value.ours) || !isText(value.theirs) ||
        !stepIndex(lastStep(parentPointer(pointer)))) {
        return nullptr;
    }
    if (pointer.ends_with("/id") && value.base == nullptr) {
        if (looksMadeUp(value.theirs->get_ref<const std::string&>())) {
            return value.ours;
        }
        return looksMadeUp(value.ours->get_ref<const std::string&>()) ? value.theirs : nullptr;
    }
    return pointer.starts_with("/strings/") && pointer.ends_with("/key") && isText(value.base) &&
                   differOnlyInNewIds(value)
               ? value.ours
               : nullptr;
}

} // namespace playbench::editor
