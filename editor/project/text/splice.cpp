#include "editor/project/text/splice.h"

#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace playbench::editor {

namespace {

bool replaces(const Splice& splice) {
    return splice.before && splice.after;
}

void perform(Json& record, const Splice& splice) {
    Json& parent = record.at(Json::json_pointer(parentPointer(splice.pointer)));
    const std::string step = lastStep(splice.pointer);
    if (parent.is_object()) {
        if (splice.after) {
            parent[step] = *splice.after;
        } else {
            parent.erase(step);
        }
        return;
    }
    const auto place = parent.begin() + static_cast<std::ptrdiff_t>(*stepIndex(step));
    if (replaces(splice)) {
        *place = *splice.after;
    } else if (splice.after) {
        parent.insert(place, *splice.after);
    } else {
        parent.erase(place);
    }
}

} // namespace

SpliceSet SpliceSet::inverted() const {
    SpliceSet inverse{label, key};
    for (const Splice& splice : std::views::reverse(splices)) {
        inverse.splices.push_back({splice.pointer, splice.after, splice.before});
    }
    return inverse;
}

void SpliceSet::append(const std::vector<Splice>& later) {
    // An insertion or a removal may have moved what earlier pointers name.
    std::map<std::string, std::size_t> latest;
    for (std::size_t index = splices.size(); index > 0 && replaces(splices[index - 1]); --index) {
        latest.emplace(splices[index - 1].pointer, index - 1);
    }
    for (const Splice& splice : later) {
        if (!replaces(splice)) {
            latest.clear();
        }
        if (const auto earlier = latest.find(splice.pointer); earlier != latest.end()) {
            splices[earlier->second].after = splice.after;
        } else {
            splices.push_back(splice);
        }
    }
    std::erase_if(splices,
                  [](const Splice& one) { return replaces(one) && *one.before == *one.after; });
}

JsonPtr sharedJson(Json value) {
    return std::make_shared<const Json>(std::move(value));
}

Patch patchFor(const Project& project, const SpliceSet& changes) {
    const RecordPtr record = project.find(changes.key);
    Json value = *record->value;
    for (const Splice& splice : changes.splices) {
        perform(value, splice);
    }
    return {changes.key, record,
            makeRecord(changes.key, project.schemaOf(changes.key.type), std::move(value))};
}

} // namespace playbench::editor
