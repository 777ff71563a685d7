#include "editor/exchange/links/renamed_ids.h"

#include "editor/project/compare/difference.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// Each rename takes a pass over the project. Past this many, rows count as removed and added.
constexpr std::size_t mostRenamesInFile = 100;

/// A project of the records, the types, the bases that say which variant a field has, and the
/// renamed records that are only named.
Project projectAround(const Project& project, RecordsByKey records,
                      const std::map<RecordKey, std::string>& renamed) {
    std::set<RecordKey> newKeys;
    for (const auto& [key, id] : renamed) {
        const RecordPtr now = project.find(*newKeys.insert({key.type, id}).first);
        records.try_emplace(key,
                            makeRecord(key, project.schemaOf(key.type),
                                       now && now->isEditable() ? *now->value : Json::object()));
    }
    std::vector<RecordPtr> all(project.records(schemaFolder).begin(),
                               project.records(schemaFolder).end());
    for (const auto& [key, record] : records) {
        all.push_back(record);
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        const RecordPtr heir = all[index];
        const RecordPtr base = heir->isEditable()
                                   ? project.find({heir->key.type, textOf(*heir->value, "extends")})
                                   : nullptr;
        if (base && base->isEditable() && !newKeys.contains(base->key) &&
            records.emplace(base->key, base).second) {
            all.push_back(base);
        }
    }
    return Project(std::move(all));
}

/// Where the new id has a record already, only what names the old one changes.
Status moveToId(ResolvedProject& project, const RecordKey& key, const std::string& id) {
    const Edit edit = project.project().find({key.type, id}) ? deleteRecords(project, {key}, id)
                                                             : renameRecord(project, key, id);
    if (!edit) {
        return edit.error();
    }
    project.apply(*edit);
    return Done{};
}

/// Moves the baseline to the new ids of these records, all at once.
Status forgetRenames(const Project& project, FileLink& link, const std::set<RecordKey>& keys) {
    std::map<RecordKey, std::string> forgotten;
    for (const RecordKey& old : keys) {
        forgotten.insert(*link.renamed.find(old));
    }
    RecordsByKey records;
    for (const auto& [key, linked] : link.records) {
        records[key] = recordWithValue(project, key, *linked.value);
    }
    const auto renamed = withIdsRenamed(project, std::move(records), forgotten);
    if (!renamed) {
        return renamed.error();
    }
    LinkedRecords moved;
    for (const auto& [key, linked] : link.records) {
        const RecordKey now = keys.contains(key) ? link.keyInProject(key) : key;
        moved[now] = {renamed->at(now)->value, linked.filled, linked.gaps};
    }
    link.records = std::move(moved);
    std::erase_if(link.renamed, [&](const auto& entry) { return keys.contains(entry.first); });
    return Done{};
}

/// How many of the row's cells hold what the baseline has for this key.
std::size_t likenessOf(const LinkedRecord& row, const FileLink& link, const RecordKey& key) {
    const auto former = link.records.find(key);
    if (!row.value || former == link.records.end()) {
        return 0;
    }
    return std::ranges::count_if(row.filled, [&](const std::string& pointer) {
        const Json* now = findValue(*row.value, pointer);
        const Json* old = findValue(*former->second.value, pointer);
        return now != nullptr && old != nullptr && *now == *old;
    });
}

/// Where a record's new id was another's, as after a swap, only its values tell that the file has
/// taken it over. Returns the records from `first` on that have passed their ids along in the file.
std::set<RecordKey> idsPassedAlong(const FileLink& link, const LinkedRecords& rows,
                                   const RecordKey& first) {
    std::set<RecordKey> chain = {first};
    for (RecordKey old = first; link.renamed.contains(link.keyInProject(old));) {
        const RecordKey now = link.keyInProject(old);
        const auto row = rows.find(now);
        if (row == rows.end() ||
            likenessOf(row->second, link, old) <= likenessOf(row->second, link, now)) {
            return {};
        }
        if (!chain.insert(now).second) {
            return now == first ? chain : std::set<RecordKey>();
        }
        old = now;
    }
    return chain.size() > 1 && !rows.contains(first) ? chain : std::set<RecordKey>();
}

/// Whether a row with the old id stands for another record now, because the renamed one has a row
/// under a later id.
bool isIdReused(const FileLink& link, const LinkedRecords& rows, const RecordKey& old) {
    const RecordKey now = link.keyInProject(old);
    const auto isLaterId = [&](const auto& other) {
        return other.first != old && link.keyInProject(other.first) == now &&
               rows.contains(other.first) && !link.records.contains(old);
    };
    return rows.contains(old) && ((rows.contains(now) && !link.renamed.contains(now)) ||
                                  std::ranges::any_of(link.renamed, isLaterId));
}

/// Some renames that the file has no more use for; empty if there is none.
std::set<RecordKey> outdatedRenames(const FileLink& link, const LinkedRecords& rows) {
    for (const auto& [old, id] : link.renamed) {
        if (auto keys =
                isIdReused(link, rows, old) ? std::set{old} : idsPassedAlong(link, rows, old);
            !keys.empty()) {
            return keys;
        }
    }
    return {};
}

/// `former` has each record under the id that `back` gives it. It also gets its other ids.
std::vector<Patch> patchesToFormerIds(const Project& project, const RecordsByKey& former,
                                      const std::map<RecordKey, std::string>& renamed,
                                      const std::map<RecordKey, std::string>& back) {
    std::vector<Patch> patches;
    for (const auto& [key, record] : former) {
        if (record != project.find(key)) {
            patches.push_back({key, nullptr, record});
        }
    }
    for (const auto& [old, id] : renamed) {
        const RecordKey now = {old.type, id};
        const auto found = former.find({old.type, back.at(now)});
        for (const RecordKey& key : {old, renamed.contains(now) ? old : now}) {
            if (found != former.end()) {
                patches.push_back(
                    {key, nullptr, recordWithValue(project, key, *found->second->value)});
            } else if (key == old) {
                patches.push_back({key, nullptr, nullptr});
            }
        }
    }
    return patches;
}

} // namespace

RecordPtr recordWithValue(const Project& project, const RecordKey& key, const Json& value) {
    const RecordPtr own = project.find(key);
    return own && own->isEditable() && *own->value == value
               ? own
               : makeRecord(key, project.schemaOf(key.type), value);
}

Result<RecordsByKey> withIdsRenamed(const Project& project, RecordsByKey records,
                                    const std::map<RecordKey, std::string>& renamed) {
    if (renamed.empty()) {
        return records;
    }
    ResolvedProject around(projectAround(project, records, renamed));
    // Two records may have swapped their ids, so each goes by way of a spare one.
    std::vector<std::pair<RecordKey, std::string>> moves;
    moves.reserve(renamed.size());
    for (const auto& [key, id] : renamed) {
        const std::string spare =
            freeId(around.project(), {key.type, "being_renamed_" + std::to_string(moves.size())});
        if (const Status moved = moveToId(around, key, spare); !moved) {
            return moved.error();
        }
        // Of two former ids of one record, the first to move keeps its values.
        moves.emplace(records.contains(key) ? moves.begin() : moves.end(),
                      RecordKey{key.type, spare}, id);
    }
    for (const auto& [key, id] : moves) {
        if (const Status moved = moveToId(around, key, id); !moved) {
            return moved.error();
        }
    }
    RecordsByKey result;
    for (const auto& [key, record] : records) {
        const RecordKey now = {key.type, renamed.contains(key) ? renamed.at(key) : key.id};
        result[now] = around.project().find(now);
    }
    return result;
}

Result<ProjectInFileIds> withFileIds(const Project& project,
                                     const std::map<RecordKey, std::string>& renamed) {
    ProjectInFileIds view = {project, renamed};
    if (renamed.empty()) {
        return view;
    }
    std::map<RecordKey, std::string> back;
    for (const auto& [old, id] : renamed) {
        back[{old.type, id}] = old.id;
    }
    for (const auto& [old, id] : renamed) {
        if (project.find(old) && !back.contains(old)) {
            back[old] = freeId(project, {old.type, "not_linked_" + std::to_string(back.size())});
            view.renamed[{old.type, back[old]}] = old.id;
        }
    }
    RecordsByKey records;
    for (const RecordPtr& record : project.allRecords()) {
        if (record->isEditable() && !record->key.isSchema()) {
            records[record->key] = record;
        }
    }
    const auto former = withIdsRenamed(project, std::move(records), back);
    if (!former) {
        return former.error();
    }
    view.project = project.with(patchesToFormerIds(project, *former, renamed, back));
    return view;
}

void dropUnusedRenames(FileLink& link) {
    if (link.renamed.empty()) {
        return;
    }
    std::string text;
    for (const auto& [key, record] : link.records) {
        text.append(key.name()).append(record.value->dump());
    }
    std::erase_if(link.renamed,
                  [&](const auto& entry) { return !mentionsId(text, entry.first.id); });
}

Result<bool> catchUpWithRenames(const Project& project, FileLink& link, const LinkedRecords& rows) {
    bool hasCaughtUp = false;
    for (auto keys = outdatedRenames(link, rows); !keys.empty();
         keys = outdatedRenames(link, rows)) {
        if (const Status forgotten = forgetRenames(project, link, keys); !forgotten) {
            return forgotten.error();
        }
        hasCaughtUp = true;
    }
    for (const auto& [old, id] : link.renamed) {
        const RecordKey now = {old.type, id};
        if (!rows.contains(now) || link.renamed.contains(now)) {
            continue;
        }
        // The rename stays, because other cells may still use the old id.
        if (auto entry = link.records.extract(old)) {
            link.records[now] = std::move(entry.mapped());
            hasCaughtUp = true;
        }
    }
    return hasCaughtUp;
}

ChangeSet renamesInFile(const Project& project, const FileLink& link, const LinkedRecords& rows) {
    std::vector<Patch> patches;
    for (const auto& [key, linked] : link.records) {
        if (!rows.contains(key)) {
            patches.push_back({key, recordWithValue(project, key, *linked.value), nullptr});
        }
    }
    const bool isAnyGone = !patches.empty();
    for (const auto& [key, linked] : rows) {
        if (isAnyGone && !link.records.contains(key) && !link.renamed.contains(key) &&
            !project.find(key)) {
            patches.push_back({key, nullptr, recordWithValue(project, key, *linked.value)});
        }
    }
    std::vector<RecordDifference> renames = differencesIn(patches);
    std::erase_if(renames, [](const RecordDifference& one) {
        return one.kind != RecordDifference::Kind::Renamed;
    });
    ChangeSet changes;
    if (renames.empty() || renames.size() > mostRenamesInFile) {
        return changes;
    }
    ResolvedProject resolved(project);
    for (const RecordDifference& rename : renames) {
        if (const Edit edit = renameRecord(resolved, link.keyInProject(rename.patch.before->key),
                                           rename.patch.key.id)) {
            resolved.apply(*edit);
            changes.append(edit->patches);
        }
    }
    return changes;
}

} // namespace playbench::editor
