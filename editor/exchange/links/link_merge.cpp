#include "editor/exchange/links/link_plan.h"
#include "editor/exchange/links/numbered_rows.h"
#include "editor/exchange/links/renamed_ids.h"
#include "editor/exchange/links/table_places.h"
#include "editor/merge/entry_uses.h"
#include "editor/project/resolved_project.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <set>

namespace playbench::editor {
namespace {

/// Empty for a type whose rows are records.
std::string listOfRows(const Project& project, const std::string& type) {
    const std::string& rows = project.schemaOf(type).rows;
    return rows.empty() ? "" : childPointer("", rows);
}

/// Finds what would be lost with a row, and could not be typed into the file again.
class UnwrittenValues {
public:
    UnwrittenValues(const LinkedRecord& record, std::string list)
        : filled_(record.filled.begin(), record.filled.end()), list_(std::move(list)) {}

    /// The path of the first value at or below the pointer that no cell gave; empty if none.
    std::string firstIn(const Json& value, const std::string& pointer) const {
        const bool isRow = !list_.empty() && parentPointer(pointer) == list_;
        if (filled_.contains(pointer) && !isRow) {
            return "";
        }
        if (!value.is_structured()) {
            return pathOfPointer(pointer);
        }
        for (const auto& member : value.items()) {
            // The editor gives entries their ids by itself.
            if (isRow && member.key() == "id") {
                continue;
            }
            if (std::string found = firstIn(member.value(), childPointer(pointer, member.key()));
                !found.empty()) {
                return found;
            }
        }
        return "";
    }

private:
    std::set<std::string> filled_;
    std::string list_;
};

class LinkMerger {
public:
    LinkMerger(const LinkPlan& plan, const Chooser& choose)
        : plan_(plan), link_(plan.link), choose_(choose),
          ours_(plan.project.with(plan.renames.patches)), types_(ours_.with(plan.others)),
          next_(plan.link) {
        next_.records = plan.records;
    }

    Edit merge() {
        for (auto& [key, record] : next_.records) {
            if (const auto former = link_.records.find(key); former != link_.records.end()) {
                dropDeletedWaves(key, former->second, record);
            }
        }
        auto base = baseVersion();
        auto theirs = base ? versionWith(types_, next_.records, plan_.removed) : base;
        if (!theirs) {
            return theirs.error();
        }
        mergeNumberedRows(recordsWithRows(), *base, ours_, *theirs, choose_);
        std::vector<Patch> patches =
            mergeProjects(*base, ours_, *theirs, [&](const Conflict& conflict) {
                return onlyAddsAValue(conflict, *base) ? Side::Theirs : choose_(conflict);
            });
        askBeforeDeleting(patches, *base);
        dropUnusedRenames(next_);
        const auto link = recordOfLink(next_);
        if (!link) {
            return link.error();
        }
        ChangeSet changes = plan_.renames;
        changes.label = "update from " + std::filesystem::path(link_.file).filename().string();
        changes.append(patches);
        changes.append({{link_.key, ours_.find(link_.key), *link}});
        std::erase_if(changes.patches,
                      [](const Patch& patch) { return holdTheSame(patch.before, patch.after); });
        return changes;
    }

private:
    /// Whether a new row gives a record that exists a value where it has none.
    static bool onlyAddsAValue(const Conflict& conflict, const Project& base) {
        return !conflict.base && !conflict.ours && conflict.reason.empty() &&
               !base.find(conflict.place.key);
    }

    std::vector<RecordKey> recordsWithRows() const {
        std::vector<RecordKey> keys;
        for (const auto& [key, record] : next_.records) {
            if (!listOfRows(types_, key.type).empty()) {
                keys.push_back(link_.keyInProject(key));
            }
        }
        return keys;
    }

    /// A row that is new to the file has no base, even if the project has its record.
    Result<Project> baseVersion() const {
        LinkedRecords known;
        std::vector<RecordKey> added;
        for (const auto& [key, record] : plan_.records) {
            if (const auto former = link_.records.find(key); former != link_.records.end()) {
                known.insert(*former);
            } else {
                added.push_back(key);
            }
        }
        for (const RecordKey& key : plan_.removed) {
            known.emplace(key, link_.records.at(key));
        }
        return versionWith(ours_, known, added);
    }

    /// Both are under the file's ids, and the result under the project's.
    Result<Project> versionWith(const Project& project, const LinkedRecords& present,
                                const std::vector<RecordKey>& absent) const {
        RecordsByKey records;
        for (const auto& [key, linked] : present) {
            records[key] = linked.gaps.empty()
                               ? recordWithValue(types_, key, *linked.value)
                               : recordWithValue(types_, key, withoutGaps(key, linked));
        }
        const auto renamed = withIdsRenamed(types_, std::move(records), link_.renamed);
        if (!renamed) {
            return renamed.error();
        }
        std::vector<Patch> patches;
        patches.reserve(absent.size() + renamed->size());
        for (const RecordKey& key : absent) {
            patches.push_back({link_.keyInProject(key), nullptr, nullptr});
        }
        for (const auto& [key, record] : *renamed) {
            patches.push_back({key, nullptr, record});
        }
        return project.with(patches);
    }

    Json withoutGaps(const RecordKey& key, const LinkedRecord& record) const {
        Json value = *record.value;
        const auto list = value.find(types_.schemaOf(key.type).rows);
        for (const std::size_t gap : std::views::reverse(record.gaps)) {
            if (list != value.end() && list->is_array() && gap < list->size()) {
                list->erase(gap);
            }
        }
        return value;
    }

    /// An import leaves the waves that a table lacks. Those that it had before were deleted.
    void dropDeletedWaves(const RecordKey& key, const LinkedRecord& former, LinkedRecord& record) {
        const std::string list = listOfRows(types_, key.type);
        const Json* entries = list.empty() ? nullptr : findValue(*record.value, list);
        const auto hasRow = [&](const LinkedRecord& one, std::size_t index) {
            return std::ranges::binary_search(one.filled, childPointer(list, index));
        };
        if (entries == nullptr || !entries->is_array() ||
            std::ranges::binary_search(record.filled, list)) {
            return;
        }
        const UnwrittenValues unwritten(former, list);
        Json kept = *entries;
        for (std::size_t index = 0; index < kept.size(); ++index) {
            if (!hasRow(record, index) &&
                (std::ranges::binary_search(former.gaps, index) ||
                 (hasRow(former, index) && mayDeleteWave(key, former, unwritten, index)))) {
                kept[index] = Json::object();
                record.gaps.push_back(index);
            }
        }
        if (record.gaps.empty()) {
            return;
        }
        while (!record.gaps.empty() && record.gaps.back() + 1 == kept.size()) {
            kept.erase(record.gaps.back());
            record.gaps.pop_back();
        }
        Json value = *record.value;
        value[Json::json_pointer(list)] = std::move(kept);
        record.value = std::make_shared<const Json>(std::move(value));
    }

    bool mayDeleteWave(const RecordKey& key, const LinkedRecord& former,
                       const UnwrittenValues& unwritten, std::size_t index) const {
        const std::string list = listOfRows(types_, key.type);
        const Json* entry = findValue(*former.value, childPointer(list, index));
        const RecordPtr own = ours_.find(link_.keyInProject(key));
        const std::string reason =
            entry != nullptr ? doubtAbout(key, unwritten.firstIn(*entry, childPointer(list, index)))
                             : "";
        if (reason.empty() || !own || !own->isEditable()) {
            return true;
        }
        const std::size_t gapsBefore =
            std::ranges::lower_bound(former.gaps, index) - former.gaps.begin();
        const std::string pointer = followPointer(withoutGaps(key, former), *own->value,
                                                  childPointer(list, index - gapsBefore));
        // The merge itself sees to a wave that was deleted or edited in the project.
        const Json* present = findValue(*own->value, pointer);
        return present == nullptr || *present != *entry ||
               choose_({{own->key, pointer},
                        sharedCopyOf(entry),
                        sharedCopyOf(present),
                        nullptr,
                        reason}) == Side::Theirs;
    }

    /// Why a missing row may not mean that all of it is to go; empty if there is no doubt.
    std::string doubtAbout(const RecordKey& inFile, const std::string& unwritten) const {
        if (const auto row = plan_.unread.find(inFile); row != plan_.unread.end()) {
            return "Its row is gone from the table, but may be " + row->second +
                   ", which is not read.";
        }
        if (!unwritten.empty()) {
            return "Its row is gone, but it also holds values that the file never had, such as " +
                   inQuotes(unwritten) + ".";
        }
        return hasFixedRange(link_) ? "Its row is gone, or has moved out of the linked range." : "";
    }

    /// Takes the deletions that are refused out of the patches. One that was edited in the project
    /// has been asked about already.
    void askBeforeDeleting(std::vector<Patch>& patches, const Project& base) const {
        std::vector<RecordKey> open = plan_.removed;
        std::erase_if(open, [&](const RecordKey& inFile) {
            const RecordKey key = link_.keyInProject(inFile);
            return !holdTheSame(base.find(key), ours_.find(key));
        });
        if (open.empty()) {
            return;
        }
        ResolvedProject merged(ours_.with(patches));
        std::set<RecordKey> kept;
        // A record that stays may need another that would go.
        for (std::size_t count = SIZE_MAX; count != open.size();) {
            count = open.size();
            ChangeSet restored;
            std::erase_if(open, [&](const RecordKey& inFile) {
                const RecordPtr own = ours_.find(link_.keyInProject(inFile));
                const std::string reason = doubtAboutDeleting(merged, inFile);
                if (!reason.empty() &&
                    choose_({{own->key}, own->value, own->value, nullptr, reason}) !=
                        Side::Theirs) {
                    restored.patches.push_back({own->key, nullptr, own});
                    kept.insert(own->key);
                }
                return !reason.empty();
            });
            merged.apply(restored);
        }
        std::erase_if(patches, [&](const Patch& patch) { return kept.contains(patch.key); });
    }

    std::string doubtAboutDeleting(const ResolvedProject& merged, const RecordKey& inFile) const {
        if (const auto& users = merged.usersOf(link_.keyInProject(inFile)); !users.empty()) {
            return "Its row is gone, but " + users.begin()->name() + " still uses it.";
        }
        const LinkedRecord& former = link_.records.at(inFile);
        return doubtAbout(
            inFile,
            UnwrittenValues(former, listOfRows(types_, inFile.type)).firstIn(*former.value, ""));
    }

    const LinkPlan& plan_;
    const FileLink& link_;
    const Chooser& choose_;
    Project ours_;
    /// With the schemas that the file brings.
    Project types_;
    FileLink next_;
};

} // namespace

Edit mergeLink(const LinkPlan& plan, const Chooser& choose) {
    if (const std::size_t errors = plan.errorCount(); errors != 0) {
        return Error{plan.link.file + " has " + countOf(errors, "error") +
                     ", so nothing was changed."};
    }
    return LinkMerger(plan, choose).merge();
}

std::string LinkDifferences::summary() const {
    std::size_t changes = 0;
    for (const RecordDifference& record : taken) {
        changes += std::max<std::size_t>(1, record.fields.size());
    }
    std::vector<std::string> parts;
    if (changes != 0 || conflicts.empty()) {
        parts.push_back(countOf(changes, "change"));
    }
    if (!conflicts.empty()) {
        parts.push_back(countOf(conflicts.size(), "conflict"));
    }
    return listOf(parts, "and");
}

Result<LinkDifferences> differencesOfLink(const LinkPlan& plan) {
    LinkDifferences differences;
    const Edit edit = mergeLink(plan, [&](const Conflict& conflict) {
        differences.conflicts.push_back(conflict);
        return Side::Ours;
    });
    if (!edit) {
        return edit.error();
    }
    differences.taken = contentDifferences(edit->patches);
    differences.hasFileChanged = !edit->patches.empty();
    return differences;
}

std::vector<RecordDifference> contentDifferences(std::vector<Patch> patches) {
    std::erase_if(patches, [](const Patch& patch) { return isLink(patch.key); });
    return differencesIn(patches);
}

} // namespace playbench::editor
