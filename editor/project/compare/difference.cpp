#include "editor/project/compare/difference.h"

#include "editor/project/compare/alignment.h"
#include "editor/project/editing/draft.h"
#include "editor/project/import_mark.h"
#include "editor/project/link_files.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/text/record_text.h"

#include <QString>

#include <algorithm>

namespace playbench::editor {
namespace {

class Comparer {
public:
    std::vector<FieldDifference> take() { return std::move(found_); }

    void compare(const Json* before, const Json* after, const std::string& pointer) {
        const auto isGroup = [](const Json* value, const Json* other) {
            return value != nullptr ? value->is_object() : !other->empty();
        };
        if (before != nullptr && after != nullptr && *before == *after) {
            return;
        }
        if (isGroup(before, after) && isGroup(after, before)) {
            const Json none = Json::object();
            compareObjects(before != nullptr ? *before : none, after != nullptr ? *after : none,
                           pointer);
        } else if (before != nullptr && after != nullptr && before->is_array() &&
                   after->is_array()) {
            compareLists(*before, *after, pointer);
        } else {
            found_.push_back({pointer, sharedCopyOf(before), sharedCopyOf(after)});
        }
    }

private:
    void compareObjects(const Json& before, const Json& after, const std::string& pointer) {
        for (const auto& member : after.items()) {
            compare(findChild(before, member.key()), &member.value(),
                    childPointer(pointer, member.key()));
        }
        for (const auto& member : before.items()) {
            if (!after.contains(member.key())) {
                compare(&member.value(), nullptr, childPointer(pointer, member.key()));
            }
        }
    }

    void compareLists(const Json& before, const Json& after, const std::string& pointer) {
        const auto origins = alignEntries(before, after);
        const std::vector<bool> moved = movedEntries(origins);
        std::vector<std::optional<std::size_t>> places(before.size());
        for (std::size_t index = 0; index < after.size(); ++index) {
            const std::string entry = childPointer(pointer, index);
            const auto origin = origins[index];
            if (!origin) {
                found_.push_back({entry, nullptr, sharedCopyOf(&after[index]), true});
                continue;
            }
            places[*origin] = index;
            if (moved[index]) {
                found_.push_back({entry, sharedCopyOf(&before[*origin]),
                                  sharedCopyOf(&after[index]), true, origin});
            }
            compare(&before[*origin], &after[index], entry);
        }
        std::size_t next = 0;
        for (std::size_t index = 0; index < before.size(); ++index) {
            if (const auto place = places[index]) {
                next = *place + 1;
            } else {
                found_.push_back(
                    {childPointer(pointer, next), sharedCopyOf(&before[index]), nullptr, true});
            }
        }
    }

    std::vector<FieldDifference> found_;
};

std::string contentOf(const RecordPtr& record) {
    return record->key.type + "/" +
           (record->value ? record->value->dump() : record->bytes.value_or(""));
}

/// A link's baseline and a language's checksums would only repeat what else has changed.
std::vector<FieldDifference> fieldsChangedBy(const Patch& patch) {
    if (!patch.before->value || !patch.after->value || isLink(patch.key)) {
        return {};
    }
    auto fields = fieldDifferences(*patch.before->value, *patch.after->value);
    if (patch.key.type == "languages") {
        std::erase_if(fields, [](const FieldDifference& field) {
            return pointerIsWithin(field.pointer, childPointer("", importField));
        });
    }
    return fields;
}

} // namespace

std::string_view nameOf(RecordDifference::Kind kind) {
    constexpr std::array<std::string_view, 4> names = {"added", "removed", "changed", "renamed"};
    return names[static_cast<std::size_t>(kind)];
}

std::vector<FieldDifference> fieldDifferences(const Json& before, const Json& after) {
    Comparer comparer;
    comparer.compare(&before, &after, "");
    return comparer.take();
}

std::vector<RecordDifference> differencesIn(const std::vector<Patch>& patches) {
    using Kind = RecordDifference::Kind;
    std::multimap<std::string, RecordPtr> removed;
    for (const Patch& patch : patches) {
        if (!patch.after) {
            removed.emplace(contentOf(patch.before), patch.before);
        }
    }
    std::vector<RecordDifference> differences;
    for (const Patch& patch : patches) {
        if (patch.before && patch.after) {
            differences.push_back({Kind::Changed, patch, fieldsChangedBy(patch)});
        } else if (patch.after) {
            const auto former = removed.extract(removed.empty() ? "" : contentOf(patch.after));
            differences.push_back({former ? Kind::Renamed : Kind::Added,
                                   {patch.key, former ? former.mapped() : nullptr, patch.after}});
        }
    }
    for (const auto& [content, record] : removed) {
        differences.push_back({Kind::Removed, {record->key, record, nullptr}});
    }
    std::ranges::sort(differences, {}, [](const RecordDifference& one) -> const RecordKey& {
        return one.patch.key;
    });
    return differences;
}

std::string describe(const FieldDifference& difference) {
    if (difference.movedFrom) {
        return "moved from position " + std::to_string(*difference.movedFrom + 1);
    }
    if (!difference.before || !difference.after) {
        return difference.after ? "added " + briefly(difference.after)
                                : "removed " + briefly(difference.before);
    }
    return briefly(difference.before) + " → " + briefly(difference.after);
}

Edit revertField(const Project& project, const RecordKey& key, const FieldDifference& difference) {
    const std::string& pointer = difference.pointer;
    return editPlaces(
        project, {{key, pointer}}, "revert a field of " + key.id,
        [&](Draft& draft, std::size_t /*index*/) -> Status {
            if (!difference.isEntry) {
                const bool isDone = difference.before ? draft.set(pointer, *difference.before)
                                                      : draft.remove(pointer);
                return isDone ? Status(Done{}) : nothingAt({key, pointer});
            }
            if (difference.after && !draft.remove(pointer)) {
                return nothingAt({key, pointer});
            }
            if (Json* list = draft.own(parentPointer(pointer));
                difference.before && list != nullptr && list->is_array()) {
                const std::size_t place =
                    difference.movedFrom.value_or(stepIndex(lastStep(pointer)).value_or(0));
                list->insert(list->begin() +
                                 static_cast<std::ptrdiff_t>(std::min(place, list->size())),
                             difference.after ? *difference.after : *difference.before);
            }
            return Done{};
        });
}

Edit revertRecord(const Project& project, const RecordDifference& difference) {
    const Patch& patch = difference.patch;
    if (difference.kind == RecordDifference::Kind::Renamed) {
        return renameRecord(ResolvedProject(project), patch.key, patch.before->key.id);
    }
    if (!patch.before) {
        return deleteRecord(project, patch.key);
    }
    return ChangeSet{"revert " + patch.key.id,
                     {{patch.key, project.find(patch.key), patch.before}}};
}

} // namespace playbench::editor
