#include "editor/project/editing/dependents.h"

#include "editor/project/editing/follow_up.h"
#include "editor/project/resolve.h"

#include <set>

namespace playbench::editor {
namespace {

JsonPtr resolvedValueOf(const Project& project, const RecordKey& key) {
    const RecordPtr record = project.find(key);
    const JsonPtr value = record ? resolve(project, record).value : nullptr;
    return value ? value : std::make_shared<const Json>();
}

/// A list is inherited whole, with the lists inside it.
std::string outermostList(const Json& record, const std::string& pointer) {
    std::string outermost = pointer;
    for (std::string around = pointer; !around.empty(); around = parentPointer(around)) {
        const Json* value = findValue(record, around);
        outermost = value != nullptr && value->is_array() ? around : outermost;
    }
    return outermost;
}

/// `positionsFor` gets the length that the list had.
Status followList(FollowUp& edit, const Location& list,
                  const std::function<EntryPositions(std::size_t)>& positionsFor) {
    const JsonPtr was = resolvedValueOf(edit.before(), list.key);
    const JsonPtr is = resolvedValueOf(edit.after(), list.key);
    const Json* before = findValue(*was, list.pointer);
    const Json* after = findValue(*is, list.pointer);
    if (before == nullptr || after == nullptr || !before->is_array() || !after->is_array()) {
        return Done{};
    }
    const EntryPositions positions = positionsFor(before->size());
    if (positions.size() != before->size() ||
        std::ranges::any_of(positions, [&](auto place) { return place >= after->size(); })) {
        return Done{};
    }
    const ListEdit change = {list,
                             familyOf(edit.before(), list.key, outermostList(*was, list.pointer)),
                             *before, *after, positions};
    followNames(edit, change);
    return list.key.type == "levels" && list.pointer == "/tilesets" ? followTilesets(edit, change)
                                                                    : Done{};
}

EntryPositions without(const std::set<std::size_t>& deleted, std::size_t count) {
    EntryPositions positions(count);
    for (std::size_t index = 0, next = 0; index < count; ++index) {
        if (!deleted.contains(index)) {
            positions[index] = next++;
        }
    }
    return positions;
}

Edit followPlaces(const Project& project, Edit edit, const std::vector<Location>& places,
                  bool areRemoved) {
    std::map<Location, std::set<std::size_t>> deletedByList;
    std::set<RecordKey> rescaled;
    for (const auto& [key, pointer] : places) {
        const std::string field = lastStep(pointer);
        const std::string entry = parentPointer(pointer);
        if (const auto index = stepIndex(field); index && areRemoved) {
            deletedByList[{key, entry}].insert(*index);
        } else if (stepIndex(lastStep(entry)) &&
                   (field == "id" || (field == "name" && key.type == "levels"))) {
            deletedByList.try_emplace({key, parentPointer(entry)});
        } else if (key.type == "levels" && (pointer == "/tile_size" || pointer == "/tile_height")) {
            rescaled.insert(key);
        }
    }
    if (!edit || (deletedByList.empty() && rescaled.empty())) {
        return edit;
    }
    FollowUp all(project, std::move(*edit));
    for (const auto& [list, deleted] : deletedByList) {
        const auto positionsFor = std::bind_front(without, std::cref(deleted));
        if (const Status followed = followList(all, list, positionsFor); !followed) {
            return followed.error();
        }
    }
    for (const RecordKey& level : rescaled) {
        followTileSize(all, level);
    }
    return all.finish();
}

} // namespace

Edit followListEdit(const Project& project, Edit edit, const Location& list,
                    const EntryPositions& positions) {
    if (!edit) {
        return edit;
    }
    FollowUp all(project, std::move(*edit));
    const Status followed = followList(all, list, [&](std::size_t /*count*/) { return positions; });
    return followed ? Edit(all.finish()) : followed.error();
}

Edit followValues(const Project& project, Edit edit, const std::vector<Location>& fields) {
    return followPlaces(project, std::move(edit), fields, false);
}

Edit followRemovals(const Project& project, Edit edit, const std::vector<Location>& places) {
    return followPlaces(project, std::move(edit), places, true);
}

} // namespace playbench::editor
