#include "editor/exchange/links/link.h"

#include "editor/exchange/translations/language_update.h"
#include "editor/project/conflict_notes.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QByteArrayView>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

constexpr int linkFormat = 1;

Result<RecordKey> linkedKey(const std::string& name) {
    const RecordKey key = RecordKey::parse(name);
    if (!isValidId(key.type) || !isValidId(key.id) || key.isSchema() || isLink(key)) {
        return Error{inQuotes(name) + " names no record."};
    }
    return key;
}

/// Throws for a fraction too, which `get` would cast whatever its size.
std::size_t wholeNumberIn(const Json& value) {
    return (value.is_number_integer() ? value : Json()).get<std::size_t>();
}

/// Throws where a value is of the wrong kind.
Result<FileLink> linkIn(const Record& record) {
    const Json& json = *record.value;
    if (json.at("format") != linkFormat) {
        return Error{"It has format " + json.at("format").dump() +
                     ", and this version reads format 1. Use a newer Playbench."};
    }
    const auto mapping = mappingFromJson(json.at("mapping"));
    if (!mapping) {
        return mapping.error();
    }
    FileLink link = {record.key, json.at("file").get<std::string>(), *mapping};
    for (const Json& order : json.value("orders", Json::array())) {
        link.orders.push_back({wholeNumberIn(order.at(0)), wholeNumberIn(order.at(1))});
    }
    link.fields = json.value("fields", link.fields);
    for (const auto& [name, id] : json.value("renamed", std::map<std::string, std::string>())) {
        const auto key = linkedKey(name);
        if (!key) {
            return key.error();
        }
        link.renamed[*key] = id;
    }
    for (const auto& [name, entry] : json.at("records").get_ref<const Json::object_t&>()) {
        const auto key = linkedKey(name);
        if (!key || !entry.at("value").is_object()) {
            return key ? Error{"The value of " + name + " is no record."} : key.error();
        }
        link.records[*key] = {JsonPtr(record.value, &entry.at("value")),
                              entry.value("filled", std::vector<std::string>())};
        for (const Json& gap : entry.value("gaps", Json::array())) {
            link.records[*key].gaps.push_back(wholeNumberIn(gap));
        }
    }
    return link;
}

} // namespace

RecordKey FileLink::keyInProject(const RecordKey& inFile) const {
    const auto found = renamed.find(inFile);
    return found == renamed.end() ? inFile : RecordKey{inFile.type, found->second};
}

Result<FileLink> readLink(const Record& record) {
    const std::string start = record.key.file() + " cannot be used. ";
    if (!conflictsIn(record).empty()) {
        return Error{start + "A merge left a conflict in it. Settle that with 'playbench resolve', "
                             "or take one side's version of the file."};
    }
    if (!record.faults.empty()) {
        const Diagnostic& fault = record.faults.front();
        return Error{start + "Line " + std::to_string(fault.position.line) + ": " + fault.message};
    }
    try {
        auto link = linkIn(record);
        return link ? std::move(link) : Error{start + link.error().message};
    } catch (const Json::exception&) {
        return Error{start + "A field is missing, or has the wrong kind of value. Restore the "
                             "file, or delete it and link again."};
    }
}

Result<RecordPtr> recordOfLink(const FileLink& link) {
    Json json = {{"format", linkFormat},
                 {"file", link.file},
                 {"mapping", mappingAsJson(link.mapping)},
                 {"records", Json::object()}};
    for (const TableOrder& order : link.orders) {
        json["orders"].push_back(Json::array({order.number, order.count}));
    }
    if (!link.fields.empty()) {
        json["fields"] = link.fields;
    }
    for (const auto& [key, id] : link.renamed) {
        json["renamed"][key.name()] = id;
    }
    for (const auto& [key, record] : link.records) {
        Json& entry = json["records"][key.name()];
        entry["value"] = *record.value;
        entry["filled"] = record.filled;
        if (!record.gaps.empty()) {
            entry["gaps"] = record.gaps;
        }
    }
    return makeLinkRecord(link.key, std::move(json));
}

std::string linkedFileOf(const Record& link) {
    return link.value ? textOf(*link.value, "file") : "";
}

// Relative, so that it holds in a teammate's checkout. A file that shares only the root with the
// project, as on a network drive, does not move with it.
Result<std::string> linkPathOf(const fs::path& projectFolder, const fs::path& path) {
    std::error_code failure;
    const auto plain = [&](const fs::path& folder) {
        return fs::weakly_canonical(fs::absolute(folder / ".", failure), failure);
    };
    const fs::path folder = plain(projectFolder);
    const fs::path file = (plain(path.parent_path()) / path.filename()).lexically_normal();
    const bool sharesAFolder = !folder.has_relative_path() ||
                               *folder.relative_path().begin() == *file.relative_path().begin();
    std::string text = (sharesAFolder ? file.lexically_relative(folder) : file).generic_string();
    if (!QByteArrayView(text).isValidUtf8()) {
        return Error{"The file cannot be linked, because its path is not valid UTF-8."};
    }
    return text;
}

std::vector<RecordPtr> linksToFile(const Project& project, const fs::path& projectFolder,
                                   const fs::path& path) {
    const auto stored = linkPathOf(projectFolder, path);
    std::vector<RecordPtr> links;
    std::ranges::copy_if(project.records(linkFolder), std::back_inserter(links),
                         [&](const RecordPtr& link) {
                             const std::string file = linkedFileOf(*link);
                             std::error_code failure;
                             return (stored && file == *stored) ||
                                    fs::equivalent(projectFolder / file, path, failure);
                         });
    return links;
}

Edit unlinkFile(const Project& project, const RecordKey& key) {
    const RecordPtr record = isLink(key) ? project.find(key) : nullptr;
    if (!record) {
        return Error{"There is no link " + key.file() + "."};
    }
    return ChangeSet{"unlink " + fs::path(linkedFileOf(*record)).filename().string(),
                     {{key, record, nullptr}}};
}

Edit relocateLink(const Project& project, const fs::path& projectFolder, const RecordKey& key,
                  const fs::path& path) {
    const Edit gone = unlinkFile(project, key);
    auto link = gone ? readLink(*project.find(key)) : gone.error();
    const auto stored = link ? linkPathOf(projectFolder, path) : link.error();
    if (!stored) {
        return stored.error();
    }
    link->file = *stored;
    const auto record = recordOfLink(*link);
    if (!record) {
        return record.error();
    }
    return ChangeSet{"link " + path.filename().string(), {{key, project.find(key), *record}}};
}

std::span<const ImportPlan> tablesOfPlan(const ImportPlan& plan) {
    return plan.parts.empty() ? std::span(&plan, 1) : std::span(plan.parts);
}

LinkedRecords rowsOfPlan(const ImportPlan& plan, const Project& after) {
    LinkedRecords records;
    for (const ImportPlan& table : tablesOfPlan(plan)) {
        for (const auto& [id, pointers] : table.filled) {
            const RecordKey key = {table.type, id};
            const RecordPtr record = after.find(key);
            LinkedRecord& linked = records[key];
            linked.value = record ? record->value : nullptr;
            linked.filled.insert(linked.filled.end(), pointers.begin(), pointers.end());
        }
    }
    for (auto& [key, linked] : records) {
        // Moving a column changes nothing.
        std::ranges::sort(linked.filled);
        linked.filled.erase(std::ranges::unique(linked.filled).begin(), linked.filled.end());
    }
    return records;
}

bool importsStrings(const ImportPlan& plan) {
    const auto holdsTranslations = [](const auto& language) {
        return !language.second.empty() &&
               pointerIsWithin(language.second.front(), translationPlaces);
    };
    return std::ranges::any_of(tablesOfPlan(plan), [&](const ImportPlan& table) {
        return table.type == "languages" && std::ranges::all_of(table.filled, holdsTranslations);
    });
}

} // namespace playbench::editor
