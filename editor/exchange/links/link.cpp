#include "editor/exchange/links/link.h"

#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/compare/conflict_notes.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QByteArrayView>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

constexpr int linkFormat = 1;

std::span<const ImportPlan> tablesOfPlan(const ImportPlan& plan) {
    return plan.parts.empty() ? std::span(&plan, 1) : std::span(plan.parts);
}

template <class AnyMapping>
std::span<AnyMapping> tablesOfMapping(AnyMapping& mapping) {
    return mapping.tables.empty() ? std::span(&mapping, 1) : std::span(mapping.tables);
}

Result<RecordKey> linkedKey(const std::string& name) {
    const RecordKey key = RecordKey::parse(name);
    if (!isValidId(key.type) || !isValidId(key.id) || key.isSchema() || isLink(key)) {
        return Error{inQuotes(name) + " names no record."};
    }
    return key;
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
        link.orders.push_back({order.at(0).get<std::size_t>(), order.at(1).get<std::size_t>()});
    }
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
                              entry.value("filled", std::vector<std::string>()),
                              entry.value("gaps", std::vector<std::size_t>())};
    }
    return link;
}

/// Relative, so that it holds in a teammate's checkout. A file that shares only the root with the
/// project, as on a network drive, does not move with it.
Result<std::string> storedPath(const fs::path& projectFolder, const fs::path& path) {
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

/// The ranges of the tables that are recognised in the sheet which `table` reads.
std::vector<std::string> rangesBeside(const Project& project, const ImportFile& file,
                                      const Mapping& mapping, const Mapping& table) {
    const Mapping plain = {
        .encoding = mapping.encoding, .delimiter = mapping.delimiter, .decimal = mapping.decimal};
    const std::string& sheet = table.table.empty() ? mapping.table : table.table;
    std::vector<std::string> ranges;
    for (const Mapping& found : suggestTables(project, file, plain)) {
        if (sheet.empty() || found.table == sheet) {
            ranges.push_back(found.range);
        }
    }
    return ranges;
}

std::vector<TableOrder> ordersOfTables(const Project& project, const ImportFile& file,
                                       const Mapping& mapping) {
    std::vector<TableOrder> orders;
    for (const Mapping& table : tablesOfMapping(mapping)) {
        const auto ranges = table.range.empty() ? std::vector<std::string>()
                                                : rangesBeside(project, file, mapping, table);
        const auto own = std::ranges::find(ranges, table.range);
        orders.push_back(
            own == ranges.end()
                ? TableOrder()
                : TableOrder{static_cast<std::size_t>(own - ranges.begin()) + 1, ranges.size()});
    }
    const bool isNeeded =
        std::ranges::any_of(orders, [](const TableOrder& order) { return order.number != 0; });
    return isNeeded ? orders : std::vector<TableOrder>();
}

RecordKey freeLinkKey(const Project& project, const fs::path& path) {
    const std::string stem = idFromText(path.stem().string());
    for (int number = 1;; ++number) {
        std::string id = stem.empty() ? "file" : stem;
        id.append(number == 1 ? "" : "_" + std::to_string(number)).append(linkSuffix);
        if (RecordKey key = {std::string(linkFolder), id}; project.namesakes(key).empty()) {
            return key;
        }
    }
}

std::vector<Patch> withoutRivals(const Project& project, const FileLink& link) {
    std::vector<Patch> patches;
    for (const RecordPtr& record : project.records(linkFolder)) {
        if (linkedFileOf(*record) != link.file) {
            continue;
        }
        const auto other = readLink(*record);
        if (!other || other->mapping == link.mapping ||
            std::ranges::any_of(other->records, [&](const auto& entry) {
                return link.records.contains(entry.first);
            })) {
            patches.push_back({record->key, record, nullptr});
        }
    }
    return patches;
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

Edit linkedImport(const Project& project, const fs::path& projectFolder, const fs::path& path,
                  const ImportFile& file, const Mapping& mapping, const ImportPlan& plan) {
    const auto stored = storedPath(projectFolder, path);
    if (!stored || plan.errorCount() != 0) {
        return stored ? Error{file.name + " has errors, so it cannot be linked."} : stored.error();
    }
    const Project after = project.with(plan.changes.patches);
    FileLink link = {{}, *stored, mapping, ordersOfTables(after, file, mapping)};
    link.records = rowsOfPlan(plan, after);
    // What was guessed once must not be guessed otherwise when the file has other columns or names.
    if (mapping.type.empty() && mapping.tables.empty() && plan.parts.empty() &&
        plan.table.empty() && !importsStrings(plan)) {
        link.mapping.type = plan.type;
    }
    for (const RecordPtr& language :
         importsStrings(plan) ? after.records("languages") : std::span<const RecordPtr>()) {
        if (language->isEditable()) {
            link.records.try_emplace(language->key, language->value);
        }
    }
    const std::vector<Patch> replaced = withoutRivals(project, link);
    link.key = freeLinkKey(project.with(replaced), path);
    const auto record = recordOfLink(link);
    if (!record) {
        return record.error();
    }
    ChangeSet changes = plan.changes;
    changes.label = (changes.patches.empty() ? "link " : "import and link ") + file.name;
    changes.append(replaced);
    changes.append({{link.key, nullptr, *record}});
    return changes;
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
    const auto stored = link ? storedPath(projectFolder, path) : link.error();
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

Result<Mapping> presentMapping(const Project& project, const FileLink& link,
                               const ImportFile& file) {
    Mapping mapping = link.mapping;
    const auto tables = tablesOfMapping(mapping);
    for (std::size_t index = 0; index < std::min(tables.size(), link.orders.size()); ++index) {
        const auto [number, count] = link.orders[index];
        if (number == 0) {
            continue;
        }
        const auto ranges = rangesBeside(project, file, link.mapping, tables[index]);
        if (ranges.size() != count || number > count) {
            return Error{file.name + ": The sheet that held " + tables[index].range + " had " +
                         countOf(count, "table") + " when it was linked, and has " +
                         std::to_string(ranges.size()) +
                         " now. Import and link it again, to say which is which."};
        }
        tables[index].range = ranges[number - 1];
    }
    return mapping;
}

bool hasFixedRange(const FileLink& link) {
    const auto tables = tablesOfMapping(link.mapping);
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const auto range = CellRange::parse(tables[index].range);
        if (range && (range->bottom != CellRange::endless || tables[index].records == "columns") &&
            (index >= link.orders.size() || link.orders[index].number == 0)) {
            return true;
        }
    }
    return false;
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
    return std::ranges::any_of(tablesOfPlan(plan), [](const ImportPlan& table) {
        return table.type == "languages" && table.filled.empty();
    });
}

} // namespace playbench::editor
