#include "editor/project/editing/follow_up.h"

#include <set>

namespace playbench::editor {

FollowUp::FollowUp(const Project& before, ChangeSet changes)
    : before_(before), after_(before.with(changes.patches)), changes_(std::move(changes)) {}

void FollowUp::add(const std::vector<Patch>& patches) {
    if (!patches.empty()) {
        changes_.append(patches);
        after_ = after_.with(patches);
    }
}

void FollowUp::change(const RecordKey& key, const std::function<void(Draft&)>& act) {
    if (const auto record = editableRecord(after_, key)) {
        Draft draft(after_, *record);
        act(draft);
        if (draft.value() != *(*record)->value) {
            add({draft.finish()});
        }
    }
}

std::vector<RecordKey> familyOf(const Project& project, const RecordKey& key,
                                const std::string& inherited) {
    std::multimap<std::string, RecordKey> heirsByBase;
    for (const RecordPtr& record : project.records(key.type)) {
        // Leaving the record itself out ends a cycle of `extends`.
        if (record->value && record->key != key && record->value->contains("extends") &&
            (inherited.empty() || findValue(*record->value, inherited) == nullptr)) {
            heirsByBase.emplace(textOf(*record->value, "extends"), record->key);
        }
    }
    std::vector<RecordKey> family = {key};
    for (std::size_t next = 0; next < family.size(); ++next) {
        for (auto [heir, end] = heirsByBase.equal_range(family[next].id); heir != end; ++heir) {
            family.push_back(heir->second);
        }
    }
    return family;
}

} // namespace playbench::editor
