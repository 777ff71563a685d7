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

Status forgetRename(const Project& project, FileLink& link, const RecordKey& old) {
    const std::map<RecordKey, std::string> one = {*link.renamed.find(old)};
    if (auto entry = link.records.extract(old)) {
        link.records[link.keyInProject(old)] = std::move(entry.mapped());
    }
    RecordsByKey records;
    for (const auto& [key, linked] : link.records) {
        records[key] = recordWithValue(project, key, *linked.value);
    }
    const auto renamed = withIdsRenamed(project, std::move(records), one);
    if (!renamed) {
        return renamed.error();
    }
    for (auto& [key, linked] : link.records) {
        linked.value = renamed->at(key)->value;
    }
    link.renamed.erase(old);
    return Done{};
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
        moves.emplace_back(RecordKey{key.type, spare}, id);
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

Result<bool> catchUpWithRenames(const Project& project, FileLink& link, const LinkedRecords& rows) {
    bool hasCaughtUp = false;
    for (const auto& [old, id] : std::map(link.renamed)) {
        const RecordKey now = {old.type, id};
        if (!rows.contains(now) || link.renamed.contains(now)) {
            continue;
        }
        if (rows.contains(old)) {
            // The old id has been given to another record.
            if (const Status forgotten = forgetRename(project, link, old); !forgotten) {
                return forgotten.error();
            }
            hasCaughtUp = true;
        } else if (auto entry = link.records.extract(old)) {
            // The rename stays, because other cells may still use the old id.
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
